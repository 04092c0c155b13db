package dev.podrace.kube.api.cel;

import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the text of an expression into functions, by recursive descent. */
final class Parser {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:\\s|//.*)*+(r?(?:'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")|\\d+\\.\\d+|\\w+|[=!<>]=|&&|\\|\\||\\.\\?|\\[\\?|\\S)");
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!=", "<", "<=", ">", ">=", "in"),
          List.of("+", "-"),
          List.of("*", "/", "%"));
  private static final List<String> MACROS =
      List.of("all", "exists", "exists_one", "map", "filter");
  private static final int MOST_TOKENS = 1_000;

  private final Deque<String> tokens = new ArrayDeque<>();

  Parser(String text) {
    Matcher token = TOKEN.matcher(text);
    for (int at = 0; token.region(at, text.length()).lookingAt(); at = token.end()) {
      tokens.add(token.group(1));
    }
    if (tokens.size() > MOST_TOKENS) {
      throw Functions.unknown("an expression of this length");
    }
  }

  Cel whole() {
    Cel whole = expression();
    if (!tokens.isEmpty()) {
      throw Functions.unknown("'" + next() + "' at this place");
    }
    return whole;
  }

  private String next() {
    return Objects.requireNonNullElse(tokens.poll(), "");
  }

  private boolean take(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }

  private void expect(String token) {
    if (!take(token)) {
      throw Functions.unknown("'" + next() + "' in place of '" + token + "'");
    }
  }

  private Cel expression() {
    Cel condition = binary(0);
    if (!take("?")) {
      return condition;
    }
    Cel then = binary(0);
    expect(":");
    Cel otherwise = expression();
    return scope -> (Functions.truth(condition.evaluate(scope)) ? then : otherwise).evaluate(scope);
  }

  private Cel binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    Cel all = binary(level + 1);
    while (!tokens.isEmpty() && LEVELS.get(level).contains(tokens.element())) {
      String operator = next();
      Cel left = all;
      Cel right = binary(level + 1);
      all =
          level < 2
              ? scope ->
                  decided(
                      operator.equals("||"),
                      Stream.of(left, right).map(side -> () -> side.evaluate(scope)))
              : scope -> Functions.binary(operator, left.evaluate(scope), right.evaluate(scope));
    }
    return all;
  }

  /** One part with the deciding value decides, even after another has failed. */
  private static Tree decided(boolean deciding, Stream<Supplier<Tree>> parts) {
    Cel.Failure failure = null;
    for (Supplier<Tree> part : parts.toList()) {
      try {
        if (Functions.truth(part.get()) == deciding) {
          return Tree.of(deciding);
        }
      } catch (Cel.Failure e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return Tree.of(!deciding);
  }

  private Cel unary() {
    boolean not = take("!");
    if (not || take("-")) {
      Cel operand = unary();
      return scope ->
          not
              ? Tree.of(!Functions.truth(operand.evaluate(scope)))
              : Functions.binary("-", Tree.of(0), operand.evaluate(scope));
    }
    Cel all = primary();
    boolean optional = false;
    while (List.of(".", ".?", "[", "[?").contains(String.valueOf(tokens.peek()))) {
      String step = next();
      String name = step.startsWith(".") ? next() : "";
      if (!name.isEmpty() && take("(")) {
        all =
            MACROS.contains(name)
                ? macro(name, all)
                : call(name, Lists.concat(List.of(all), until(")")));
        optional = name.equals("or");
      } else {
        optional |= step.endsWith("?");
        all =
            name.isEmpty()
                ? new Select(all, until("]").get(0), optional)
                : new Select(all, scope -> Tree.of(unescaped(name)), optional);
      }
    }
    return all;
  }

  private record Select(Cel holder, Cel key, boolean optional) implements Cel {
    @Override
    public Tree evaluate(Tree scope) {
      Tree from = holder.evaluate(scope);
      Tree step = key.evaluate(scope);
      Tree found = from.isList() ? from.get((int) step.number(-1)) : from.get(step.text());
      if (!found.isSet() && !optional) {
        throw new Failure("no such key: " + step.text());
      }
      return found.orElse(Tree.MISSING);
    }
  }

  private static String unescaped(String name) {
    return name.replace("__dash__", "-")
        .replace("__dot__", ".")
        .replace("__slash__", "/")
        .replace("__underscores__", "__")
        .replaceFirst("^__([a-z]+)__$", "$1");
  }

  private Cel primary() {
    String token = next();
    if (token.equals("(")) {
      Cel inner = expression();
      expect(")");
      return inner;
    }
    if (token.equals("[")) {
      List<Cel> items = until("]");
      return scope -> Tree.of(items.stream().map(each -> each.evaluate(scope)).toList());
    }
    if (token.matches("(?s)r?['\"].+|\\d{1,18}(\\.\\d+)?|true|false|null")) {
      Tree value = token.matches("(?s)r?['\"].+") ? Tree.of(text(token)) : Trees.parse(token);
      return scope -> value;
    }
    if (!token.matches("[A-Za-z_]\\w*")) {
      throw Functions.unknown("'" + token + "' at this place");
    }
    if (!take("(")) {
      return scope -> {
        if (!scope.has(token)) {
          throw Functions.unknown("the name " + token);
        }
        return scope.get(token).get(0);
      };
    }
    List<Cel> arguments = until(")");
    if (token.equals("has") && arguments.get(0) instanceof Select field) {
      return scope ->
          Tree.of(new Select(field.holder(), field.key(), true).evaluate(scope).exists());
    }
    return call(token, arguments);
  }

  private static String text(String token) {
    String inner = token.substring(token.startsWith("r") ? 2 : 1, token.length() - 1);
    return token.startsWith("r")
        ? inner
        : Pattern.compile("\\\\(.)")
            .matcher(inner)
            .replaceAll(
                escape -> {
                  int at = "\\'\"nrt".indexOf(escape.group(1));
                  if (at < 0) {
                    throw Functions.unknown("the escape " + escape.group());
                  }
                  return Matcher.quoteReplacement("\\'\"\n\r\t".substring(at, at + 1));
                });
  }

  private List<Cel> until(String end) {
    List<Cel> parts = new ArrayList<>();
    while (!take(end)) {
      parts.add(expression());
      if (!end.equals(tokens.peek())) {
        expect(",");
      }
    }
    return parts;
  }

  private static Cel call(String name, List<Cel> arguments) {
    return scope ->
        Functions.call(name, arguments.stream().map(each -> each.evaluate(scope)).toList());
  }

  private Cel macro(String name, Cel holder) {
    String variable = next();
    expect(",");
    Cel body = expression();
    expect(")");
    return scope -> {
      Tree range = holder.evaluate(scope);
      List<Tree> items = range.isMap() ? Tree.of(range.keys()).items() : range.items();
      UnaryOperator<Tree> of = item -> body.evaluate(scope.with(variable, Tree.list(item)));
      return switch (name) {
        case "all", "exists" ->
            decided(name.equals("exists"), items.stream().map(item -> () -> of.apply(item)));
        case "exists_one" -> Tree.of(items.stream().map(of).filter(Functions::truth).count() == 1);
        case "map" -> Tree.of(items.stream().map(of).toList());
        default -> Tree.of(items.stream().filter(item -> Functions.truth(of.apply(item))).toList());
      };
    };
  }
}
