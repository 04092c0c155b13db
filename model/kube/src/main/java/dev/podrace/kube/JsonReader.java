package dev.podrace.kube;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a series of JSON values, and notes the line of each field. */
final class JsonReader {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Source source;
  private final JsonParser parser;

  private JsonReader(Source source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  static List<Field> read(Source source, String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      return new JsonReader(source, parser).documents();
    } catch (IOException e) {
      throw Source.unreadable(source.name(), e);
    }
  }

  private List<Field> documents() throws IOException {
    List<Field> documents = new ArrayList<>();
    try {
      while (parser.nextToken() != null) {
        int line = line();
        documents.add(new Field(source, "", value(1), line));
      }
    } catch (JsonProcessingException e) {
      // The rest of Jackson's message is about its own settings.
      String cause =
          e.getOriginalMessage().split(" \\((for \\w+ starting|start marker|not recog)", 2)[0];
      throw error(
          requireNonNullElse(e.getLocation(), parser.currentLocation()), "invalid JSON: " + cause);
    }
    return documents;
  }

  private JsonNode value(int depth) throws IOException {
    if (depth > Source.MAX_DEPTH) {
      throw error(parser.currentTokenLocation(), Source.tooDeep());
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> array(depth);
      case VALUE_STRING -> TextNode.valueOf(parser.getText());
      default -> YamlScalars.resolve(parser.getText());
    };
  }

  private JsonNode object(int depth) throws IOException {
    ObjectNode object = JSON.createObjectNode();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      if (object.has(key)) {
        throw error(parser.currentTokenLocation(), source.duplicate(object, key));
      }
      source.setLine(object, key, line());
      parser.nextToken();
      object.set(key, value(depth + 1));
    }
    return object;
  }

  private JsonNode array(int depth) throws IOException {
    ArrayNode array = JSON.createArrayNode();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      source.setLine(array, array.size(), line());
      array.add(value(depth + 1));
    }
    return array;
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }

  private ManifestException error(JsonLocation at, String cause) {
    return source.error(at.getLineNr(), at.getColumnNr(), cause);
  }
}
