package dev.podrace.stress.stall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Effort;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * A thread that works for one pod is stopped at each point of each update in turn, and the other
 * pods still finish their lifecycles.
 *
 * <p>Each trial stops a thread at a point where none has been stopped yet. A point counts anew for
 * each operation or stage that leads to it, and the test ends when five trials in a row find no new
 * one. In the locking form, some point must block another thread. No thread is stopped inside the
 * JDK, inside an in-memory port's monitor, or in a pass that serves all pods.
 */
final class StalledThreadIT {
  /** Some points lie on paths that only some schedules take. */
  private static final int TRIALS_WITH_NO_NEW_POINT = 5;

  private final Set<String> tried = ConcurrentHashMap.newKeySet();

  @Test
  void inTheLockFreeFormNoOtherPodWaits() throws ReflectiveOperationException {
    assertThat(firstPointThatBlocks(Concurrency.LOCK_FREE)).isEmpty();
    System.out.println("A thread was stopped at " + tried.size() + " points.");
    for (String way :
        List.of(
            "LockFreeCells.compute.*CellStatusStore",
            "LockFreeCells.compute.*CellPodCache",
            "LockFreeCells.unlink",
            "Cell.update.*CellAddressPool",
            "LockFreeMailboxes.update.*PassScheduler.run",
            "LockFreeThreads.Pool.execute.*PassScheduler.wake.*Assembly",
            "PassScheduler.submit.*PassScheduler.wake.*EndOfStep",
            "LockFreeThreads.schedule")) {
      assertThat(tried).as("the points").anyMatch(Pattern.compile(way).asPredicate(), way);
    }
  }

  @Test
  void inTheLockingFormOneDoes() throws ReflectiveOperationException {
    assertThat(firstPointThatBlocks(Concurrency.LOCKING).orElseThrow()).contains("Locking");
  }

  private Optional<String> firstPointThatBlocks(Concurrency kind)
      throws ReflectiveOperationException {
    @SuppressWarnings("unchecked") // It is a Lifecycles, of another class loader.
    var trial =
        (BiFunction<String, Set<String>, Optional<String>>)
            new Weaver().loadClass(Lifecycles.class.getName()).getConstructor().newInstance();
    for (int dry = 0; dry < Effort.times(TRIALS_WITH_NO_NEW_POINT); ) {
      int before = tried.size();
      Optional<String> blocking = trial.apply(kind.name(), tried);
      if (blocking.isPresent()) {
        return blocking;
      }
      dry = tried.size() > before ? 0 : dry + 1;
    }
    return Optional.empty();
  }
}
