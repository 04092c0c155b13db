package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Turns a file's bytes into documents. */
final class Source {
  static final int MAX_BYTES = 16 << 20;
  static final int MAX_DEPTH = 100;
  static final int MAX_VALUES = 500_000;

  private static final Pattern JSON_START = Pattern.compile("[\\s\\[]*+\\{\\s*+\"");

  private final String name;

  /** For each mapping and list, the line of each key or index. */
  private final IdentityHashMap<JsonNode, Map<Object, Integer>> lines = new IdentityHashMap<>();

  private int values;

  private Source(String name) {
    this.name = name;
  }

  static List<Field> documents(String name, InputStream in) {
    String text = decode(name, in);
    if (!JSON_START.matcher(text).lookingAt()) {
      return YamlReader.read(new Source(name), text);
    }
    try {
      return JsonReader.read(new Source(name), text);
    } catch (ManifestException notJson) {
      // As for kubectl, JSON with comments or "---" between its objects is YAML.
      try {
        return YamlReader.read(new Source(name), text);
      } catch (ManifestException notYaml) {
        throw notJson;
      }
    }
  }

  /** Returns an object that comes from no file, and so has no lines. */
  static Field document(String name, JsonNode object) {
    return new Field(new Source(name), "", object, 0);
  }

  private static String decode(String name, InputStream in) {
    try {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new ManifestException(name + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      StringWriter text = new StringWriter();
      try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
        reader.transferTo(text);
      }
      return text.toString();
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  static ManifestException unreadable(String name, IOException e) {
    String cause = "cannot be read: " + e.getMessage();
    if (e instanceof NoSuchFileException) {
      cause = "no such file";
    } else if (e instanceof AccessDeniedException) {
      cause = "permission denied";
    } else if (e instanceof CharacterCodingException) {
      cause = "is not UTF-8 text, nor UTF-16 with a byte order mark; save it as UTF-8";
    }
    return new ManifestException(name + ": " + cause, e);
  }

  String name() {
    return name;
  }

  /** Notes a value's line, and counts it against the limit. */
  void setLine(JsonNode parent, Object key, int line) {
    if (++values > MAX_VALUES) {
      throw new ManifestException(name + ": has more than the limit of " + MAX_VALUES + " values");
    }
    lines.computeIfAbsent(parent, unused -> new HashMap<>()).put(key, line);
  }

  int lineOf(JsonNode parent, Object key, int otherwise) {
    return lines.getOrDefault(parent, Map.of()).getOrDefault(key, otherwise);
  }

  ManifestException error(int line, int column, String cause) {
    return new ManifestException(name + ":" + line + ":" + column + ": " + cause);
  }

  static String tooDeep() {
    return "nests deeper than the limit of " + MAX_DEPTH + " levels";
  }

  String duplicate(JsonNode mapping, String key) {
    return "duplicate key " + Field.quote(key) + ", first on line " + lineOf(mapping, key, 0);
  }
}
