package dev.podrace.junit.internal.guard;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the user's code from another thread, to notice that it waits or never returns. It counts
 * looks and processor time, so that a slow machine or a debugger's breakpoint raises no alarm.
 */
final class Patrol {
  /** One call of the user's code. Each is equal only to itself. */
  static final class Run {
    final Thread thread = Thread.currentThread();
  }

  static final Duration ROUND = Duration.ofMillis(10);

  private static final long ROUNDS_OF_ONE_WAIT = Duration.ofSeconds(2).dividedBy(ROUND);
  private static final long ROUNDS_OF_ALL_WAITS = Duration.ofSeconds(4).dividedBy(ROUND);
  private static final Duration WORK = Duration.ofSeconds(5);
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private @Nullable Run last;
  private long workAtStart;
  private int waitsOfRun;
  private int waits;

  /** Takes one look, and says what is wrong, if anything. */
  @SuppressWarnings("deprecation") // Thread.threadId needs Java 19.
  Optional<String> lookAt(Run run) {
    long work = THREADS.getThreadCpuTime(run.thread.getId());
    if (!run.equals(last)) {
      last = run;
      workAtStart = work;
      waitsOfRun = 0;
    }
    if (work - workAtStart > WORK.toNanos()) {
      return Optional.of(
          "has not returned after "
              + WORK.toSeconds()
              + " s of work, as in a loop that polls without end");
    }
    List<StackTraceElement> stack = List.of(run.thread.getStackTrace());
    if (stack.isEmpty() || !isWait(stack.get(0)) || Guard.isIncidental(stack)) {
      return Optional.empty();
    }
    if (++waitsOfRun < ROUNDS_OF_ONE_WAIT && ++waits < ROUNDS_OF_ALL_WAITS) {
      return Optional.empty();
    }
    if (stack.stream().anyMatch(frame -> frame.getClassName().contains("kubernetes.client.dsl."))) {
      return Optional.of(HandOffs.CLIENT + ", and waits for it");
    }
    return Optional.of(
        (stack.get(0).getMethodName().startsWith("sleep") ? "sleeps" : "sleeps or waits")
            + ", as in a loop that polls");
  }

  private static boolean isWait(StackTraceElement top) {
    return top.isNativeMethod()
        && (top.getMethodName().matches("(sleep|park|wait).*")
            || top.getClassName().matches("(sun\\.nio\\.ch|java\\.net)\\.(?!.*File).*"));
  }
}
