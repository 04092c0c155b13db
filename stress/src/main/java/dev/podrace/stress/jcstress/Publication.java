package dev.podrace.stress.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * Whoever sees an update of a component sees all of it, and all that its writer did before. The
 * twin makes its plain write after the update, as a missing barrier would let it appear.
 */
@Outcome(id = ".*, not yet", expect = ACCEPTABLE, desc = "The reader looked before the update")
@Outcome(id = ".*, whole", expect = ACCEPTABLE, desc = "The reader looked after the update")
@Outcome(
    id = "broken, ahead of an earlier write",
    expect = ACCEPTABLE_INTERESTING,
    desc = "The twin is caught")
@Outcome(expect = FORBIDDEN, desc = "The update was half built, or ahead of an earlier write")
public abstract class Publication extends Sample {
  /** Plain on purpose: only the component orders it. */
  private boolean prepared;

  Publication() {}

  final void publish(Runnable update) {
    if (broken) {
      update.run();
      linger();
      prepared = true;
    } else {
      prepared = true;
      update.run();
    }
  }

  final <T> void read(LL_Result result, Supplier<T> look, T before, T after) {
    T seen = lookUntil(look, value -> !before.equals(value));
    if (before.equals(seen)) {
      report(result, "not yet");
    } else if (!prepared) {
      report(result, "ahead of an earlier write");
    } else {
      report(result, after.equals(seen) ? "whole" : "half built");
    }
  }
}
