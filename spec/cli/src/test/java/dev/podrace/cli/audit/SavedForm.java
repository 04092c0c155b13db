package dev.podrace.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** One of the ways in which people save a watch. */
public record SavedForm(
    Layout layout,
    boolean withTypes,
    boolean newEventApi,
    boolean noisy,
    boolean crlf,
    Encoding encoding,
    boolean gzip) {
  public enum Layout {
    LINES,
    PRETTY,
    LIST,
    ARRAY,
    YAML,
    YAML_LIST
  }

  public enum Encoding {
    PLAIN,
    MARKED,
    WIDE_LITTLE_ENDIAN,
    WIDE_BIG_ENDIAN
  }

  private static final String KUBECTL_MESSAGES =
      """
      Warning: v1 ComponentStatus is deprecated in v1.19+
      W1225 08:58:21.709745   4242 reflector.go:456] watch of *v1.Pod ended with: an error on the server ("unable")
      """;

  public static SavedForm random(Random random) {
    return new SavedForm(
        Layout.values()[random.nextInt(Layout.values().length)],
        random.nextBoolean(),
        random.nextBoolean(),
        random.nextBoolean(),
        random.nextBoolean(),
        Encoding.values()[random.nextInt(Encoding.values().length)],
        random.nextBoolean());
  }

  public static SavedForm plain(Layout layout) {
    return new SavedForm(layout, true, false, false, false, Encoding.PLAIN, false);
  }

  public byte[] bytes(List<ObjectNode> watch) throws IOException {
    String text = crlf ? text(watch).replace("\n", "\r\n") : text(watch);
    String marked = "\ufeff" + text;
    byte[] bytes =
        switch (encoding) {
          case PLAIN -> text.getBytes(UTF_8);
          case MARKED -> marked.getBytes(UTF_8);
          case WIDE_LITTLE_ENDIAN -> marked.getBytes(UTF_16LE);
          case WIDE_BIG_ENDIAN -> marked.getBytes(UTF_16BE);
        };
    return gzip ? gzip(bytes) : bytes;
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  public String text(List<ObjectNode> watch) {
    List<ObjectNode> objects = new ArrayList<>(watch.stream().map(this::convert).toList());
    if (noisy && withTypes) {
      objects.add(
          objects.size() / 2,
          Watches.object(
              "{'type': 'BOOKMARK', 'object': {'kind': 'Pod', 'metadata': {'resourceVersion': '9'}}}"));
      objects.add(
          objects.size() / 2,
          Watches.object(
              "{'type': 'ERROR', 'object': {'kind': 'Status', 'code': 410, 'message': 'too old'}}"));
    }
    ObjectNode list = Json.MAPPER.createObjectNode().put("apiVersion", "v1");
    list.putArray("items").addAll(objects);
    list.put("kind", "List");
    Stream<String> parts =
        switch (layout) {
          case LINES -> objects.stream().map(each -> each + "\n");
          case PRETTY -> objects.stream().map(Json::text);
          case LIST -> Stream.of(Json.text(list));
          case ARRAY -> Stream.of(list.get("items") + "\n");
          case YAML -> objects.stream().map(each -> "---\n" + yaml(each));
          case YAML_LIST -> Stream.of(yaml(list));
        };
    String between = noisy ? KUBECTL_MESSAGES : "";
    return parts.collect(Collectors.joining(between, between, between));
  }

  private ObjectNode convert(ObjectNode original) {
    ObjectNode event = original.deepCopy();
    ObjectNode object = event.withObjectProperty("object");
    if (newEventApi && object.has("involvedObject")) {
      object.put("apiVersion", "events.k8s.io/v1");
      object.set("regarding", object.remove("involvedObject"));
      object.set("note", object.remove("message"));
      JsonNode first = object.remove("firstTimestamp");
      JsonNode last = object.remove("lastTimestamp");
      JsonNode count = object.remove("count");
      if (count != null && noisy) {
        object.set("eventTime", first);
        object.putObject("series").put("count", count.asInt()).set("lastObservedTime", last);
      } else if (count != null) {
        object.set("deprecatedFirstTimestamp", first);
        object.set("deprecatedLastTimestamp", last);
        object.set("deprecatedCount", count);
      }
    }
    if (noisy) {
      object.set(
          "future",
          Watches.object("{'items': [{'kind': 'Pod'}], 'text': 'caf\u00e9\\nWarning: no'}"));
    }
    return withTypes ? event : object;
  }

  private static String yaml(JsonNode object) {
    DumpSettings settings = DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build();
    return new Dump(settings).dumpToString(Json.MAPPER.convertValue(object, Object.class));
  }
}
