package dev.podrace.model.api.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value, whose maps are sorted by key. Reading never fails: what is not there is
 * {@link #MISSING}, and a value of another type reads as the fallback. A path is keys with dots
 * between them. Wherever an {@code Object} is taken, it is read as by {@link #of}.
 */
public final class Tree {
  /** What a tree is. */
  public enum Type {
    MISSING,
    NULL,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    TEXT,
    LIST,
    MAP
  }

  public static final Tree MISSING = new Tree(Type.MISSING, "");
  public static final Tree NULL = new Tree(Type.NULL, "");
  public static final Tree EMPTY = new Tree(Type.MAP, List.of(), List.of());
  private static final Tree TRUE = new Tree(Type.BOOLEAN, true);
  private static final Tree FALSE = new Tree(Type.BOOLEAN, false);

  private final Type type;
  private final Object scalar;
  private final List<String> keys;
  private final List<Tree> parts;
  private final int hash;

  private Tree(Type type, Object scalar) {
    this.type = type;
    this.scalar = scalar;
    this.keys = List.of();
    this.parts = List.of();
    this.hash = scalar.hashCode();
  }

  private Tree(Type type, List<String> keys, List<Tree> parts) {
    this.type = type;
    this.scalar = "";
    this.keys = keys;
    this.parts = parts;
    this.hash = 31 * keys.hashCode() + parts.hashCode();
  }

  /** Returns the tree for a tree, text, number, boolean, map, collection, optional or null. */
  public static Tree of(@Nullable Object value) {
    if (value instanceof Tree tree) {
      return tree;
    }
    if (value == null) {
      return NULL;
    }
    if (value instanceof String text) {
      return new Tree(Type.TEXT, text);
    }
    if (value instanceof Boolean flag) {
      return flag ? TRUE : FALSE;
    }
    if (value instanceof Long || value instanceof Integer) {
      return new Tree(Type.INTEGER, ((Number) value).longValue());
    }
    if (value instanceof Number number) {
      double real = number.doubleValue();
      return real == Math.rint(real) && Math.abs(real) < 0x1p53
          ? of((long) real)
          : new Tree(Type.DECIMAL, real);
    }
    if (value instanceof Optional<?> one) {
      return one.map(Tree::of).orElse(MISSING);
    }
    if (value instanceof Collection<?> all) {
      List<Tree> items = new ArrayList<>(all.size());
      for (Object each : all) {
        Tree item = of(each);
        if (item.exists()) {
          items.add(item);
        }
      }
      return new Tree(Type.LIST, List.of(), List.copyOf(items));
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Tree> sorted = new TreeMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        Tree part = of(entry.getValue());
        if (part.exists()) {
          sorted.put(String.valueOf(entry.getKey()), part);
        }
      }
      return sorted.isEmpty()
          ? EMPTY
          : new Tree(Type.MAP, List.copyOf(sorted.keySet()), List.copyOf(sorted.values()));
    }
    throw new IllegalArgumentException("no JSON value: " + value.getClass());
  }

  /** Returns the map of these keys, each followed by its value. */
  public static Tree map(Object... pairs) {
    Tree map = EMPTY;
    for (int i = 0; i < pairs.length; i += 2) {
      map = map.with((String) pairs[i], pairs[i + 1]);
    }
    return map;
  }

  /** Returns the list of these values. */
  public static Tree list(Object... items) {
    return of(Arrays.asList(items));
  }

  /** Returns the value if the condition holds, or else nothing. */
  public static Tree when(boolean condition, Object value) {
    return condition ? of(value) : MISSING;
  }

  public Type type() {
    return type;
  }

  public boolean exists() {
    return type != Type.MISSING;
  }

  /** Says whether it is there, and is not null. */
  public boolean isSet() {
    return type != Type.MISSING && type != Type.NULL;
  }

  public boolean isMap() {
    return type == Type.MAP;
  }

  public boolean isList() {
    return type == Type.LIST;
  }

  public boolean isText() {
    return type == Type.TEXT;
  }

  public boolean isTrue() {
    return scalar.equals(true);
  }

  /** Says whether it is this text. */
  public boolean is(String text) {
    return isText() && scalar.equals(text);
  }

  /** Returns a scalar as text, and anything else as the empty one. */
  public String text() {
    return scalar.toString();
  }

  public long number(long fallback) {
    return scalar instanceof Long whole ? whole : fallback;
  }

  public long number() {
    return number(0);
  }

  /** Returns the count of a map's entries or a list's items. */
  public int size() {
    return parts.size();
  }

  /** Says whether it has no entry or item. */
  public boolean isEmpty() {
    return parts.size() == 0;
  }

  public Tree orElse(Object fallback) {
    return isSet() ? this : of(fallback);
  }

  /** Returns nothing in place of a zero, false, or an empty text, list or map. */
  public Tree unlessZero() {
    return isEmpty() && (scalar.equals("") || scalar.equals(0L) || scalar.equals(false))
        ? MISSING
        : this;
  }

  public List<String> keys() {
    return keys;
  }

  /** Returns a list's items, or a map's values. */
  public List<Tree> items() {
    return parts;
  }

  public Stream<Tree> stream() {
    return parts.stream();
  }

  public List<String> texts() {
    return stream().map(Tree::text).toList();
  }

  public Tree get(String key) {
    int at = indexOf(key);
    return at < 0 ? MISSING : parts.get(at);
  }

  public Tree get(int index) {
    return index >= 0 && index < parts.size() ? parts.get(index) : MISSING;
  }

  public boolean has(String key) {
    return get(key).isSet();
  }

  /** Returns what is at the path. */
  public Tree at(String path) {
    Tree found = this;
    int from = 0;
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', from)) {
      found = found.get(path.substring(from, dot));
      from = dot + 1;
    }
    return found.get(path.substring(from));
  }

  /** Returns the first item that has this text under the key. */
  public Tree find(String key, String text) {
    for (Tree item : parts) {
      if (item.get(key).is(text)) {
        return item;
      }
    }
    return MISSING;
  }

  /** Returns the map with this entry, or without it if the value is {@link #MISSING}. */
  public Tree with(String key, @Nullable Object value) {
    Tree part = of(value);
    int at = indexOf(key);
    if (at < 0 ? !part.exists() : parts.get(at).equals(part)) {
      return this;
    }
    if (!isMap()) {
      return EMPTY.with(key, part);
    }
    if (at >= 0 && part.exists()) {
      Tree[] changed = parts.toArray(new Tree[0]);
      changed[at] = part;
      return new Tree(Type.MAP, keys, List.of(changed));
    }
    List<String> newKeys = new ArrayList<>(keys());
    List<Tree> newParts = new ArrayList<>(items());
    if (at >= 0) {
      newKeys.remove(at);
      newParts.remove(at);
    } else {
      newKeys.add(-at - 1, key);
      newParts.add(-at - 1, part);
    }
    return new Tree(Type.MAP, List.copyOf(newKeys), List.copyOf(newParts));
  }

  public Tree without(String... gone) {
    Tree left = this;
    for (String key : gone) {
      left = left.with(key, MISSING);
    }
    return left;
  }

  /** Like {@link #with}, at a path. It makes the maps on the way. */
  public Tree withAt(String path, Object value) {
    int dot = path.indexOf('.');
    if (dot < 0) {
      return with(path, value);
    }
    String key = path.substring(0, dot);
    return with(key, get(key).withAt(path.substring(dot + 1), value));
  }

  /** Changes what is at the path, which may be missing. */
  public Tree edit(String path, UnaryOperator<Tree> change) {
    return withAt(path, change.apply(at(path)));
  }

  /** Sets the path unless it is set. */
  public Tree withDefault(String path, Object value) {
    return at(path).isSet() ? this : withAt(path, value);
  }

  /** Returns the map with the other's entries over its own. */
  public Tree withAll(Tree other) {
    Tree all = this;
    for (int i = 0; i < other.keys.size(); i++) {
      all = all.with(other.keys.get(i), other.parts.get(i));
    }
    return all;
  }

  /** Returns the list with one more item. */
  public Tree plus(Object item) {
    return of(Stream.concat(stream(), Stream.of(of(item))).toList());
  }

  /** Returns the list of the items that pass, or nothing if none does. */
  public Tree filter(Predicate<Tree> test) {
    return of(stream().filter(test).toList()).unlessZero();
  }

  /** Changes each item of a list. Anything else stays as it is. */
  public Tree mapItems(UnaryOperator<Tree> change) {
    if (!isList()) {
      return this;
    }
    Tree changed = of(stream().map(change).toList());
    return changed.equals(this) ? this : changed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Tree tree
            && hash == tree.hash
            && type == tree.type
            && scalar.equals(tree.scalar)
            && keys.equals(tree.keys)
            && parts.equals(tree.parts));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Returns it as JSON. */
  @Override
  public String toString() {
    return write(new StringBuilder()).toString();
  }

  private int indexOf(String key) {
    return Collections.binarySearch(keys, key);
  }

  private StringBuilder write(StringBuilder out) {
    if (isText()) {
      return quote(text(), out);
    }
    if (!isMap() && !isList()) {
      return out.append(isSet() ? scalar : "null");
    }
    out.append(isMap() ? '{' : '[');
    for (int i = 0; i < parts.size(); i++) {
      out.append(i == 0 ? "" : ",");
      parts.get(i).write(isMap() ? quote(keys.get(i), out).append(':') : out);
    }
    return out.append(isMap() ? '}' : ']');
  }

  private static StringBuilder quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ') {
        out.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        out.append(next == '"' || next == '\\' ? "\\" : "").append(next);
      }
    }
    return out.append('"');
  }
}
