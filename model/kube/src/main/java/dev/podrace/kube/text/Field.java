package dev.podrace.kube.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a document, whose value is read by type. A value of another type is a {@link
 * TextException} that names the place. As in the API, null and nothing are the same.
 */
public final class Field {
  private static final int LONGEST_QUOTE = 70;

  private final Source source;
  private final JsonNode value;
  private final @Nullable Field parent;

  /** Its key or index in the parent. For a document, the line on which it begins, or 0. */
  private final Object key;

  Field(Source source, JsonNode document, int line) {
    this(source, document, null, line);
  }

  private Field(Source source, JsonNode value, @Nullable Field parent, Object key) {
    this.source = source;
    this.value = value;
    this.parent = parent;
    this.key = key;
  }

  /** Returns a document that comes from no file, and so has no lines. */
  public static Field of(String name, JsonNode document) {
    return new Field(new Source(name, 0, 0, false), document, 0);
  }

  /** Returns the value, which may be missing. */
  public JsonNode value() {
    return value;
  }

  /** Returns a field of this mapping. */
  public Field get(String name) {
    return new Field(source, require(value.isObject(), "a mapping").path(name), this, name);
  }

  /** Returns the field at the end of a path such as {@code spec.template}, which may be empty. */
  public Field at(String path) {
    Field at = this;
    for (String name : path.split("\\.", -1)) {
      at = name.isEmpty() ? at : at.get(name);
    }
    return at;
  }

  /** Says whether it has a value. */
  public boolean isSet() {
    return !value.isMissingNode() && !value.isNull();
  }

  /** Says whether this is a mapping in which the field has a value. */
  public boolean has(String name) {
    return value.hasNonNull(name);
  }

  /** Returns the fields of a mapping. */
  public List<Field> fields() {
    return require(value.isObject(), "a mapping")
        .propertyStream()
        .map(field -> get(field.getKey()))
        .toList();
  }

  /** Returns the items of a list, less the empty ones that a template leaves behind. */
  public List<Field> items() {
    List<Field> items = new ArrayList<>();
    for (int index = 0; index < require(value.isArray(), "a list").size(); index++) {
      if (value.hasNonNull(index)) {
        items.add(new Field(source, value.get(index), this, index));
      }
    }
    return items;
  }

  /** Returns a string, which is empty if it is not set. */
  public String text() {
    return require(value.isTextual(), "a string").asText("");
  }

  /** Returns a string, or a number or boolean that may have lost its quotes. */
  public String scalar() {
    return require(!value.isContainerNode(), "a string").asText("");
  }

  /** Returns a string that is not blank. */
  public String requiredText() {
    if (text().isBlank()) {
      throw error("is required");
    }
    return text();
  }

  /** Returns a string that is empty or among those given. */
  public String oneOf(List<String> allowed) {
    require(text().isEmpty() || allowed.contains(text()), "one of " + String.join(", ", allowed));
    return text();
  }

  /** Returns a boolean, which is false if it is not set. */
  public boolean flag() {
    return require(value.isBoolean(), "true or false").booleanValue();
  }

  /** Returns a 64-bit number. */
  public long whole(long otherwise) {
    require(value.isIntegralNumber(), "a whole number");
    return inRange(value.canConvertToLong()).asLong(otherwise);
  }

  /** Returns a 32-bit number. */
  public int integer(int otherwise) {
    require(value.isIntegralNumber(), "a whole number");
    return inRange(value.canConvertToInt()).asInt(otherwise);
  }

  private JsonNode inRange(boolean fits) {
    if (isSet() && !fits) {
      throw error(value.asText() + " is out of range");
    }
    return value;
  }

  private JsonNode require(boolean right, String wanted) {
    if (!right && isSet()) {
      throw wrongType(wanted);
    }
    return value;
  }

  /** Returns its key in its mapping. */
  public String name() {
    return key.toString();
  }

  /** Returns the way to it from its document, as in {@code spec.containers[0].name}. */
  public String path() {
    if (parent == null) {
      return "";
    }
    String above = parent.path();
    return key instanceof Integer
        ? above + "[" + key + "]"
        : (above.isEmpty() ? "" : above + ".") + key;
  }

  /** Returns its line or, if that is not known, the line of the nearest enclosing field. */
  public int line() {
    return parent == null ? (int) key : source.lineOf(parent.value, key, parent.line());
  }

  /** Returns the file and the line. */
  public String location() {
    return line() == 0 ? source.name() : source.name() + ":" + line();
  }

  /** Returns the location, the path and the cause. */
  public String message(String cause) {
    return location() + ": " + (parent == null ? "" : path() + ": ") + cause;
  }

  /** Returns an error with the {@link #message}. */
  public TextException error(String cause) {
    return new TextException(message(cause));
  }

  /** Returns an error that says what the value must be, and what it is. */
  public TextException wrongType(String wanted) {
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

  /** Returns a user's text in quotes, shortened if it is long. */
  public static String quote(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }
}
