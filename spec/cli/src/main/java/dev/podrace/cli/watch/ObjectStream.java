package dev.podrace.cli.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.watch.Tokens.Kind;
import dev.podrace.spec.audit.Place;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Builds one tree for each object. A List or an array is not built: its items are. */
final class ObjectStream {
  /** Half of a pod's text, which no rule needs and kubectl often hides. */
  private static final String MANAGED_FIELDS = "managedFields";

  private final String file;
  private final Tokens tokens;
  private final Limits limits;
  private final BiConsumer<Place, ObjectNode> objects;

  ObjectStream(String file, Tokens tokens, Limits limits, BiConsumer<Place, ObjectNode> objects) {
    this.file = file;
    this.tokens = tokens;
    this.limits = limits;
    this.objects = objects;
  }

  void readAll() throws IOException {
    items(1);
  }

  private void items(int depth) throws IOException {
    for (Kind kind = tokens.next(); isValue(kind); kind = tokens.next()) {
      Place place = new Place(file, tokens.line());
      limits.begin(place);
      limits.countValue(depth);
      if (kind == Kind.MAPPING) {
        object(place, depth);
      } else if (kind == Kind.LIST) {
        items(depth + 1);
      } else if (!tokens.scalar().isNull()) {
        throw new Tokens.SyntaxError(place.line(), "expected an object, but found a single value");
      }
    }
  }

  private void object(Place place, int depth) throws IOException {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    boolean isList = false;
    for (String key = key(); key != null; key = key()) {
      Kind kind = tokens.next();
      if (key.equals("items") && kind == Kind.LIST && mayBeList(object)) {
        isList = true;
        items(depth + 1);
      } else {
        object.set(key, value(kind, depth + 1));
      }
    }
    if (!isList) {
      objects.accept(place, object);
    }
  }

  /** kubectl writes a List's kind after its items. */
  private static boolean mayBeList(ObjectNode soFar) {
    return soFar.path("kind").asText("List").endsWith("List") && !soFar.has("object");
  }

  private JsonNode value(Kind kind, int depth) throws IOException {
    limits.countValue(depth);
    if (kind == Kind.MAPPING) {
      ObjectNode mapping = JsonNodeFactory.instance.objectNode();
      for (String key = key(); key != null; key = key()) {
        if (key.equals(MANAGED_FIELDS)) {
          skip(tokens.next(), depth + 1);
        } else {
          mapping.set(key, value(tokens.next(), depth + 1));
        }
      }
      return mapping;
    }
    if (kind == Kind.LIST) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      for (Kind item = tokens.next(); isValue(item); item = tokens.next()) {
        list.add(value(item, depth + 1));
      }
      return list;
    }
    return tokens.scalar();
  }

  private void skip(Kind kind, int depth) throws IOException {
    if (kind != Kind.SCALAR) {
      limits.countValue(depth);
      for (Kind inner = tokens.next(); isValue(inner); inner = tokens.next()) {
        skip(inner, depth + 1);
      }
    }
  }

  /** Returns a mapping's next key, or null at its end. */
  private @Nullable String key() throws IOException {
    Kind kind = tokens.next();
    if (isValue(kind) && kind != Kind.SCALAR) {
      throw new Tokens.SyntaxError(tokens.line(), "a key must be a plain value");
    }
    return kind == Kind.SCALAR ? tokens.text() : null;
  }

  private static boolean isValue(Kind kind) {
    return kind != Kind.CLOSE && kind != Kind.END_OF_INPUT;
  }
}
