package dev.podrace.cli.watch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.spec.audit.Place;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping whose fields are read by type. One of the wrong type is an error that names it. */
final class Fields {
  private static final int LONGEST_QUOTE = 40;
  private static final Instant YEAR_0 = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

  private final Place place;
  private final JsonNode node;
  private final @Nullable Fields parent;
  private final String name;

  Fields(Place place, JsonNode node) {
    this(place, node, null, "");
  }

  private Fields(Place place, JsonNode node, @Nullable Fields parent, String name) {
    this.place = place;
    this.node = node;
    this.parent = parent;
    this.name = name;
  }

  /** A field has a value that the API never gives it. */
  static final class Invalid extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Invalid(String message) {
      super(message);
    }
  }

  Place place() {
    return place;
  }

  String json() {
    return node.toString();
  }

  boolean has(String key) {
    return node.hasNonNull(key);
  }

  /** Returns the mapping under the key, which is empty if there is none. */
  Fields mapping(String key) {
    if (has(key) && !node.get(key).isObject()) {
      throw invalid(key, "a mapping");
    }
    return new Fields(place, node.path(key), this, key);
  }

  <T> List<T> list(String key, Function<Fields, T> reader) {
    List<T> values = new ArrayList<>();
    for (JsonNode item : array(key)) {
      if (!item.isObject()) {
        throw invalid(key, "a list of mappings");
      }
      values.add(reader.apply(new Fields(place, item, this, key + "[" + values.size() + "]")));
    }
    return values;
  }

  List<String> texts(String key) {
    List<String> values = new ArrayList<>();
    array(key).forEach(item -> values.add(item.asText()));
    return values;
  }

  int size(String key) {
    return array(key).size();
  }

  private JsonNode array(String key) {
    if (has(key) && !node.get(key).isArray()) {
      throw invalid(key, "a list");
    }
    return node.path(key);
  }

  String text(String key) {
    JsonNode value = node.path(key);
    if (value.isContainerNode()) {
      throw invalid(key, "a text");
    }
    return value.asText("");
  }

  /** Returns the text, which must be absent or one of those given. */
  String oneOf(String key, List<String> allowed) {
    String value = text(key);
    if (!value.isEmpty() && !allowed.contains(value)) {
      throw invalid(key, "one of " + String.join(", ", allowed));
    }
    return value;
  }

  boolean flag(String key) {
    if (has(key) && !node.get(key).isBoolean()) {
      throw invalid(key, "true or false");
    }
    return node.path(key).booleanValue();
  }

  long whole(String key, long otherwise) {
    JsonNode value = node.path(key);
    if (has(key) && !(value.canConvertToExactIntegral() && value.canConvertToLong())) {
      throw invalid(key, "a whole number");
    }
    return has(key) ? value.longValue() : otherwise;
  }

  int integer(String key, int otherwise) {
    long value = whole(key, otherwise);
    if (value != (int) value) {
      throw invalid(key, "a 32-bit number");
    }
    return (int) value;
  }

  /** Returns null also for the zero times that stand for "never". */
  @Nullable Instant time(String key) {
    String value = text(key);
    try {
      Instant time = value.isEmpty() ? Instant.EPOCH : Instant.parse(value.replace(' ', 'T'));
      if (time.isAfter(YEAR_0) && time.isBefore(YEAR_10000)) {
        return time.isAfter(Instant.EPOCH) ? time : null;
      }
    } catch (DateTimeException e) {
      throw invalidTime(key);
    }
    throw invalidTime(key);
  }

  private Invalid invalidTime(String key) {
    return invalid(key, "a time such as 2024-05-01T12:00:00Z");
  }

  Invalid invalid(String key, String expected) {
    String found = has(key) ? node.get(key).toString() : "nothing";
    if (found.length() > LONGEST_QUOTE) {
      found = found.substring(0, LONGEST_QUOTE) + "...";
    }
    return error(key, "expected " + expected + ", but found " + found);
  }

  Invalid error(String key, String cause) {
    return new Invalid(path() + key + ": " + cause);
  }

  private String path() {
    return parent == null ? "" : parent.path() + name + ".";
  }
}
