package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podrace.junit.internal.check.Findings;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.spec.history.Update.RealContainer;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A history in a file: a watch as kubectl prints it, an event a line, with the truth beside each. A
 * last BOOKMARK holds the truth at rest. Every release must read all that an earlier one wrote.
 */
final class HistoryFile {
  private static final String FORMAT = "podrace-history";
  private static final int VERSION = 1;
  private static final long MAX_BYTES = 16 << 20;
  private static final String AT_REST = "BOOKMARK";
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private record Event(String type, Pod object, Note podrace) {}

  /** Only the first event has the fields that may be null. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Note(
      String format,
      int version,
      String summary,
      @JsonProperty(required = true) boolean gone,
      Map<String, Container> containers,
      @Nullable Integer events,
      @Nullable List<String> cause,
      @Nullable String now,
      @Nullable Boolean needsPod) {}

  private record Container(
      @JsonProperty(required = true) boolean hasRun,
      @JsonProperty(required = true) boolean running,
      @JsonProperty(required = true) @Nullable Integer exitCode,
      @JsonProperty(required = true) boolean imageMissing) {}

  private HistoryFile() {}

  /** Saves it for its owner alone, under a name that follows from all but the day. */
  static Path save(SavedHistory history, boolean needsPod) throws IOException {
    byte[] timeless =
        text(history.movedTo(Instant.EPOCH), needsPod).getBytes(StandardCharsets.UTF_8);
    String name = "history-" + UUID.nameUUIDFromBytes(timeless).toString().substring(0, 8);
    return Findings.write(Findings.folder(), name + ".json", text(history, needsPod));
  }

  /** Says whether the file is meant to be one of these, and not a watch of a real cluster. */
  static boolean isSaved(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      // Without its zeros, UTF-16 reads alike.
      String text =
          new String(in.readNBytes((int) MAX_BYTES), StandardCharsets.UTF_8).replace("\0", "");
      return text.contains("\"" + FORMAT + "\"")
          || Pattern.compile("\"podrace\"\\s*:\\s*\\{").matcher(text).find();
    } catch (IOException e) {
      return true; // Reading it says what to do.
    }
  }

  static SavedHistory read(Path file, Optional<PodTemplate> pod) {
    List<JsonNode> events = parse(file);
    JsonNode head = events.isEmpty() ? JSON.missingNode() : events.get(0).path("podrace");
    if (!head.path("format").asText().equals(FORMAT)) {
      throw new IllegalArgumentException(file + ": is not a history that a failed check has saved");
    }
    if (head.path("version").asInt() > VERSION) {
      throw new IllegalArgumentException(
          "%s: has format version %s, and this podrace reads up to %s: use a newer podrace"
              .formatted(file, head.get("version"), VERSION));
    }
    if (head.path("events").asInt() != events.size()) {
      throw new IllegalArgumentException(
          "%s: is damaged: it has %s of its %s events"
              .formatted(file, events.size(), head.path("events").asInt()));
    }
    if (head.path("needsPod").asBoolean() && pod.isEmpty()) {
      throw new NoVerdict(
          file
              + " withholds a value that its failure depends on, since it may be a secret. Call"
              + " PodHistories.replay(file, pod)");
    }
    List<Truth> seen = new ArrayList<>();
    Instant now;
    try {
      // The first release's files have no time of their own, and one time for all of the pod.
      now =
          Instant.parse(
              head.path("now")
                  .asText(events.get(0).at("/object/metadata/creationTimestamp").asText()));
      for (JsonNode event : events) {
        seen.add(truthOf(JSON.treeToValue(event, Event.class), seen.size() + 1));
      }
    } catch (JsonProcessingException | RuntimeException e) {
      throw new IllegalArgumentException(
          file + ": event " + (seen.size() + 1) + ": is damaged: a field is missing or invalid", e);
    }
    boolean rests =
        seen.size() > 1 && events.get(seen.size() - 1).path("type").asText().equals(AT_REST);
    Optional<Truth> rest = rests ? Optional.of(seen.remove(seen.size() - 1)) : Optional.empty();
    SavedHistory history =
        new SavedHistory(
            seen,
            rest,
            head.path("cause").valueStream().map(JsonNode::asText).toList(),
            now,
            Optional.of(new SavedHistory.Origin(file, pod.isPresent())));
    return pod.map(history::restoredFrom).orElse(history);
  }

  /** The folder of a build, or else a new one, since others may write to the temporary folder. */
  private static List<JsonNode> parse(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new IllegalArgumentException(
            file + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      try (MappingIterator<JsonNode> events =
          JSON.readerFor(JsonNode.class).readValues(file.toFile())) {
        return events.readAll();
      }
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new IllegalArgumentException(file + line + ": is damaged: invalid JSON", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          file
              + ": cannot be read. To keep a history past a clean build, copy it among the test's"
              + " resources",
          e);
    }
  }

  private static String text(SavedHistory history, boolean needsPod) throws IOException {
    List<Truth> all = Stream.concat(history.seen().stream(), history.rest().stream()).toList();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < all.size(); i++) {
      Truth truth = all.get(i);
      boolean first = i == 0;
      Map<String, Container> containers = new TreeMap<>();
      truth
          .containers()
          .forEach(
              (name, real) ->
                  containers.put(
                      name,
                      new Container(
                          real.hasRun(),
                          real.running(),
                          real.exitCode().orElse(null),
                          real.imageMissing())));
      Note note =
          new Note(
              FORMAT,
              VERSION,
              truth.summary(),
              truth.isGone(),
              containers,
              first ? all.size() : null,
              first ? history.steps() : null,
              first ? history.now().toString() : null,
              first ? needsPod : null);
      String type =
          i == history.seen().size()
              ? AT_REST
              : truth.isGone() ? "DELETED" : first ? "ADDED" : "MODIFIED";
      text.append(JSON.writeValueAsString(new Event(type, truth.pod(), note))).append('\n');
    }
    return text.toString();
  }

  private static Truth truthOf(Event event, int number) {
    Pod pod = event.object();
    requireNonNull(pod.getMetadata().getUid());
    SavedHistory.move(pod, Duration.ZERO); // It throws if a time is invalid.
    if (pod.getMetadata().getResourceVersion() == null) {
      int updates = number - (AT_REST.equals(event.type()) ? 1 : 0);
      pod.getMetadata().setResourceVersion(String.valueOf(Timeline.versionAfter(updates)));
    }
    Map<String, RealContainer> containers = new TreeMap<>();
    event
        .podrace()
        .containers()
        .forEach(
            (name, real) ->
                containers.put(
                    name,
                    new RealContainer(
                        real.hasRun(),
                        real.running(),
                        Optional.ofNullable(real.exitCode()),
                        real.imageMissing())));
    return new Truth(
        () -> new PodBuilder(pod).build(),
        pod.isMarkedForDeletion(),
        event.podrace().gone(),
        containers,
        requireNonNull(event.podrace().summary()));
  }
}
