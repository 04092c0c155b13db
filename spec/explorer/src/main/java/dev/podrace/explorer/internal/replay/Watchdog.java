package dev.podrace.explorer.internal.replay;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a model's code on a thread that can be given up. Nothing that is thrown gets out of a loop
 * that catches {@code Throwable}, so the only way to report one is from another thread.
 */
public final class Watchdog<T> {
  /** A thread that no caller waits for once the interpreter is stuck. */
  public static final class Expendable extends Thread {
    public Expendable(Runnable work, String name) {
      super(work, name);
      setDaemon(true);
    }
  }

  private static final long POLL_MILLIS = 100;

  private @Nullable T result;
  private @Nullable Throwable failure;

  private Watchdog() {}

  @SuppressWarnings("NullAway") // There is a result if there is no failure.
  public static <T> T run(Program program, Supplier<T> work) {
    if (isInitializingAClass()) {
      return work.get();
    }
    Watchdog<T> watchdog = new Watchdog<>();
    await(program.interpreter, new Expendable(() -> watchdog.attempt(work), "podrace-explorer"));
    rethrow(watchdog.failure);
    return watchdog.result;
  }

  public static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure != null) {
      throw new UndeclaredThrowableException(failure);
    }
  }

  private void attempt(Supplier<T> work) {
    try {
      result = work.get();
    } catch (Throwable e) {
      failure = e;
    }
  }

  /** An interrupt is left for the caller to see. */
  private static void await(Interpreter interpreter, Thread thread) {
    boolean interrupted = false;
    try {
      interpreter.requireNotStuck();
      thread.start();
      while (thread.isAlive()) {
        interpreter.requireNotStuck();
        try {
          thread.join(POLL_MILLIS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Another thread could not run that class's lambdas until the caller had returned. */
  private static boolean isInitializingAClass() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
  }
}
