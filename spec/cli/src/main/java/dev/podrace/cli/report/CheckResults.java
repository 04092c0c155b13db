package dev.podrace.cli.report;

import dev.podrace.cli.io.StoredFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The results of one {@code check}.
 *
 * @param options those that shape a scenario, as they would be typed
 * @param subjects all that the whole run is to check, so that the page can name what is missing
 * @param searches those that this shard has finished
 */
public record CheckResults(
    Origin origin, String options, List<Subject> subjects, List<Searched> searches)
    implements ShardResults<CheckResults> {
  static final StoredFormat<CheckResults> FORMAT =
      new StoredFormat<>(
          CheckResults.class, "podrace-check-results", 1, "a result file", "check --report");

  /** Refuses a search of something that is not among the subjects. */
  public CheckResults {
    List.of(origin, options).forEach(Objects::requireNonNull);
    subjects = List.copyOf(subjects);
    searches = List.copyOf(searches);
    for (Searched each : searches) {
      Objects.checkIndex(each.variant(), subjects.get(each.subject()).variants().size());
    }
  }

  /** Returns the value of {@code --kubelet}, which is among the options only for a release. */
  Optional<String> release() {
    return Stream.of(options.split(" ", -1))
        .dropWhile(word -> !word.equals("--kubelet"))
        .skip(1)
        .findFirst();
  }

  @Override
  public Optional<String> conflictWith(CheckResults other) {
    if (!options.equals(other.options)) {
      return Optional.of("their options are '" + options + "' and '" + other.options + "'");
    }
    return subjects.equals(other.subjects)
        ? Optional.empty()
        : Optional.of("they are of different races or pods");
  }
}
