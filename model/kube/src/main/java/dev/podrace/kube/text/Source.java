package dev.podrace.kube.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some text while it is read: its name, its limits, and the line of each value. */
public final class Source {
  static final int MAX_DEPTH = 100;

  /** Left out: they are half of a pod's text, and nothing needs them. */
  static final String MANAGED_FIELDS = "managedFields";

  private final String name;
  private final int firstLine;
  private final int maxValues;

  /** For each mapping and list, the line of each key or index. */
  private final @Nullable IdentityHashMap<JsonNode, Map<Object, Integer>> lines;

  private final List<Duplicate> duplicates = new ArrayList<>();
  private int values;

  /**
   * A key that a mapping has twice. As for kubectl, the later value counts.
   *
   * @param differs whether the two values differ
   */
  public record Duplicate(JsonNode mapping, String key, boolean differs, String message) {}

  /**
   * Describes text that begins at {@code firstLine} of its file.
   *
   * @param keepsLines whether fields know their own lines, which takes time, or only the document's
   */
  public Source(String name, int firstLine, int maxValues, boolean keepsLines) {
    this.name = name;
    this.firstLine = firstLine;
    this.maxValues = maxValues;
    this.lines = keepsLines ? new IdentityHashMap<>() : null;
  }

  /** Returns the keys that were given twice, so far. */
  public List<Duplicate> duplicates() {
    return duplicates;
  }

  String name() {
    return name;
  }

  boolean keepsLines() {
    return lines != null;
  }

  int inFile(int lineOfText) {
    return firstLine + lineOfText - 1;
  }

  /** Returns a document that begins on this line of the text. */
  Field document(JsonNode value, int line) {
    return new Field(this, value, inFile(line));
  }

  void add(ArrayNode list, JsonNode value, int line) {
    count(list, list.size(), line);
    list.add(value);
  }

  void put(ObjectNode mapping, String key, JsonNode value, int line, int column) {
    JsonNode earlier = mapping.replace(key, value);
    if (earlier != null) {
      String cause = "duplicate key " + Field.quote(key) + ", first on line ";
      String message = at(line, column) + cause + lineOf(mapping, key, firstLine);
      duplicates.add(new Duplicate(mapping, key, !earlier.equals(value), message));
    }
    count(mapping, key, line);
  }

  /** Adds the fields that the mapping lacks, as YAML's {@code <<} does. */
  void merge(ObjectNode mapping, JsonNode from) {
    for (Map.Entry<String, JsonNode> field : from.properties()) {
      if (mapping.putIfAbsent(field.getKey(), field.getValue()) == null) {
        count(mapping, field.getKey(), lineOf(from, field.getKey(), firstLine) - firstLine + 1);
      }
    }
  }

  private void count(JsonNode parent, Object key, int line) {
    if (++values > maxValues) {
      throw new TextException(
          name + ":" + firstLine + ": has more than the limit of " + maxValues + " values");
    }
    if (lines != null) {
      lines.computeIfAbsent(parent, unused -> new HashMap<>()).put(key, inFile(line));
    }
  }

  int lineOf(JsonNode parent, Object key, int otherwise) {
    return lines == null
        ? otherwise
        : lines.getOrDefault(parent, Map.of()).getOrDefault(key, otherwise);
  }

  TextException tooDeep(int line, int column) {
    return new TextException(
        at(line, column) + "nests deeper than the limit of " + MAX_DEPTH + " levels");
  }

  /** Returns the start of a message about this line of the text. */
  String at(int line, int column) {
    return name + ":" + inFile(line) + ":" + column + ": ";
  }
}
