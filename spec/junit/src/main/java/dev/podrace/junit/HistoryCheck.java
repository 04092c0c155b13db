package dev.podrace.junit;

import dev.podrace.junit.HistorySearch.Failure;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.junit.internal.pod.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks one rule of a watcher, and turns a failure into a test's, with a file that replays it. */
record HistoryCheck<S extends @Nullable Object>(HistorySource source, Code<S> code, Rule<S> rule) {
  /** An annotation that reads as a setting: a switch, a small amount or a word. */
  private static final Pattern SETTING = Pattern.compile("\\d{1,4}[a-z]{0,2}|[A-Za-z][a-z]{0,11}");

  /** Returns whether the rule had anything to judge. */
  boolean run() {
    HistorySearch.Result result = search(source, rule);
    if (result.failure().isPresent()) {
      throw errorOf(result.failure().get());
    }
    source.requireComplete();
    return result.hasJudged();
  }

  /** Fails unless the rule holds somewhere: where its opposite is broken, with no exception. */
  void requireWitness() {
    Rule<S> opposite = new Rule<>(rule.name(), rule.holds().negate(), false);
    Optional<Failure> found = search(source, opposite).failure();
    if (found.isEmpty()) {
      source.requireComplete();
      throw new AssertionError(
          "Never: %s\nIt holds after no update of any history, within these bounds:\n%s"
              .formatted(rule.name(), Messages.numbered(source.bounds())));
    }
    if (found.get().cause() != null) {
      throw new HistoryCheck<>(source, code, opposite).errorOf(found.get());
    }
  }

  private HistorySearch.Result search(HistorySource histories, Rule<S> sought) {
    return Reading.untilComplete(
        List.of(rule.holds()),
        reading ->
            new HistorySearch<>(histories.at(Stamp.present(), reading), reading, code, sought)
                .run());
  }

  private AssertionError errorOf(Failure failure) {
    SavedHistory history = failure.history();
    Secrets secrets = source.secrets();
    String text =
        "Broken: %s\n%s\nThe watcher sees%s:\n%sOn the node:\n%s%s"
            .formatted(
                rule.name(),
                failure.what().told(secrets::withheldFrom),
                history.rest().isPresent() ? " this, and then nothing more" : "",
                Messages.numbered(history.seen().stream().map(Truth::summary).toList()),
                Messages.numbered(
                    history.steps().isEmpty() ? List.of("nothing yet") : history.steps()),
                howToReplay(history));
    return new AssertionError(text, secrets.withheldFrom(failure.cause()));
  }

  private String howToReplay(SavedHistory history) {
    try {
      SavedHistory.Origin origin =
          history.origin().isPresent() ? history.origin().get() : save(history);
      return "To replay: PodHistories.replay(Path.of(\"%s\")%s)"
          .formatted(origin.file().toString().replace('\\', '/'), origin.needsPod() ? ", pod" : "");
    } catch (IOException e) {
      return "The history could not be saved for replay: " + e;
    }
  }

  /** Of all that may be a secret, it keeps only the settings that the failure depends on. */
  private SavedHistory.Origin save(SavedHistory history) throws IOException {
    Map<String, String> annotations = history.seen().get(0).pod().getMetadata().getAnnotations();
    Set<String> kept = new TreeSet<>(annotations.keySet());
    kept.removeIf(key -> !SETTING.matcher(String.valueOf(annotations.get(key))).matches());
    boolean needsPod = !failsAlike(history, kept);
    for (String key : List.copyOf(kept)) {
      kept.remove(key);
      if (!needsPod && !failsAlike(history, kept)) {
        kept.add(key);
      }
    }
    Path file = HistoryFile.save(history.withheld(kept), needsPod);
    return new SavedHistory.Origin(file, needsPod);
  }

  private boolean failsAlike(SavedHistory history, Set<String> annotations) {
    return outcomeOf(history.withheld(annotations)).equals(outcomeOf(history));
  }

  private List<?> outcomeOf(SavedHistory history) {
    return search(history, rule).failure().stream()
        .map(found -> List.of(found.history().seen().size(), found.cause() == null))
        .toList();
  }
}
