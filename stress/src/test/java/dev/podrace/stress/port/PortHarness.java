package dev.podrace.stress.port;

import dev.podrace.stress.lincheck.Call;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Check;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.lincheck.Twin;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** All that the checks need to know of an in-memory port. Its twin has dropped the monitor. */
record PortHarness<P>(
    String name,
    Class<P> type,
    Supplier<P> fresh,
    Check<P> shipped,
    Check<P> twin,
    List<Scenario> pairs) {
  static <P, I extends P, S> PortHarness<P> of(
      String name,
      Class<P> type,
      Function<S, I> restore,
      Function<I, S> snapshot,
      S initial,
      Supplier<P> specification,
      Calls<P> calls,
      List<Scenario> pairs) {
    Supplier<Subject<P>> specified = () -> Subject.of(specification.get());
    Supplier<Subject<P>> twin =
        () -> {
          Subject<I> broken = new Twin<>(Twin.Flaw.DROPPED_LOCK, restore, snapshot, initial);
          return call -> broken.take(new Call<>(call.name(), call.action()::apply));
        };
    return new PortHarness<>(
        name,
        type,
        () -> restore.apply(initial),
        new Check<>(calls, () -> Subject.<P>of(restore.apply(initial)), specified),
        new Check<>(calls, twin, specified),
        pairs);
  }

  /** Follows each pair with these calls, since a lost write shows only to whoever looks. */
  static List<Scenario> each(List<Scenario> pairs, String... looks) {
    return pairs.stream().map(pair -> pair.then(looks)).toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
