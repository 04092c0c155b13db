package dev.podrace.junit.internal.sdk;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs all of the SDK's tasks on the calling thread, those of a workflow one after the other. */
final class SameThread extends AbstractExecutorService {
  /**
   * A workflow notes a task after it has submitted it, and would wait for ever for one that is over
   * by then.
   */
  @SuppressWarnings("serial") // It is never serialized.
  private static final class Unfinished extends HashMap<Object, Future<?>> {
    @Override
    public @Nullable Future<?> put(Object node, Future<?> task) {
      return task.isDone() ? null : super.put(node, task);
    }
  }

  private final Deque<FutureTask<?>> tasks = new ArrayDeque<>();
  private final Consumer<Runnable> around;

  /** Each task of a workflow is run by {@code around}. */
  SameThread(Consumer<Runnable> around) {
    this.around = around;
  }

  @Override
  public Future<?> submit(Runnable task) {
    if (!task.getClass().getName().contains(".dependent.workflow.")) {
      return super.submit(task);
    }
    Object workflow = Internals.get(task, "workflowExecutor");
    if (!(Internals.get(workflow, "actualExecutions") instanceof Unfinished)) {
      Internals.set(workflow, "actualExecutions", new Unfinished());
    }
    FutureTask<?> future = new FutureTask<>(task, true);
    tasks.add(future);
    if (tasks.size() == 1) {
      for (; !tasks.isEmpty(); tasks.remove()) {
        around.accept(tasks.element());
      }
    }
    return future;
  }

  @Override
  public void execute(Runnable task) {
    task.run();
  }

  @Override
  public void shutdown() {}

  @Override
  public List<Runnable> shutdownNow() {
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return true;
  }
}
