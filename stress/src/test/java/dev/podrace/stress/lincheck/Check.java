package dev.podrace.stress.lincheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.verdict.Result.Verdict;
import dev.podrace.stress.verdict.Verdicts;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Options;
import org.jetbrains.lincheck.datastructures.StressOptions;

/** Has Lincheck show that a subject is linearizable with respect to a specification. */
public record Check<C>(
    Calls<C> calls, Supplier<Subject<C>> subject, Supplier<Subject<C>> specification) {
  /** How Lincheck chooses schedules. */
  public enum Mode {
    /** Searches the interleavings, those with the fewest switches first. */
    MODEL,
    /** The same, and fails if a thread ever has to wait for another. */
    MODEL_NON_BLOCKING,
    /** Runs real threads. */
    STRESS;

    /** Returns the model check that an implementation must pass. */
    public static Mode of(Concurrency kind) {
      return kind == Concurrency.LOCK_FREE ? MODEL_NON_BLOCKING : MODEL;
    }
  }

  private static final PrintStream LOG = openLog();

  /** Runs each scenario up to {@code budget} times, and stops at the first violation. */
  public Outcome run(Mode mode, List<Scenario> scenarios, int budget) {
    List<ExecutionScenario> executions = scenarios.stream().map(this::execution).toList();
    Options<?, ?> options = optionsFor(mode);
    options.iterations(0);
    options.invocationsPerIteration(budget);
    options.minimizeFailedScenario(false);
    options.verifier(Bridge.CountingVerifier.class);
    options.sequentialSpecification(Bridge.Specified.class);
    if (mode != Mode.STRESS) {
      rehearsals(scenarios).forEach(options::addCustomScenario);
    }
    executions.forEach(options::addCustomScenario);

    synchronized (Check.class) {
      Agent.attach();
      Bridge.open(subject, specification);
      String failure = failureOf(options);
      List<Integer> runs = Bridge.runsOf(executions);
      if (!failure.isEmpty()) {
        return new Outcome(Verdict.VIOLATED, runs, failure);
      }
      if (runs.isEmpty() || runs.contains(0)) {
        throw new IllegalStateException("Lincheck passed without running everything: " + runs);
      }
      return new Outcome(verdictOfPass(mode, runs, budget), runs, "");
    }
  }

  private static Options<?, ?> optionsFor(Mode mode) {
    if (mode == Mode.STRESS) {
      return new StressOptions();
    }
    ModelCheckingOptions options = new ModelCheckingOptions();
    Unshared.guarantees().forEach(options::addGuarantee);
    return options.checkObstructionFreedom(mode == Mode.MODEL_NON_BLOCKING);
  }

  private static Verdict verdictOfPass(Mode mode, List<Integer> runs, int budget) {
    if (mode == Mode.STRESS) {
      return Verdict.SAMPLED;
    }
    return runs.stream().allMatch(count -> count < budget) ? Verdict.EXHAUSTED : Verdict.BOUNDED;
  }

  /** Lincheck warns of every field of every record, so its own output goes to a file. */
  private static String failureOf(Options<?, ?> options) {
    PrintStream console = System.err;
    System.setErr(LOG);
    try {
      options.check(Bridge.Checked.class);
      return "";
    } catch (LincheckAssertionError e) {
      LOG.println(e.getMessage());
      return e.toString();
    } finally {
      System.setErr(console);
    }
  }

  /**
   * Set-up runs unobserved, for speed. But Lincheck instruments a class only when it sees an
   * instance made, so each set-up first runs observed, alone.
   */
  private List<ExecutionScenario> rehearsals(List<Scenario> scenarios) {
    return scenarios.stream()
        .map(Scenario::before)
        .filter(before -> !before.isEmpty())
        .distinct()
        .map(before -> execution(new Scenario(List.of(), List.of(before), List.of())))
        .toList();
  }

  private ExecutionScenario execution(Scenario scenario) {
    return new ExecutionScenario(
        actors("alone", scenario.before()),
        scenario.threads().stream().map(thread -> actors("call", thread)).toList(),
        actors("alone", scenario.after()),
        null);
  }

  private List<Actor> actors(String method, List<String> names) {
    try {
      Method call = Bridge.Checked.class.getMethod(method, Call.class);
      return names.stream().map(name -> new Actor(call, List.of(calls.named(name)))).toList();
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static PrintStream openLog() {
    try {
      return new PrintStream(
          Verdicts.OUTPUT
              .resolve("lincheck-" + System.getProperty("stress.fork", "1") + ".log")
              .toFile(),
          UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
