package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A model that would give wrong verdicts gets an error that names the culprit. */
class UnfitModelTest {
  private record Holder(List<Integer> items) {}

  private static final class Anonymous {}

  private static final class Settable {
    private int value;

    @Override
    public boolean equals(Object other) {
      return other instanceof Settable that && value == that.value;
    }

    @Override
    public int hashCode() {
      return value;
    }
  }

  private final Fixture f = new Fixture(0);
  private final AtomicInteger hidden = new AtomicInteger();

  @Test
  void passWhoseLastCallVaries() {
    f.once("moody", () -> f.setX(hidden.incrementAndGet()));
    assertRefused("'moody'", "not deterministic");
  }

  @Test
  void passThatChangesAnEarlierCall() {
    f.once("moody", () -> f.setX(hidden.incrementAndGet() <= 2 ? f.x() : f.y()));
    assertRefused("'moody'", "y.get() in place of x.get()");
  }

  @Test
  void passThatStopsEarlierThanBefore() {
    f.once(
        "moody",
        () -> {
          if (hidden.incrementAndGet() <= 2) {
            f.setX(1);
          }
        });
    assertRefused("'moody'", "stopped where", "x.set(1)");
  }

  @Test
  void objectWithHiddenState() {
    Runnable counter =
        f.model
            .share(
                "counter",
                Runnable.class,
                0,
                state -> (Runnable) hidden::incrementAndGet,
                object -> hidden.get())
            .proxy();
    f.once("caller", counter);
    assertRefused("'counter'", "not deterministic", "counter.run()");
  }

  @Test
  void mutableState() {
    assertRefused(
        () -> f.model.register("list", new ArrayList<>()), "'list'", "ArrayList", "mutable");
    assertRefused(
        () -> f.model.register("deep", new Holder(new ArrayList<>())), "'deep'", "mutable");
    assertRefused(() -> f.model.register("bean", new Settable()), "'bean'", "'value' is not final");
  }

  @Test
  void stateThatComparesByIdentity() {
    assertRefused(() -> f.model.register("array", new int[0]), "'array'", "identity");
    assertRefused(
        () -> f.model.register("object", Optional.of(new Anonymous())),
        "'object'",
        "Anonymous",
        "identity");
  }

  @Test
  void viewWhoseBackingListChanges() {
    List<Integer> backing = new ArrayList<>();
    f.model.register("view", Collections.unmodifiableList(backing));
    f.once("vandal", () -> backing.add(1));
    assertRefused("'view'", "changed in place");
  }

  @Test
  void mutableArgument() {
    Register<List<Integer>> list = f.model.register("list", List.<Integer>of()).proxy();
    f.once("sloppy", () -> list.set(new ArrayList<>()));
    assertRefused("'sloppy'", "mutable");
  }

  @Test
  void stageThatComparesByIdentity() {
    f.model.<Object>actor("sloppy", "first", stage -> new Anonymous()).startsWoken();
    assertRefused("'sloppy'", "stage", "identity");
  }

  @Test
  void loopInsideAStage() {
    f.once(
        "spinner",
        () -> {
          while (f.x() == 0) {
            f.y();
          }
        });
    assertRefused("'spinner'", "may never end");
  }

  @Test
  void stagesThatMakeNoCall() {
    f.model.actor("spinner", 0, stage -> stage).startsWoken();
    assertRefused("'spinner'", "without a call");
  }

  @Test
  void atomicRunThatNeverEnds() {
    f.model.actor("spinner", 0, stage -> f.x()).periodic().atomic();
    assertRefused("'spinner'", "no other step");
  }

  @Test
  void atomicRunThatWaitsAfterAWrite() {
    f.once(
            "greedy",
            () -> {
              f.setX(1);
              f.gate.pass();
            })
        .atomic();
    assertRefused("'greedy'", "cannot wait");
  }

  @Test
  void callOutsideAPass() {
    assertRefused(f::x, "x.get()", "outside a pass");
  }

  @Test
  void callFromARule() {
    f.model.always("nosy", state -> f.x() == 0);
    assertRefused("x.get()", "outside a pass");
  }

  @Test
  void ruleThatThrows() {
    f.model.always("fragile", state -> 1 / state.get(f.x) == 1);
    assertRefused("'fragile'", "ArithmeticException");
  }

  @Test
  void mistakesInBuilding() {
    assertRefused(() -> f.model.register("x", 1), "already", "'x'");
    assertRefused(() -> f.x.calls("sett"), "'x'", "'sett'");
    assertRefused(() -> f.model.allowance(-1), "negative");
    new Search(f.model).run();
    assertRefused(() -> f.once("late", f::x), "once it has been searched");
  }

  private void assertRefused(String... words) {
    assertRefused(new Search(f.model)::run, words);
  }

  private static void assertRefused(Runnable action, String... words) {
    assertThatThrownBy(action::run)
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll(words);
  }
}
