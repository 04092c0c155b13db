package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.read.WatchReader;
import dev.podrace.audit.rule.Audit;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Observed;
import dev.podrace.cli.io.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds, edits and audits watches in memory. */
public final class Watches {
  private Watches() {}

  static String lines(List<? extends JsonNode> objects) {
    return objects.stream().map(each -> each + "\n").collect(Collectors.joining());
  }

  public static <T> List<T> join(List<T> first, List<T> second) {
    return new ArrayList<>(Stream.concat(first.stream(), second.stream()).toList());
  }

  static List<Observed> read(String file, byte[] bytes, Consumer<String> warnings) {
    List<Observed> objects = new ArrayList<>();
    try {
      WatchReader reader =
          new WatchReader(
              file,
              new ByteArrayInputStream(bytes),
              false,
              part -> warnings.accept(part.toString()));
      for (Observed next = reader.next(); next != null; next = reader.next()) {
        objects.add(next);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return objects;
  }

  /** Returns a model-written watch of what a public report describes. */
  static List<ObjectNode> incident(String name) {
    try {
      return new ArrayList<>(
          Json.MAPPER
              .readerFor(ObjectNode.class)
              .<ObjectNode>readValues(
                  Watches.class.getResourceAsStream("/dev/podrace/cli/incidents/" + name + ".json"))
              .readAll());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Observed> read(String file, List<ObjectNode> objects) {
    return read(file, lines(objects).getBytes(UTF_8), warning -> assertThat(warning).isNull());
  }

  static List<Finding> audit(List<Observed> objects) {
    List<Finding> findings = new ArrayList<>();
    Audit audit = new Audit(Audit.MEMORY, findings::add);
    objects.forEach(audit::observe);
    audit.finish();
    return findings;
  }

  /**
   * Returns each finding as "severity rule file:line", which must not depend on the files' order.
   */
  static List<String> verdicts(List<ObjectNode> pods, List<ObjectNode> events) {
    List<Observed> updates = read("pods", pods);
    List<Observed> reports = read("events", events);
    List<String> verdicts = verdicts(audit(join(updates, reports)));
    assertThat(verdicts(audit(join(reports, updates))))
        .containsExactlyInAnyOrderElementsOf(verdicts);
    return verdicts;
  }

  static List<String> verdicts(List<ObjectNode> pods) {
    return verdicts(pods, List.of());
  }

  private static List<String> verdicts(Iterable<Finding> findings) {
    List<String> verdicts = new ArrayList<>();
    findings.forEach(
        each ->
            verdicts.add(Json.name(each.severity()) + " " + each.rule().id() + " " + each.place()));
    return verdicts;
  }

  /**
   * Sets a field of the objects on these lines, counted from 1.
   *
   * @param pointer a path in the object, in which a condition or a container goes by its name
   * @param json the value, with ' for "
   */
  static void set(
      List<ObjectNode> watch, int firstLine, int lastLine, String pointer, String json) {
    for (ObjectNode event : watch.subList(firstLine - 1, lastLine)) {
      JsonNode parent = event.get("object");
      List<String> path = List.of(pointer.split("/", -1));
      for (String step : path.subList(0, path.size() - 1)) {
        parent = parent.isArray() ? named((ArrayNode) parent, step) : parent.required(step);
      }
      ((ObjectNode) parent).set(path.get(path.size() - 1), value(json));
    }
  }

  static void set(List<ObjectNode> watch, int line, String pointer, String json) {
    set(watch, line, line, pointer, json);
  }

  private static JsonNode named(ArrayNode list, String name) {
    return list.valueStream()
        .filter(each -> each.path("name").asText(each.path("type").asText()).equals(name))
        .findFirst()
        .orElseGet(() -> list.addObject().put("type", name));
  }

  public static ObjectNode object(String json) {
    return (ObjectNode) value(json);
  }

  private static JsonNode value(String json) {
    try {
      return Json.MAPPER.readTree(json.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Moves every timestamp of the objects on these lines. */
  static void delay(List<ObjectNode> watch, int firstLine, int lastLine, int seconds) {
    Pattern time = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z");
    for (int at = firstLine - 1; at < lastLine; at++) {
      String moved =
          time.matcher(watch.get(at).toString())
              .replaceAll(found -> Instant.parse(found.group()).plusSeconds(seconds).toString());
      watch.set(at, object(moved.replace("'", "\\u0027")));
    }
  }
}
