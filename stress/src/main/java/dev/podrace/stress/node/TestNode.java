package dev.podrace.stress.node;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.shim.ShimRuntime;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorkers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The objects that the kubelet's passes are handed. */
public final class TestNode {
  /** Where the objects come from: the shipped classes, a twin, or the explorer's proxies. */
  public interface Source {
    /** Returns a new object for the part. */
    <I, S> I objectOf(Part<I, S> part);

    /** Returns a source whose object of this type has been through {@code change}. */
    default <T> Source changing(Class<T> type, UnaryOperator<T> change) {
      Source inner = this;
      return new Source() {
        @Override
        public <I, S> I objectOf(Part<I, S> part) {
          I object = inner.objectOf(part);
          return part.type() == type ? part.type().cast(change.apply(type.cast(object))) : object;
        }
      };
    }
  }

  public final PodWorkers workers;
  public final BackOffs backOffs;
  public final PodCache cache;
  public final StatusStore statuses;
  public final ProbeResults probeResults;
  public final StaticPodSlots slots;
  public final HealthTracker health;
  public final NetworkReadiness readiness;
  public final ApiServer api;
  public final ManifestSource manifests;
  public final ProcessHost engine;
  public final Images images;
  public final VolumeHost volumes;
  public final NetworkPlugin plugin;
  public final ContainerRuntime runtime;

  private final Map<Class<?>, Object> objects = new HashMap<>();
  private final Map<String, Supplier<Object>> snapshots = new TreeMap<>();

  /** Takes one object of each part from the source. */
  public TestNode(Source source) {
    workers = take(source, Part.component(PodWorkers.class, Map.of(), PodWorkers::create));
    backOffs = take(source, Part.component(BackOffs.class, Map.of(), BackOffs::create));
    cache = take(source, Part.component(PodCache.class, Map.of(), PodCache::create));
    statuses = take(source, Part.component(StatusStore.class, Map.of(), StatusStore::create));
    probeResults = take(source, Part.component(ProbeResults.class, Map.of(), ProbeResults::create));
    slots = take(source, Part.component(StaticPodSlots.class, Map.of(), StaticPodSlots::create));
    health =
        take(source, Part.component(HealthTracker.class, Health.STARTING, HealthTracker::create));
    readiness =
        take(source, Part.component(NetworkReadiness.class, Map.of(), NetworkReadiness::create));
    api = take(source, PortParts.API);
    manifests = take(source, PortParts.MANIFESTS);
    engine = take(source, PortParts.ENGINE);
    images = take(source, PortParts.IMAGES);
    volumes = take(source, PortParts.VOLUMES);
    plugin = take(source, PortParts.PLUGIN);
    runtime = new ShimRuntime(engine, plugin, readiness);
  }

  /** Runs a pass to its end on this thread, and returns its wake-ups, timers and events. */
  public List<Object> run(Stage<KubeletParts> pass) {
    Signals signals = new Signals();
    KubeletParts parts =
        new KubeletParts(
            workers,
            backOffs,
            cache,
            statuses,
            probeResults,
            slots,
            health,
            new KubeletParts.Ports(api, manifests, runtime, images, volumes, engine, signals),
            KubeletParts.NodeInfo.DEFAULT,
            signals);
    Stage<KubeletParts> stage = pass;
    while (!(stage instanceof Stage.Done)) {
      stage = stage.run(parts);
    }
    return signals.given();
  }

  /** Returns this node's object of a part. */
  public <I> I get(Part<I, ?> part) {
    return part.type().cast(requireNonNull(objects.get(part.type())));
  }

  /** Reads out every part. No other thread may be running. */
  public NodeState snapshot() {
    Map<String, Object> states = new TreeMap<>();
    snapshots.forEach((name, snapshot) -> states.put(name, snapshot.get()));
    return new NodeState(states);
  }

  private <I, S> I take(Source source, Part<I, S> part) {
    I object = source.objectOf(part);
    objects.put(part.type(), object);
    snapshots.put(part.name(), () -> part.snapshot().apply(object));
    return object;
  }
}
