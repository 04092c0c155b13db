package dev.podrace.kube.text;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Builds trees from Jackson's tokens. Its own builder would lose the lines and duplicate keys. */
public final class JsonReader implements Closeable {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          // The keys of labels and managed fields have no bound, so they are not worth sharing.
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private final Source source;
  private final JsonParser parser;
  private final boolean stopsAtItems;
  private boolean atItems;

  /**
   * Reads nothing yet.
   *
   * @param stopsAtItems whether a List ends after the bracket that opens its items, so that the
   *     caller can take them one by one
   */
  public JsonReader(Source source, Reader text, boolean stopsAtItems) throws IOException {
    this.source = source;
    this.parser = FACTORY.createParser(text);
    this.stopsAtItems = stopsAtItems;
  }

  /** Returns the next document, or null. It waits for no text beyond an object's last brace. */
  public @Nullable Field next() throws IOException {
    try {
      if (parser.nextToken() == null) {
        return null;
      }
      int line = parser.currentTokenLocation().getLineNr();
      return source.document(value(1), line);
    } catch (JsonProcessingException e) {
      JsonLocation at = requireNonNullElse(e.getLocation(), parser.currentLocation());
      // The rest of Jackson's message is about its own settings.
      String cause =
          e.getOriginalMessage()
              .split(" \\((for \\w+ starting|start marker|not recog)|: enable `|, from `", 2)[0];
      throw new TextException.Malformed(
          source.at(at.getLineNr(), at.getColumnNr()) + "invalid JSON: " + cause);
    }
  }

  /** Says whether reading has stopped at a List's items. */
  public boolean atItems() {
    return atItems;
  }

  /** Returns how many characters have been taken. */
  public int taken() {
    return (int) parser.currentLocation().getCharOffset();
  }

  private JsonNode value(int depth) throws IOException {
    if (depth > Source.MAX_DEPTH) {
      JsonLocation at = parser.currentTokenLocation();
      throw source.tooDeep(at.getLineNr(), at.getColumnNr());
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> array(depth);
      case VALUE_STRING -> NODES.textNode(parser.getText());
      default -> YamlScalars.resolve(parser.getText());
    };
  }

  private JsonNode object(int depth) throws IOException {
    ObjectNode object = NODES.objectNode();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonLocation at = location();
      boolean list = parser.nextToken() == JsonToken.START_ARRAY;
      if (list && key.equals(Source.MANAGED_FIELDS)) {
        parser.skipChildren();
      } else if (list && stopsAtItems && depth == 1 && key.equals("items") && mayBeList(object)) {
        atItems = true;
        break;
      } else {
        source.put(object, key, value(depth + 1), at.getLineNr(), at.getColumnNr());
      }
    }
    return object;
  }

  /** kubectl writes a List's kind after its items. */
  private static boolean mayBeList(ObjectNode soFar) {
    return soFar.path("kind").asText("List").endsWith("List") && !soFar.has("object");
  }

  private JsonNode array(int depth) throws IOException {
    ArrayNode array = NODES.arrayNode();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      int line = location().getLineNr();
      source.add(array, value(depth + 1), line);
    }
    return array;
  }

  private JsonLocation location() {
    return source.keepsLines() ? parser.currentTokenLocation() : JsonLocation.NA;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
