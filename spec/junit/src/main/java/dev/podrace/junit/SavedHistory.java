package dev.podrace.junit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.explorer.internal.Traces;
import dev.podrace.spec.history.Update.RealContainer;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One history in a file: a watch as kubectl prints it, an event a line, with the truth beside each.
 * A last BOOKMARK holds the truth at rest. Every release must read all that an earlier one wrote.
 */
record SavedHistory(List<Truth> seen, Optional<Truth> rest, List<String> steps)
    implements HistorySource {
  private static final String FORMAT = "podrace-history";
  private static final int VERSION = 1;
  private static final long MAX_BYTES = 16 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Saves the history under a name that follows from its content. */
  Path save() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < seen.size(); i++) {
      ObjectNode event =
          event(seen.get(i).isGone() ? "DELETED" : i == 0 ? "ADDED" : "MODIFIED", seen.get(i));
      if (i == 0) {
        event
            .withObjectProperty("podrace")
            .put("events", seen.size() + (rest.isPresent() ? 1 : 0))
            .set("cause", JSON.valueToTree(steps));
      }
      text.append(event).append('\n');
    }
    rest.ifPresent(truth -> text.append(event("BOOKMARK", truth)).append('\n'));
    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    Path folder = Files.createDirectories(folder());
    return Files.write(
        folder.resolve(
            "history-" + UUID.nameUUIDFromBytes(bytes).toString().substring(0, 8) + ".json"),
        bytes);
  }

  static SavedHistory read(Path file) {
    List<JsonNode> events = parse(file);
    JsonNode head = events.isEmpty() ? JSON.missingNode() : events.get(0).path("podrace");
    if (!head.path("format").asText().equals(FORMAT)) {
      throw new IllegalArgumentException(file + ": is not a history that a failed check has saved");
    }
    if (head.path("version").asInt() > VERSION) {
      throw new IllegalArgumentException(
          file
              + ": has format version "
              + head.get("version")
              + ", and this podrace reads up to "
              + VERSION
              + ": use a newer podrace");
    }
    if (head.path("events").asInt() != events.size()) {
      throw new IllegalArgumentException(
          file
              + ": is damaged: it has "
              + events.size()
              + " of its "
              + head.path("events").asInt()
              + " events");
    }
    List<Truth> all =
        IntStream.range(0, events.size())
            .mapToObj(i -> truth(file + ": event " + (i + 1), events.get(i)))
            .toList();
    boolean rests =
        all.size() > 1 && events.get(all.size() - 1).path("type").asText().equals("BOOKMARK");
    return new SavedHistory(
        all.subList(0, all.size() - (rests ? 1 : 0)),
        rests ? Optional.of(all.get(all.size() - 1)) : Optional.empty(),
        head.path("cause").valueStream().map(JsonNode::asText).toList());
  }

  @Override
  public Traces.Edge<Truth> first() {
    return new Traces.Edge<>(seen.get(0), 1);
  }

  @Override
  public Traces.Node<Truth> node(int number) {
    return number < seen.size()
        ? new Traces.Node<>(List.of(new Traces.Edge<>(seen.get(number), number + 1)), List.of())
        : new Traces.Node<>(List.of(), rest.stream().toList());
  }

  @Override
  public int faultsBehind(Truth truth) {
    return 0;
  }

  @Override
  public boolean skips() {
    return false;
  }

  @Override
  public List<String> cause(List<Truth> shown, Optional<Truth> resting) {
    return steps;
  }

  @Override
  public void requireComplete() {}

  private static Path folder() {
    return Stream.of("target", "build")
        .map(Path::of)
        .filter(Files::isDirectory)
        .findFirst()
        .orElse(Path.of(System.getProperty("java.io.tmpdir")))
        .resolve("podrace");
  }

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
              + ": cannot be read. To keep a history past a clean build, copy it among the test's resources",
          e);
    }
  }

  private static ObjectNode event(String type, Truth truth) {
    ObjectNode event = JSON.createObjectNode().put("type", type);
    event.set("object", JSON.valueToTree(truth.pod()));
    ObjectNode containers =
        event
            .putObject("podrace")
            .put("format", FORMAT)
            .put("version", VERSION)
            .put("summary", truth.summary())
            .put("gone", truth.isGone())
            .putObject("containers");
    truth
        .containers()
        .forEach(
            (name, real) ->
                containers
                    .putObject(name)
                    .put("hasRun", real.hasRun())
                    .put("running", real.running())
                    .put("exitCode", real.exitCode().orElse(null))
                    .put("imageMissing", real.imageMissing()));
    return event;
  }

  private static Truth truth(String place, JsonNode event) {
    try {
      JsonNode truth = event.required("podrace");
      Map<String, RealContainer> containers = new TreeMap<>();
      for (Map.Entry<String, JsonNode> each : truth.required("containers").properties()) {
        JsonNode real = each.getValue();
        containers.put(
            each.getKey(),
            new RealContainer(
                real.required("hasRun").asBoolean(),
                real.required("running").asBoolean(),
                Optional.of(real.required("exitCode")).filter(JsonNode::isInt).map(JsonNode::asInt),
                real.required("imageMissing").asBoolean()));
      }
      event.requiredAt("/object/metadata/uid");
      return new Truth(
          JSON.treeToValue(event.get("object"), Pod.class),
          truth.required("gone").asBoolean(),
          containers,
          truth.required("summary").asText());
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": is damaged: a field is missing or invalid", e);
    }
  }
}
