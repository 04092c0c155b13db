package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;

/** A place in a document. If nothing is there, it has the line of the nearest enclosing field. */
record Field(Source source, String path, JsonNode value, int line) {
  private static final int LONGEST_QUOTE = 70;

  /** Returns a field of this mapping, or with several keys a field of that field. */
  Field get(String... keys) {
    Field at = this;
    for (String key : keys) {
      String longer = at.path.isEmpty() ? key : at.path + "." + key;
      at = new Field(source, longer, at.value.path(key), source.lineOf(at.value, key, at.line));
    }
    return at;
  }

  Field item(int index) {
    return new Field(
        source, path + "[" + index + "]", value.path(index), source.lineOf(value, index, line));
  }

  /** Says whether it has a value. As in the API, null and nothing are the same. */
  boolean isSet() {
    return !value.isMissingNode() && !value.isNull();
  }

  /** Returns the items of a list, or none if it is not set. */
  List<Field> items() {
    if (isSet() && !value.isArray()) {
      throw wrongType("a list");
    }
    return IntStream.range(0, value.size()).mapToObj(this::item).toList();
  }

  /** Returns this field, which must be a mapping if it is set. */
  Field mapping() {
    if (isSet() && !value.isObject()) {
      throw wrongType("a mapping");
    }
    return this;
  }

  /** Returns a string, which is empty if it is not set. */
  String text() {
    if (isSet() && !value.isTextual()) {
      throw wrongType("a string");
    }
    return isSet() ? value.asText() : "";
  }

  String requiredText() {
    if (text().isBlank()) {
      throw error("is required");
    }
    return text();
  }

  String location() {
    return line == 0 ? source.name() : source.name() + ":" + line;
  }

  String message(String cause) {
    return location() + ": " + (path.isEmpty() ? "" : path + ": ") + cause;
  }

  ManifestException error(String cause) {
    return new ManifestException(message(cause));
  }

  ManifestException wrongType(String wanted) {
    String found =
        switch (value.getNodeType()) {
          case OBJECT -> "a mapping";
          case ARRAY -> "a list";
          case STRING -> "the string " + quote(value.asText());
          case NUMBER -> "the number " + value.asText();
          case BOOLEAN -> "the boolean " + value.asText();
          default -> "empty";
        };
    boolean unquoted = wanted.equals("a string") && (value.isNumber() || value.isBoolean());
    return error(
        "must be " + wanted + ", but is " + found + (unquoted ? "; put it in quotes" : ""));
  }

  static String quote(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }
}
