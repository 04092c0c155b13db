package dev.podrace.stress.component;

import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.lincheck.Twin;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * All that the checks need to know of one component.
 *
 * @param factory restores the shipped code from a state
 * @param specification its meaning on one thread, in the state {@code initial}. It uses the model's
 *     records as plain data, and none of the model's decisions.
 * @param calls must include one named {@code snapshot}
 * @param conflicts chosen races. The pairs among them are exhausted, and one must expose {@code
 *     flaw}
 */
record Harness<C extends Component<S>, S>(
    String name,
    Class<C> type,
    BiFunction<Concurrency, S, C> factory,
    S initial,
    Supplier<C> specification,
    Calls<C> calls,
    Twin.Flaw flaw,
    List<Scenario> conflicts) {
  Harness {
    // A lost write shows only to whoever looks afterwards.
    conflicts = conflicts.stream().map(conflict -> conflict.then("snapshot")).toList();
  }

  List<Scenario> pairs() {
    return conflicts.stream().filter(Scenario::isPair).toList();
  }

  List<Scenario> longerConflicts() {
    return conflicts.stream().filter(conflict -> !conflict.isPair()).toList();
  }

  Subject<C> shipped(Concurrency concurrency) {
    return Subject.of(factory.apply(concurrency, initial));
  }

  Subject<C> twin() {
    return new Twin<>(
        flaw, state -> factory.apply(Concurrency.LOCK_FREE, state), C::snapshot, initial);
  }

  Subject<C> specified() {
    return Subject.of(specification.get());
  }

  Check<C> check(Supplier<Subject<C>> subject) {
    return new Check<>(calls, subject, this::specified);
  }

  Check<C> check(Concurrency concurrency) {
    return check(() -> shipped(concurrency));
  }

  Check<C> checkOfTwin() {
    return check(this::twin);
  }

  @Override
  public String toString() {
    return name;
  }
}
