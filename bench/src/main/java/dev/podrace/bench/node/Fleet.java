package dev.podrace.bench.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Pods of one container on a kubelet, which are created and deleted all at once. */
final class Fleet {
  private static final Resources REQUESTS = new Resources(10, 1 << 20);
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final long POLL_NANOS = 200_000;

  private final Kubelet kubelet;
  private final ApiServer api;
  private final List<PodName> names;

  private Fleet(Kubelet kubelet, List<PodName> names) {
    this.kubelet = kubelet;
    this.api = kubelet.api();
    this.names = names;
  }

  /** Describes a node with room for just so many pods, so that admission has to count. */
  static Kubelet.Builder nodeFor(int pods, Concurrency kind) {
    return Kubelet.builder()
        .concurrency(kind)
        .capacity(new Resources(REQUESTS.milliCpu() * pods, REQUESTS.memoryBytes() * pods));
  }

  static Fleet create(Kubelet kubelet, String prefix, int pods) {
    List<PodName> names = IntStream.range(0, pods).mapToObj(i -> PodName.of(prefix + i)).toList();
    for (PodName name : names) {
      PodSpec spec = PodSpec.of(Container.of("app", "nginx").withRequests(REQUESTS));
      kubelet.api().createPod(PodManifest.of(name, spec));
    }
    return new Fleet(kubelet, names);
  }

  Fleet awaitReady() {
    for (PodName name : names) {
      await(name + " to be Ready", () -> api.getPod(name).orElseThrow().status().isReady());
    }
    return this;
  }

  /** Deletes the pods, and waits until the API server has none and the runtime only the others. */
  void deleteLeaving(int others) {
    for (PodName name : names) {
      Pod pod = api.getPod(name).orElseThrow();
      api.deletePod(name, pod.uid(), pod.spec().terminationGracePeriod());
    }
    for (PodName name : names) {
      await(name + " to go", () -> api.getPod(name).isEmpty());
    }
    InMemoryEngine engine = (InMemoryEngine) kubelet.workloads();
    await("the sandboxes to go", () -> engine.snapshot().pods().size() == others);
  }

  private static void await(String what, BooleanSupplier done) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException("gave up waiting for " + what);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }
}
