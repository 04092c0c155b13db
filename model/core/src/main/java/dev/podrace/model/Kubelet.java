package dev.podrace.model;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.Machine.Incarnation;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.control.Scripts;
import dev.podrace.model.control.Workloads;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.health.Health;
import dev.podrace.model.loop.EvictPods;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PodDetails;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's pod lifecycle, running on real threads. Every port that is not given is in memory.
 *
 * <pre>{@code
 * try (Kubelet kubelet = Kubelet.builder().concurrency(Concurrency.LOCK_FREE).start()) {
 *   kubelet.api().createPod(PodManifest.of("web", PodSpec.of(Container.of("app", "nginx"))));
 * }
 * }</pre>
 */
public final class Kubelet implements AutoCloseable {
  private final Machine machine;

  /** Written under this object's monitor; null once closed. */
  private volatile @Nullable Incarnation process;

  private Kubelet(Settings settings) {
    this.machine = new Machine(settings);
    this.process = machine.start();
  }

  /** Returns a builder in which everything has a default. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the API server, on which to create, read and delete pods. */
  public ApiServer api() {
    return machine.api();
  }

  /**
   * Returns the in-memory directory of static pod manifests. A pod keeps its name, with no node's
   * name added.
   *
   * @throws IllegalStateException if the builder was given another source
   */
  public ManifestDirectory manifests() {
    return machine.manifests();
  }

  /**
   * Returns the in-memory runtime's processes.
   *
   * @throws IllegalStateException if the builder was given another runtime
   */
  public Workloads workloads() {
    return machine.workloads();
  }

  /**
   * Returns the node's sensors, on which to cause an eviction, a refusal or a shutdown. The kubelet
   * reads them within 10 s, or at {@link #poll}.
   */
  public NodeStrains strains() {
    return machine.strains();
  }

  /** Ends a pod as admission does when a critical pod needs its room. */
  public void preempt(PodUid pod) {
    KubeletParts parts = parts();
    parts.workers().configOf(pod).ifPresent(worker -> parts.kill(worker.pod(), Kill.PREEMPTION));
  }

  /** Says whether the sync loop turns, and whether the runtime answers. */
  public Health health() {
    return running().parts.health().snapshot();
  }

  /** Has the kubelet read its sources, its runtime and its sensors now, in the background. */
  public void poll() {
    Wakeups<KubeletParts> wakeups = parts().wakeups();
    wakeups.wake(new Relist());
    wakeups.wake(new SyncLoop());
    wakeups.wake(new EvictPods());
  }

  /** Restarts the kubelet. It forgets all that it knew, and adopts the pods that still run. */
  public synchronized void restart() {
    running().close();
    process = machine.new Incarnation();
  }

  /** Stops the kubelet's threads and waits for them. It stops no container. */
  @Override
  public synchronized void close() {
    Incarnation last = process;
    process = null;
    if (last != null) {
      last.close();
      machine.close();
    }
  }

  KubeletParts parts() {
    return running().parts;
  }

  private Incarnation running() {
    Incarnation current = process;
    if (current == null) {
      throw new IllegalStateException("this kubelet is closed");
    }
    return current;
  }

  /** Chooses the components' implementation and the ports. It is not thread-safe. */
  public static final class Builder {
    private @Nullable Concurrency concurrency;
    private KubeletParts.NodeInfo node = KubeletParts.NodeInfo.DEFAULT;

    private int speedUp = 1;
    private @Nullable ManualClock clock;
    private Supplier<Overrides> overrides = () -> Overrides.NONE;
    private final Map<Class<?>, Object> ports = new HashMap<>();

    private Builder() {}

    /**
     * Chooses the implementation of every component and of the driver. By default all is lock-free
     * but the in-memory network plug-in's address pool, which is quicker with a lock.
     */
    public Builder concurrency(Concurrency implementation) {
      concurrency = requireNonNull(implementation, "concurrency");
      return this;
    }

    /** Sets what pods may request in all. The default is no limit. */
    public Builder capacity(Resources capacity) {
      node =
          new KubeletParts.NodeInfo(
              node.ip(), requireNonNull(capacity, "capacity"), node.details());
      return this;
    }

    /** Sets the address of pods on the host network. The default is 127.0.0.1. */
    public Builder nodeIp(String ip) {
      node = new KubeletParts.NodeInfo(requireNonNull(ip, "ip"), node.capacity(), node.details());
      return this;
    }

    /**
     * Sets who knows which pods this node cannot run, and when a pod started. By default every pod
     * can run here and takes no host port, and its active deadline counts from when the kubelet
     * first sees it.
     */
    public Builder podDetails(PodDetails details) {
      node =
          new KubeletParts.NodeInfo(node.ip(), node.capacity(), requireNonNull(details, "details"));
      return this;
    }

    /** Gives the in-memory runtime's containers scripts. By default none has one. */
    public Builder scripts(Scripts source) {
      return guarded(Scripts.class, source);
    }

    /** Makes every period, delay and back-off this many times shorter, for tests. */
    public Builder speedUp(int factor) {
      if (factor < 1) {
        throw new IllegalArgumentException("the speed-up must be at least 1, not " + factor);
      }
      speedUp = factor;
      return this;
    }

    /**
     * Replaces real time, for the kubelet and the in-memory ports, with a test's clock. It stands
     * still until it is advanced, and runs the passes one at a time.
     */
    public Builder clock(ManualClock manual) {
      clock = requireNonNull(manual, "clock");
      return this;
    }

    /** Replaces the in-memory API server. */
    public Builder apiServer(ApiServer port) {
      return guarded(ApiServer.class, port);
    }

    /** Replaces the in-memory directory of static pod manifests. */
    public Builder manifestSource(ManifestSource port) {
      return guarded(ManifestSource.class, port);
    }

    /** Replaces the in-memory runtime, and with it the means to probe its containers. */
    public Builder runtime(ContainerRuntime port, ProbeRunner probes) {
      return guarded(ContainerRuntime.class, port).guarded(ProbeRunner.class, probes);
    }

    /**
     * Replaces the in-memory runtime's network plug-in, whose addresses are from 10.88.0.0/16. No
     * other runtime calls it.
     */
    public Builder networkPlugin(NetworkPlugin port) {
      return guarded(NetworkPlugin.class, port);
    }

    /** Replaces the in-memory images, which are all present. */
    public Builder images(Images port) {
      return guarded(Images.class, port);
    }

    /** Replaces the in-memory volumes. */
    public Builder volumes(Volumes port) {
      return guarded(Volumes.class, port);
    }

    /**
     * Replaces the in-memory volumes with a volume manager that calls this driver. Pods then share
     * volumes by name: each is staged once, published in each pod, and uncertain after a failed
     * call or a restart.
     */
    public Builder volumeDriver(VolumeDriver port) {
      return guarded(VolumeDriver.class, port);
    }

    /** Sets who gets the events. By default they are dropped, and so is one on which it throws. */
    public Builder eventRecorder(EventRecorder port) {
      ports.put(EventRecorder.class, PortGuard.around(port));
      return this;
    }

    /**
     * Puts other code in place of the shipped, anew at each restart. It is for podrace's own test
     * kits.
     */
    public Builder overrides(Supplier<Overrides> source) {
      overrides = requireNonNull(source, "overrides");
      return this;
    }

    /** Starts a kubelet. Later changes to this builder do not affect it. */
    public Kubelet start() {
      return new Kubelet(new Settings(concurrency, node, speedUp, clock, ports, overrides));
    }

    private <T> Builder guarded(Class<T> type, T port) {
      ports.put(type, PortGuard.around(type, port));
      return this;
    }
  }
}
