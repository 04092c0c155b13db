package dev.podrace.bench.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.port.ManifestSource;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Measures nodes of one size. */
record Trial(int pods, Concurrency kind, Samples samples) {
  /** Less than the minute after which every pod is synced again. */
  private static final int IDLE_SECONDS = 20;

  private static final int SYNC_LOOP_SECONDS = 2;
  private static final int LONE_LIFECYCLES = 3;

  /** Takes all the pods through their lives on real threads. */
  void burst() {
    try (Kubelet kubelet = Fleet.nodeFor(pods, kind).start()) {
      long start = System.nanoTime();
      Fleet fleet = Fleet.create(kubelet, "pod-", pods).awaitReady();
      samples.add(Cost.START, millisSince(start));
      fleet.deleteLeaving(0);
      samples.add(Cost.LIFECYCLES, millisSince(start));
    }
  }

  /** Looks at a full node on real threads. */
  void full() throws InterruptedException {
    long empty = liveBytes();
    try (Kubelet kubelet = Fleet.nodeFor(pods + 1, kind).start()) {
      Fleet.create(kubelet, "pod-", pods).awaitReady();
      for (int i = 0; i < LONE_LIFECYCLES; i++) {
        long start = System.nanoTime();
        Fleet.create(kubelet, "lone-", 1).awaitReady().deleteLeaving(pods);
        samples.add(Cost.ONE_MORE, millisSince(start));
      }
      samples.add(Cost.HEAP, (liveBytes() - empty) / 1e3);
      List<Thread> threads = kubeletThreads();
      samples.add(Cost.THREADS, threads.size());
      double before = cpuMillis(threads);
      Thread.sleep(SYNC_LOOP_SECONDS * 1_000L);
      samples.add(Cost.IDLE, (cpuMillis(threads) - before) / SYNC_LOOP_SECONDS);
    }
  }

  /** Looks at a full node on a manual clock, which alone can tell when the kubelet is at rest. */
  void atRest() throws InterruptedException {
    ManualClock clock = new ManualClock();
    NoManifests manifests = new NoManifests(new AtomicBoolean());
    try (Kubelet kubelet =
        Fleet.nodeFor(pods, kind).clock(clock).manifestSource(manifests).start()) {
      Fleet.create(kubelet, "pod-", pods).awaitReady();
      clock.advance(Duration.ZERO);

      List<Double> nothing = new ArrayList<>();
      List<Double> relist = new ArrayList<>();
      List<Double> both = new ArrayList<>();
      for (int second = 0; second < IDLE_SECONDS; second++) {
        nothing.add(millisToAdvance(clock, Duration.ZERO));
        manifests.listed().set(false);
        double millis = millisToAdvance(clock, Duration.ofSeconds(1));
        (manifests.listed().get() ? both : relist).add(millis);
      }
      samples.add(Cost.IDLE_RELIST, Samples.median(relist) - Samples.median(nothing));
      samples.add(Cost.IDLE_SYNC_LOOP, Samples.median(both) - Samples.median(relist));

      long start = System.nanoTime();
      kubelet.restart();
      clock.advance(Duration.ZERO);
      samples.add(Cost.RESTART, millisSince(start));
    }
  }

  /** Shows in which seconds the sync loop ran, beside the relist that runs in each. */
  private record NoManifests(AtomicBoolean listed) implements ManifestSource {
    @Override
    public List<Pod> listPods() {
      listed.set(true);
      return List.of();
    }

    @Override
    public void onPodsChanged(Runnable listener) {}
  }

  static double millisSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e6;
  }

  private static double millisToAdvance(ManualClock clock, Duration time)
      throws InterruptedException {
    long start = System.nanoTime();
    clock.advance(time);
    return millisSince(start);
  }

  /** As the collection left it: a thread that runs on would add its whole allocation buffer. */
  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private static double cpuMillis(List<Thread> threads) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    return threads.stream().mapToLong(thread -> clock.getThreadCpuTime(thread.getId())).sum() / 1e6;
  }

  private static List<Thread> kubeletThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("podrace-"))
        .toList();
  }
}
