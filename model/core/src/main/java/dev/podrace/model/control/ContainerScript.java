package dev.podrace.model.control;

import dev.podrace.model.pod.ProbeType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an in-memory container does from its start, such as {@code run 2s; exit 7}.
 *
 * @param attempts the steps of the first instance, of the second, and so on; the last are repeated
 */
public record ContainerScript(List<List<Step>> attempts) {
  private static final Pattern RUN = Pattern.compile("run (\\d{1,9}(?:\\.\\d{1,3})?) ?(ms|s|m|h)");
  private static final Pattern EXIT = Pattern.compile("exit (\\d{1,3})");
  private static final Pattern PROBE = Pattern.compile("(fail|pass) (startup|readiness|liveness)");
  private static final int HIGHEST_EXIT_CODE = 255;

  /** One thing that a container does. */
  public sealed interface Step {}

  /** It runs for this long before the next step. */
  public record Run(Duration time) implements Step {}

  /** It exits. */
  public record Exit(int code) implements Step {}

  /** From now on, one of its probes passes or fails. */
  public record AnswerProbe(ProbeType type, boolean passes) implements Step {}

  /** From now on, only the end of a grace period stops it. */
  public record IgnoreStopSignal() implements Step {}

  /** Something goes wrong with it, or through it. */
  public enum Mishap implements Step {
    /** It is killed for memory. */
    OUT_OF_MEMORY("run out of memory"),
    /** It cannot be started, and counts as exited with 128. */
    START_ERROR("fail to start"),
    /** It cannot be created, for want of a Secret. */
    CONFIG_ERROR("lack a secret"),
    /** Its pod is evicted for node pressure. */
    NODE_PRESSURE("exhaust the node"),
    /** Its pod is evicted for its own storage. */
    STORAGE_LIMIT("exceed the storage limit");

    private final String words;

    Mishap(String words) {
      this.words = words;
    }
  }

  /** Refuses a script with no attempt. */
  public ContainerScript {
    attempts = attempts.stream().map(List::copyOf).toList();
    if (attempts.isEmpty()) {
      throw new IllegalArgumentException("a script needs at least one attempt");
    }
  }

  /**
   * Reads a script. Semicolons, commas or line ends part the steps, and {@code |} the attempts.
   *
   * @throws IllegalArgumentException naming the step that is not understood
   */
  public static ContainerScript parse(String text) {
    return new ContainerScript(
        Arrays.stream(text.split("\\|", -1)).map(ContainerScript::steps).toList());
  }

  /** Returns the steps of the instance that has this restart count. */
  public List<Step> stepsOf(int attempt) {
    return attempts.get(Math.min(attempt, attempts.size() - 1));
  }

  private static List<Step> steps(String text) {
    List<Step> steps =
        Arrays.stream(text.split("[;,\\n]", -1))
            .map(String::strip)
            .filter(step -> !step.isEmpty())
            .map(ContainerScript::step)
            .toList();
    if (steps.stream().limit(Math.max(0, steps.size() - 1)).anyMatch(Exit.class::isInstance)) {
      throw new IllegalArgumentException(
          "no step can follow an exit; begin the next attempt with |");
    }
    if (steps.size() > 1
        && (steps.contains(Mishap.START_ERROR) || steps.contains(Mishap.CONFIG_ERROR))) {
      throw new IllegalArgumentException(
          "a container that does not start takes no other step; begin the next attempt with |");
    }
    return steps;
  }

  private static Step step(String text) {
    String words = text.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    Matcher run = RUN.matcher(words);
    if (run.matches()) {
      long unit =
          switch (run.group(2)) {
            case "ms" -> 1;
            case "s" -> 1_000;
            case "m" -> 60_000;
            default -> 3_600_000;
          };
      return new Run(Duration.ofMillis(Math.round(Double.parseDouble(run.group(1)) * unit)));
    }
    Matcher exit = EXIT.matcher(words);
    if (exit.matches() && Integer.parseInt(exit.group(1)) <= HIGHEST_EXIT_CODE) {
      return new Exit(Integer.parseInt(exit.group(1)));
    }
    Matcher probe = PROBE.matcher(words);
    if (probe.matches()) {
      return new AnswerProbe(
          ProbeType.valueOf(probe.group(2).toUpperCase(Locale.ROOT)),
          probe.group(1).equals("pass"));
    }
    for (Mishap mishap : Mishap.values()) {
      if (words.equals(mishap.words)) {
        return mishap;
      }
    }
    if (words.equals("ignore sigterm")) {
      return new IgnoreStopSignal();
    }
    throw new IllegalArgumentException(
        "unknown step '"
            + text
            + "'; the steps are like: run 2s, exit 7 (up to 255), fail readiness, pass startup,"
            + " ignore SIGTERM, run out of memory, fail to start, lack a secret, exhaust the node, exceed the storage limit");
  }
}
