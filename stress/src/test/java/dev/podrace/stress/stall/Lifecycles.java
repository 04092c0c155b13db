package dev.podrace.stress.stall;

import dev.podrace.model.Kubelet;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.worker.PodWorkers;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;

/**
 * One trial on a kubelet with its real threads: a thread of one pod is stopped, and then a pod that
 * was running and a new one go through the rest of their lives. The {@link Weaver} loads this
 * class, so it is known to the test only by a type of the JDK.
 */
public final class Lifecycles implements BiFunction<String, Set<String>, Optional<String>> {
  /** It ends only a test that is failing. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final int SPEED_UP = 200;
  private static final long POLL_NANOS = 500_000;
  private static final int POLLS_BETWEEN_DUMPS = 200;

  /** Hands over the kubelet's workers, of which a pod's is the last thing to go. */
  private static final class Workers implements Overrides {
    private volatile PodWorkers workers;

    @Override
    public <T> T hand(Class<T> type, T shipped) {
      if (shipped instanceof PodWorkers handed) {
        workers = handed;
      }
      return shipped;
    }
  }

  /** Returns the point at which the stopped thread blocked another, if it did. */
  @Override
  public Optional<String> apply(String concurrency, Set<String> tried) {
    Workers spy = new Workers();
    try (Kubelet kubelet =
        Kubelet.builder()
            .concurrency(Concurrency.valueOf(concurrency))
            .speedUp(SPEED_UP)
            .overrides(() -> spy)
            .start()) {
      User user = new User(kubelet, spy.workers);
      Pod running = user.start("running");
      Stall stall = Stall.arm(tried, () -> Thread.holdsLock(kubelet.workloads()));
      CompletableFuture<Void> victim =
          inThread(Stall.VICTIM, () -> user.end(user.start(Stall.VICTIM)));
      CompletableFuture<Void> others = CompletableFuture.completedFuture(null);
      try {
        await(
            "the victim",
            PATIENCE,
            () -> stall.where().isPresent() || (victim.isDone() && stall.disarm()));
        if (stall.where().isEmpty()) {
          return Optional.empty();
        }
        others = inThread("others", () -> user.end(user.start("new"), running));
        return blocks(stall, others) ? stall.where() : Optional.empty();
      } finally {
        stall.release();
        victim.join();
        others.join();
      }
    }
  }

  private static boolean blocks(Stall stall, Future<?> others) {
    AtomicInteger polls = new AtomicInteger();
    await(
        "the other pods, with a thread stopped at " + stall.where().orElseThrow(),
        PATIENCE,
        () ->
            others.isDone()
                || (polls.incrementAndGet() % POLLS_BETWEEN_DUMPS == 0 && stall.blocksAnother()));
    return !others.isDone();
  }

  private static CompletableFuture<Void> inThread(String name, Runnable work) {
    return CompletableFuture.runAsync(
        () -> {
          Stall.enter(name);
          work.run();
        },
        task -> new Thread(task, name).start());
  }

  private static void await(String what, Duration patience, BooleanSupplier done) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > patience.toNanos()) {
        throw new AssertionError("gave up waiting for " + what);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** A user waits longer than the trial, so that it is the trial that names the point. */
  private record User(Kubelet kubelet, PodWorkers workers) {
    Pod start(String name) {
      Container app = Container.of("app", "image").withProbe(ProbeType.READINESS, Probe.DEFAULT);
      Pod pod = kubelet.api().createPod(PodManifest.of(name, PodSpec.of(app)));
      await(
          name + " to be Ready",
          PATIENCE.multipliedBy(2),
          () -> kubelet.api().getPod(pod.name()).orElseThrow().status().isReady());
      return pod;
    }

    void end(Pod... pods) {
      for (Pod pod : pods) {
        kubelet.api().deletePod(pod.name(), pod.uid(), pod.spec().terminationGracePeriod());
      }
      for (Pod pod : pods) {
        await(
            pod.name() + " to go",
            PATIENCE.multipliedBy(2),
            () ->
                kubelet.api().getPod(pod.name()).isEmpty()
                    && workers.configOf(pod.uid()).isEmpty());
      }
    }
  }
}
