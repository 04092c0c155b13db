package dev.podrace.stress.stall;

import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Stops the first thread that works for one pod and comes to a point where none has been stopped
 * yet. The {@link Weaver} puts the calls of its static methods into the shipped code.
 */
public final class Stall {
  /** The name of that pod. */
  public static final String VICTIM = "victim";

  private static final ThreadLocal<Boolean> FOR_VICTIM = ThreadLocal.withInitial(() -> false);
  private static volatile Stall armed;

  private final Set<String> tried;
  private final BooleanSupplier inPort;
  private final AtomicReference<Thread> stopped = new AtomicReference<>();
  private final Semaphore released = new Semaphore(0);
  private volatile String point;

  private Stall(Set<String> tried, BooleanSupplier inPort) {
    this.tried = tried;
    this.inPort = inPort;
  }

  /**
   * Begins to look for a point that is not among {@code tried}, and adds it there.
   *
   * @param inPort says whether the thread is inside an in-memory port, which stands for another
   *     process and has a lock
   */
  public static Stall arm(Set<String> tried, BooleanSupplier inPort) {
    Stall stall = new Stall(tried, inPort);
    armed = stall;
    return stall;
  }

  /** The thread begins a pass, or whatever else this names. */
  public static void enter(Object pass) {
    FOR_VICTIM.set(pass.toString().contains(VICTIM));
  }

  /** The thread has ended it. */
  public static void leave() {
    FOR_VICTIM.set(false);
  }

  /** The thread is about to touch shared state. */
  public static void point() {
    Stall stall = armed;
    if (stall == null
        || !FOR_VICTIM.get()
        || stall.stopped.get() != null
        || stall.inPort.getAsBoolean()) {
      return;
    }
    String here = StackWalker.getInstance().walk(Stall::nameOf);
    if (!stall.tried.contains(here) && stall.stopped.compareAndSet(null, Thread.currentThread())) {
      stall.tried.add(here);
      stall.point = here;
      stall.released.acquireUninterruptibly();
    }
  }

  /** Returns where a thread was stopped, if one was. */
  public Optional<String> where() {
    return Optional.ofNullable(point);
  }

  /** Stops no thread from now on, and says whether that came in time. */
  public boolean disarm() {
    return stopped.compareAndSet(null, Thread.currentThread());
  }

  /** Says whether another thread waits for a lock that the stopped one holds. */
  public boolean blocksAnother() {
    return Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 0))
        .anyMatch(thread -> thread.getLockOwnerId() == stopped.get().getId());
  }

  /** Lets the thread go on, and stops no other. */
  public void release() {
    armed = null;
    released.release();
  }

  /** A point is the way through the woven code, from the operation or stage that called it. */
  private static String nameOf(Stream<StackWalker.StackFrame> frames) {
    StringJoiner name = new StringJoiner(" < ");
    for (StackWalker.StackFrame frame : frames.skip(1).toList()) {
      String type = frame.getClassName();
      name.add(
          type.substring(type.lastIndexOf('.') + 1)
              + "."
              + frame.getMethodName()
              + ":"
              + frame.getLineNumber());
      if (!Weaver.weaves(type) && !type.startsWith("java.util.")) {
        break;
      }
    }
    return name.toString();
  }
}
