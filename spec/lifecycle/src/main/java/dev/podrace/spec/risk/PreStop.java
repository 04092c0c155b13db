package dev.podrace.spec.risk;

import dev.podrace.model.api.tree.Tree;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How long a preStop hook takes, as far as the manifest tells.
 *
 * @param sleep the least that it takes
 * @param exact whether it does nothing else that takes time
 * @param untilQuit the part before the hook itself tells the program to stop, if it does
 */
record PreStop(Duration sleep, boolean exact, Optional<PreStop> untilQuit) {
  static final Duration FOR_EVER = Duration.ofDays(365_000);

  private static final PreStop INSTANT = new PreStop(Duration.ZERO, true);
  private static final PreStop UNKNOWN = new PreStop(Duration.ZERO, false);
  private static final PreStop QUIT = new PreStop(Duration.ZERO, true, Optional.of(INSTANT));
  private static final Pattern STOPPING_SIGNAL =
      Pattern.compile("(?i)(SIG)?(TERM|INT|QUIT|KILL)|15|2|3|9");
  private static final Pattern SIGNAL_OPTION =
      Pattern.compile("(?:^| )(?:(?:-s|--signal)[ =](\\w+)|-([A-Z][A-Z\\d]+|\\d+))(?= |$)");
  private static final Pattern SHELL = Pattern.compile("(ba|a|da|z|k)?sh");
  private static final Pattern QUICK =
      Pattern.compile("true|:|echo|printf|date|touch|rm|set|sync|kill|pkill|killall|nginx");
  private static final Pattern TIME =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{0,9})?|\\.\\d{1,9})([smhd]?)");
  private static final Pattern VARIABLE = Pattern.compile("\\$[({]?(\\w+)[)}]?");

  /** After one of these, what runs depends on more than the order of the lines. */
  private static final Pattern BRANCH =
      Pattern.compile("^(if|while|until|for|case|function|exit|trap)\\b|^[({]|\\(\\)|<<");

  PreStop(Duration sleep, boolean exact) {
    this(sleep, exact, Optional.empty());
  }

  /** Returns the part of the hook during which the program still serves. */
  PreStop serving() {
    return untilQuit.orElse(this);
  }

  /** Reads the hook of a container as it was written. One that it lacks takes no time. */
  static PreStop of(Tree container) {
    Tree hook = container.at("lifecycle.preStop");
    if (hook.has("sleep")) {
      return new PreStop(seconds((double) hook.at("sleep.seconds").number()), true);
    }
    if (hook.has("exec")) {
      return command(hook.at("exec.command").texts(), container.get("env"));
    }
    return hook.has("httpGet") ? UNKNOWN : INSTANT;
  }

  private static PreStop command(List<String> words, Tree env) {
    if (words.isEmpty()) {
      return INSTANT;
    }
    String program = words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
    List<String> rest = words.subList(1, words.size());
    if (SHELL.matcher(program).matches()) {
      return rest.stream()
          .dropWhile(word -> !word.matches("-[a-z]*c[a-z]*"))
          .skip(1)
          .filter(word -> !word.equals("--"))
          .findFirst()
          .map(text -> script(text, env))
          .orElse(UNKNOWN);
    }
    if (program.matches("exec|env|busybox")) {
      return rest.isEmpty() || rest.get(0).matches(".*\\b(exec|env|busybox)")
          ? UNKNOWN
          : command(rest, env);
    }
    if (program.equals("sleep")) {
      return rest.stream().map(PreStop::time).reduce(INSTANT, PreStop::then);
    }
    if (stopsTheProgram(program, String.join(" ", rest))) {
      return QUIT;
    }
    return QUICK.matcher(program).matches() ? INSTANT : UNKNOWN;
  }

  private static boolean stopsTheProgram(String program, String arguments) {
    return switch (program) {
      case "kill", "pkill", "killall" -> {
        Matcher option = SIGNAL_OPTION.matcher(arguments);
        yield !option.find()
            || STOPPING_SIGNAL.matcher(option.group(option.group(1) == null ? 2 : 1)).matches();
      }
      case "nginx", "apachectl", "apache2ctl", "httpd" ->
          arguments.matches("(.* )?(quit|stop|graceful-stop)( .*)?");
      default -> false;
    };
  }

  private static PreStop script(String text, Tree env) {
    // Text in quotes is no command, but a quoted number or variable is still an argument.
    String bare =
        text.replaceAll("(?m)(^|\\s)#.*", "")
            .replaceAll("[\"']([\\w$.{}]*)[\"']", "$1")
            .replaceAll("\"[^\"]*\"|'[^']*'", "text")
            .replaceAll("(\\d|&)?>>?\\s*(&\\d|[^\\s;&|]+)|\\|\\|\\s*(true|:)", "");
    PreStop sum = INSTANT;
    for (String part : bare.split("[;\\n]|&&", -1)) {
      String statement = part.strip();
      if (BRANCH.matcher(statement).find()) {
        return statement.matches("exit( \\d+)?") ? sum : sum.then(UNKNOWN);
      }
      String expanded =
          VARIABLE
              .matcher(statement)
              .replaceAll(
                  name ->
                      Matcher.quoteReplacement(
                          env.find("name", name.group(1)).get("value").orElse("unknown").text()));
      sum =
          sum.then(
              statement.contains("|") || statement.contains("&")
                  ? UNKNOWN
                  : statement.isEmpty()
                      ? INSTANT
                      : command(List.of(expanded.split("\\s+", -1)), Tree.MISSING));
    }
    return sum;
  }

  private static PreStop time(String word) {
    Matcher time = TIME.matcher(word);
    if (!time.matches()) {
      return word.matches("inf(inity)?") ? new PreStop(FOR_EVER, true) : UNKNOWN;
    }
    int unit =
        switch (time.group(2)) {
          case "m" -> 60;
          case "h" -> 3600;
          case "d" -> 86_400;
          default -> 1;
        };
    return new PreStop(seconds(Double.parseDouble(time.group(1)) * unit), true);
  }

  private static Duration seconds(double count) {
    return Duration.ofMillis(
        Math.round(Math.max(0, Math.min(count * 1000, (double) FOR_EVER.toMillis()))));
  }

  private PreStop then(PreStop next) {
    Duration sum = sleep.plus(next.sleep);
    return new PreStop(
        sum.compareTo(FOR_EVER) > 0 ? FOR_EVER : sum,
        exact && next.exact,
        untilQuit.or(() -> next.untilQuit.map(this::then)));
  }

  /** Returns a time as a story tells it. */
  static String words(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }
}
