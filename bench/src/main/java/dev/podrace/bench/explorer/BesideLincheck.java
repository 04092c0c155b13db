package dev.podrace.bench.explorer;

import dev.podrace.bench.explorer.CombinationLock.AtomicDial;
import dev.podrace.bench.explorer.CombinationLock.Dial;
import dev.podrace.bench.explorer.CombinationLock.Reading;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.LinearizabilityVerifier;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;

/** Times the explorer and Lincheck's model checker on the same {@link CombinationLock}. */
public final class BesideLincheck {
  /** What Lincheck runs. */
  public static final class Checked {
    private final Dial dial = new AtomicDial(new Reading(0, 0));

    /** Takes one thread's steps. */
    public boolean run(int thread, int switches) {
      return CombinationLock.run(dial, thread, switches);
    }
  }

  /** What it must be equivalent to. */
  public static final class Specified {
    /** Never opens the lock. */
    public boolean run(int thread, int switches) {
      return false;
    }
  }

  /** Counts runs, which Lincheck does not report. */
  public static final class CountingVerifier implements Verifier {
    private static int runs;

    private final Verifier verifier;

    /** Is called by Lincheck. */
    public CountingVerifier(Class<?> specification) {
      this.verifier = new LinearizabilityVerifier(specification);
    }

    @Override
    public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
      runs++;
      return verifier.verifyResults(scenario, results);
    }
  }

  private BesideLincheck() {}

  /** Prints what each found, and how soon. */
  public static void main(String[] words) throws NoSuchMethodException {
    Arguments arguments = new Arguments("lincheck [SWITCHES] [--runs N]", words);
    int runs = arguments.option("--runs", 400_000, 1, Integer.MAX_VALUE);
    int switches = arguments.number("SWITCHES", 7, 1, 12);
    arguments.requireNoMore();
    Figures.print("a bug that needs %d preemptions", switches);

    long start = System.nanoTime();
    Result result = explore(switches);
    Figures.print(
        "  explorer: %s after %,d states, %.2f s",
        result.counterexample().isPresent() ? "found" : "missed",
        result.size().states(),
        secondsSince(start));

    start = System.nanoTime();
    boolean found = lincheckFinds(switches, runs);
    Figures.print(
        "  Lincheck: %s after %,d runs, %.2f s",
        found ? "found" : "missed", CountingVerifier.runs, secondsSince(start));
  }

  private static Result explore(int switches) {
    Model model = new Model(0);
    Dial dial =
        model
            .share("dial", Dial.class, new Reading(0, 0), AtomicDial::new, AtomicDial::read)
            .proxy();
    for (int i = 0; i < CombinationLock.THREADS; i++) {
      int thread = i;
      Runnable pass =
          () -> {
            if (CombinationLock.run(dial, thread, switches)) {
              throw new IllegalStateException("the lock is open");
            }
          };
      model.actor("thread " + thread, pass).startsWoken();
    }
    return new Search(model).run();
  }

  private static boolean lincheckFinds(int switches, int runs) throws NoSuchMethodException {
    Method run = Checked.class.getMethod("run", int.class, int.class);
    List<List<Actor>> threads =
        IntStream.range(0, CombinationLock.THREADS)
            .mapToObj(thread -> List.of(new Actor(run, List.of(thread, switches))))
            .toList();
    try {
      new ModelCheckingOptions()
          .iterations(0)
          .invocationsPerIteration(runs)
          .minimizeFailedScenario(false)
          .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(), null))
          .sequentialSpecification(Specified.class)
          .verifier(CountingVerifier.class)
          .check(Checked.class);
      return false;
    } catch (LincheckAssertionError e) {
      // Hangs and Lincheck's own crashes have the same class.
      if (!String.valueOf(e.getMessage()).contains("Invalid execution results")) {
        throw e;
      }
      return true;
    }
  }

  private static double secondsSince(long start) {
    return Figures.seconds(Duration.ofNanos(System.nanoTime() - start));
  }
}
