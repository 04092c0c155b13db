package dev.podrace.kube.api.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the protobuf in which kubectl and client-go send built-in kinds, by the schemas' tags. */
public final class Protobuf {
  private static final byte[] MAGIC = {'k', '8', 's', 0};
  private static final DateTimeFormatter MICROS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT);

  /** One occurrence of a field. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Value(long number, byte[] bytes) {
    static final Value ZERO = new Value(0, new byte[0]);

    String text() {
      return new String(bytes, UTF_8);
    }

    Map<Integer, List<Value>> fields() {
      return split(bytes);
    }
  }

  private Protobuf() {}

  /** Returns the object in an envelope. Fields that the schema does not have are passed over. */
  public static Tree read(byte[] body, Schema schema) {
    if (body.length < MAGIC.length
        || !Arrays.equals(body, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw ApiError.badRequest("the body is not in Kubernetes's protobuf envelope");
    }
    try {
      Map<Integer, List<Value>> envelope =
          split(Arrays.copyOfRange(body, MAGIC.length, body.length));
      Map<Integer, List<Value>> type = last(envelope, 1).fields();
      return value(schema, last(envelope, 2), 0)
          .with("apiVersion", last(type, 1).text())
          .with("kind", last(type, 2).text());
    } catch (BufferUnderflowException | java.time.DateTimeException e) {
      throw ApiError.badRequest("the protobuf body is cut short or damaged");
    }
  }

  private static Tree value(Schema schema, Value value, int depth) {
    if (depth > Trees.DEEPEST) {
      throw ApiError.badRequest("the body is nested more than " + Trees.DEEPEST + " deep");
    }
    return switch (schema.typeName()) {
      case "Time" ->
          Tree.when(value.bytes().length > 0, Times.format(last(value.fields(), 1).number()));
      case "MicroTime" ->
          Tree.when(
              value.bytes().length > 0,
              MICROS.format(
                  LocalDateTime.ofEpochSecond(
                      last(value.fields(), 1).number(),
                      (int) last(value.fields(), 2).number(),
                      ZoneOffset.UTC)));
      case "Quantity" -> Tree.of(last(value.fields(), 1).text());
      case "IntOrString" ->
          last(value.fields(), 1).number() == 0
              ? Tree.of(last(value.fields(), 2).number())
              : Tree.of(last(value.fields(), 3).text());
      case "RawExtension", "FieldsV1", "JSON" ->
          last(value.fields(), 1).bytes().length == 0
              ? Tree.MISSING
              : Trees.parse(last(value.fields(), 1).text());
      case "JSONSchemaPropsOrArray" -> value(nested(schema), last(value.fields(), 1), depth + 1);
      case "JSONSchemaPropsOrBool" ->
          value.fields().containsKey(2)
              ? value(nested(schema), last(value.fields(), 2), depth + 1)
              : Tree.of(last(value.fields(), 1).number() != 0);
      default ->
          switch (schema.node().get("type").text()) {
            case "string" ->
                Tree.of(
                    schema.node().get("format").is("byte")
                        ? Base64.getEncoder().encodeToString(value.bytes())
                        : value.text());
            case "integer" -> Tree.of(value.number());
            case "number" -> Tree.of(Double.longBitsToDouble(value.number()));
            case "boolean" -> Tree.of(value.number() != 0);
            default -> message(schema, value.fields(), depth);
          };
    };
  }

  private static Schema nested(Schema either) {
    return Schema.named(either.node().get("$ref").text().replaceFirst("Or\\w+$", ""));
  }

  private static Tree message(Schema schema, Map<Integer, List<Value>> fields, int depth) {
    Map<String, Tree> message = new HashMap<>();
    for (String key : schema.properties().keys()) {
      Schema field = schema.field(key);
      Map<Integer, List<Value>> within = fields;
      String[] tags = field.node().get("tag").orElse("0").text().split("\\.", -1);
      for (int i = 0; i < tags.length - 1; i++) {
        within = last(within, Integer.parseInt(tags[i])).fields();
      }
      List<Value> all = within.get(Integer.parseInt(tags[tags.length - 1]));
      if (all == null) {
        continue;
      }
      if (field.node().has("items")) {
        message.put(
            key, Tree.of(all.stream().map(each -> value(field.items(), each, depth + 1)).toList()));
      } else if (field.node().has("additionalProperties")) {
        Map<String, Tree> map = new HashMap<>();
        all.forEach(
            entry ->
                map.put(
                    last(entry.fields(), 1).text(),
                    value(field.field(""), last(entry.fields(), 2), depth + 1)));
        message.put(key, Tree.of(map));
      } else {
        Tree part = value(field, all.get(all.size() - 1), depth + 1);
        message.put(key, field.node().has("omitsZero") ? part.unlessZero() : part);
      }
    }
    return Tree.of(message);
  }

  private static Value last(Map<Integer, List<Value>> fields, int tag) {
    List<Value> all = fields.getOrDefault(tag, List.of(Value.ZERO));
    return all.get(all.size() - 1);
  }

  private static Map<Integer, List<Value>> split(byte[] message) {
    Map<Integer, List<Value>> fields = new HashMap<>();
    ByteBuffer in = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    while (in.hasRemaining()) {
      long key = varint(in);
      int wire = (int) (key & 7);
      long number = wire == 1 ? in.getLong() : wire == 5 ? in.getInt() : varint(in);
      if (wire == 2 && (number < 0 || number > in.remaining())) {
        throw new BufferUnderflowException();
      }
      byte[] bytes = new byte[wire == 2 ? (int) number : 0];
      in.get(bytes);
      fields
          .computeIfAbsent((int) (key >>> 3), any -> new ArrayList<>())
          .add(new Value(number, bytes));
    }
    return fields;
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
