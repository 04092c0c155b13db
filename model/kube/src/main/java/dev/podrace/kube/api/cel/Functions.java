package dev.podrace.kube.api.cel;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** CEL's operators and functions. */
final class Functions {
  private Functions() {}

  static ApiError unknown(String what) {
    return ApiError.notImplemented(what + " in CEL");
  }

  static boolean truth(Tree value) {
    if (value.type() != Tree.Type.BOOLEAN) {
      throw new Cel.Failure("no such overload");
    }
    return value.isTrue();
  }

  static Tree binary(String operator, Tree left, Tree right) {
    if (operator.equals("==") || operator.equals("!=")) {
      // A list's type says whether its order counts, and a value does not know its type.
      if (left.isList()
          && !left.equals(right)
          && left.size() == right.size()
          && left.items().containsAll(right.items())) {
        throw unknown("comparing lists that differ only in order");
      }
      return Tree.of(left.equals(right) == operator.equals("=="));
    }
    if (operator.equals("in")) {
      return Tree.of(right.isMap() ? right.has(left.text()) : right.items().contains(left));
    }
    if (operator.equals("+") && left.isText() && right.isText()) {
      return Tree.of(left.text() + right.text());
    }
    if (operator.equals("+") && left.isList() && right.isList()) {
      return Tree.of(Lists.concat(left.items(), right.items()));
    }
    BigDecimal one = number(left, operator);
    BigDecimal other = number(right, operator);
    return Tree.of(
        switch (operator) {
          case "<" -> one.compareTo(other) < 0;
          case "<=" -> one.compareTo(other) <= 0;
          case ">" -> one.compareTo(other) > 0;
          case ">=" -> one.compareTo(other) >= 0;
          case "+" -> one.add(other);
          case "-" -> one.subtract(other);
          case "*" -> one.multiply(other);
          default -> divided(operator, one, other);
        });
  }

  /** A text may stand for a time or a duration, which are not ordered as texts are. */
  private static BigDecimal number(Tree value, String operator) {
    if (value.type() != Tree.Type.INTEGER && value.type() != Tree.Type.DECIMAL) {
      throw unknown("'" + operator + "' on what is no number");
    }
    return new BigDecimal(value.text());
  }

  private static BigDecimal divided(String operator, BigDecimal one, BigDecimal other) {
    if (other.signum() == 0) {
      throw new Cel.Failure("division by zero");
    }
    BigDecimal[] parts = one.divideAndRemainder(other);
    // A tree does not tell 3 from 3.0.
    if (operator.equals("/") && parts[1].signum() != 0) {
      throw unknown("a division that leaves a rest");
    }
    return parts[operator.equals("/") ? 0 : 1];
  }

  /** The first argument of a method is what it is called on. */
  static Tree call(String name, List<Tree> given) {
    Tree first = Tree.of(given.stream().findFirst());
    Tree second = Tree.of(given.stream().skip(1).findFirst());
    String text = first.text();
    return Tree.of(
        switch (name + "/" + given.size()) {
          case "size/1" -> first.isText() ? text.codePointCount(0, text.length()) : first.size();
          case "hasValue/1" -> first.exists();
          case "value/1", "dyn/1" -> present(first);
          case "orValue/2", "or/2" -> first.orElse(second);
          case "string/1" -> text;
          case "int/1" -> whole(text);
          case "startsWith/2" -> text.startsWith(second.text());
          case "endsWith/2" -> text.endsWith(second.text());
          case "contains/2" -> text.contains(second.text());
          case "matches/2" -> matches(text, second.text());
          case "lowerAscii/1" ->
              Pattern.compile("[A-Z]")
                  .matcher(text)
                  .replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
          case "upperAscii/1" ->
              Pattern.compile("[a-z]")
                  .matcher(text)
                  .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT));
          case "trim/1" -> text.strip();
          case "split/2" ->
              List.of(text.split(Pattern.quote(second.text()), second.is("") ? 0 : -1));
          case "join/1", "join/2" -> String.join(second.text(), first.texts());
          case "sum/1" -> first.stream().reduce(Tree.of(0), (sum, each) -> binary("+", sum, each));
          default -> throw unknown("the function " + name + " with " + given.size() + " arguments");
        });
  }

  private static Tree present(Tree optional) {
    if (!optional.exists()) {
      throw new Cel.Failure("optional.none() dereference");
    }
    return optional;
  }

  private static long whole(String text) {
    if (!text.matches("[-+]?\\d{1,18}")) {
      throw unknown("int() of what is no whole number");
    }
    return Long.parseLong(text);
  }

  private static boolean matches(String text, String pattern) {
    try {
      if (!pattern.contains("[:")) {
        return Pattern.compile(pattern).matcher(text).find();
      }
    } catch (java.util.regex.PatternSyntaxException e) {
      // Go's patterns are not all Java's.
    }
    throw unknown("the pattern " + pattern);
  }
}
