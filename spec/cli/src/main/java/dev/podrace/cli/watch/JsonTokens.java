package dev.podrace.cli.watch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.Reader;

/** The tokens of any number of JSON values. */
final class JsonTokens implements Tokens {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          // The keys of labels and managed fields have no bound, so they are not worth sharing.
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(Limits.MAX_CHARACTERS).build())
          .build();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final JsonParser parser;

  JsonTokens(Reader text) throws IOException {
    parser = FACTORY.createParser(text);
  }

  @Override
  public Kind next() throws IOException {
    try {
      JsonToken token = parser.nextToken();
      if (token == null) {
        return Kind.END_OF_INPUT;
      }
      return switch (token) {
        case START_OBJECT -> Kind.MAPPING;
        case START_ARRAY -> Kind.LIST;
        case END_OBJECT, END_ARRAY -> Kind.CLOSE;
        default -> Kind.SCALAR;
      };
    } catch (JsonProcessingException e) {
      throw syntaxError(e);
    }
  }

  @Override
  public int line() {
    return parser.currentTokenLocation().getLineNr();
  }

  @Override
  public String text() throws IOException {
    try {
      return parser.getText();
    } catch (JsonProcessingException e) {
      throw syntaxError(e);
    }
  }

  @Override
  public JsonNode scalar() throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.INT
              ? NODES.numberNode(parser.getIntValue())
              : NODES.numberNode(parser.getBigIntegerValue());
      case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
      default -> NODES.textNode(text());
    };
  }

  private SyntaxError syntaxError(JsonProcessingException e) {
    JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
    // Jackson's advice is about its own settings.
    String cause =
        String.valueOf(e.getOriginalMessage())
            .replaceAll(
                "(?s) \\((for \\w+ starting|not recognized as one).*|: enable `.*|, from `[^`]*`",
                "");
    return new SyntaxError(
        at.getLineNr(), "invalid JSON at column " + at.getColumnNr() + ": " + cause);
  }
}
