package dev.podrace.kube.api.type;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podrace.kube.text.Source;
import dev.podrace.kube.text.TextException;
import dev.podrace.kube.text.YamlReader;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads trees from text, and converts between them and Jackson's values. */
public final class Trees {
  /** The deepest nesting of a body. */
  public static final int DEEPEST = 100;

  private static final int MOST_VALUES = 1_000_000;
  private static final JsonFactory JSON = new JsonFactory();

  /** A mapper takes long to load, and plain JSON needs none. */
  private static final class Mapper {
    static final ObjectMapper INSTANCE = new ObjectMapper();
  }

  private Trees() {}

  /** Reads one JSON value. */
  public static Tree parse(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      Tree tree = read(parser, 0);
      if (parser.nextToken() != null) {
        throw ApiError.badRequest("the body has more than one JSON value");
      }
      return tree;
    } catch (IOException e) {
      throw ApiError.badRequest(
          "the body is not JSON: "
              + (e instanceof JsonProcessingException bad
                  ? bad.getOriginalMessage()
                  : e.getMessage()));
    }
  }

  /** Reads the documents of a YAML text, which may well be JSON. */
  public static List<Tree> parseYaml(String source, String text) {
    if (text.stripLeading().startsWith("{\"")) {
      return List.of(parse(text));
    }
    try {
      return YamlReader.read(new Source(source, 1, MOST_VALUES, false), text).stream()
          .map(document -> of(document.value()))
          .filter(Tree::isSet)
          .toList();
    } catch (TextException e) {
      throw ApiError.badRequest(String.valueOf(e.getMessage()));
    }
  }

  public static Tree of(JsonNode node) {
    try (JsonParser parser = node.traverse()) {
      parser.nextToken();
      return node.isMissingNode() ? Tree.MISSING : read(parser, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the tree of an object of fabric8's. */
  public static Tree ofBean(Object bean) {
    return of(Mapper.INSTANCE.<JsonNode>valueToTree(bean));
  }

  /** Returns the tree as Jackson's, or as an object of fabric8's. */
  public static <T> T to(Class<T> type, Tree tree) {
    try {
      return Mapper.INSTANCE.readValue(tree.toString(), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Tree read(JsonParser parser, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw ApiError.badRequest("the body is empty");
    }
    if (depth > DEEPEST) {
      throw ApiError.badRequest("the body is nested more than " + DEEPEST + " deep");
    }
    if (token == JsonToken.START_OBJECT) {
      Map<String, Tree> map = new HashMap<>();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        parser.nextToken();
        map.put(key, read(parser, depth + 1));
      }
      return Tree.of(map);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Tree> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, depth + 1));
      }
      return Tree.of(items);
    }
    if (token.isNumeric() && !Double.isFinite(parser.getDoubleValue())) {
      throw ApiError.badRequest("the number " + parser.getText() + " is too large");
    }
    return token.isNumeric()
        ? Tree.of(parser.getNumberValue())
        : token.isBoolean()
            ? Tree.of(parser.getBooleanValue())
            : token == JsonToken.VALUE_NULL ? Tree.NULL : Tree.of(parser.getText());
  }
}
