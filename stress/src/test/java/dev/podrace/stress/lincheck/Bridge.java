package dev.podrace.stress.lincheck;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.verifier.LinearizabilityVerifier;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;

/**
 * The classes that Lincheck creates by reflection. It hands their constructors nothing, so they
 * find the current check in static fields, and only one check can run at a time.
 */
public final class Bridge {
  private static volatile Supplier<? extends Subject<?>> subjects;
  private static volatile Supplier<? extends Subject<?>> specifications;
  private static final IdentityHashMap<ExecutionScenario, Integer> RUNS = new IdentityHashMap<>();

  private Bridge() {}

  static <C> void open(Supplier<Subject<C>> checked, Supplier<Subject<C>> specified) {
    subjects = checked;
    specifications = specified;
    RUNS.clear();
  }

  static List<Integer> runsOf(List<ExecutionScenario> scenarios) {
    return scenarios.stream().map(scenario -> RUNS.getOrDefault(scenario, 0)).toList();
  }

  @SuppressWarnings("unchecked") // A check has one C for its calls and its subjects.
  private static <C> Object take(Subject<C> subject, Call<?> call) {
    return subject.take((Call<C>) call);
  }

  /** The code under test. {@code alone} is for calls that are made while no other thread runs. */
  public static final class Checked {
    private final Subject<?> subject = subjects.get();

    public Object call(Call<?> call) {
      return take(subject, call);
    }

    public Object alone(Call<?> call) {
      return unobserved(call);
    }

    /** Guarantees apply only to methods that instrumented code calls, which no operation is. */
    private Object unobserved(Call<?> call) {
      return take(subject, call);
    }
  }

  /** What it must be equivalent to. */
  public static final class Specified {
    private final Subject<?> subject = specifications.get();

    public Object call(Call<?> call) {
      return take(subject, call);
    }

    public Object alone(Call<?> call) {
      return take(subject, call);
    }
  }

  /** Counts runs, since Lincheck does not say whether a search ended or used up its budget. */
  public static final class CountingVerifier implements Verifier {
    private final Verifier verifier;

    public CountingVerifier(Class<?> specification) {
      this.verifier = new LinearizabilityVerifier(specification);
    }

    @Override
    public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
      RUNS.merge(scenario, 1, Integer::sum);
      return verifier.verifyResults(scenario, results);
    }
  }
}
