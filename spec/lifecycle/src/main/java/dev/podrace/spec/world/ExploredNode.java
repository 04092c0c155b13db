package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.RestartGroup;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Wiring;
import dev.podrace.model.memory.ApiHost;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryApiServer.Contents;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.CacheEntry;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.prober.ProbeRun;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.model.shim.ShimRuntime;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodBackOff;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node's components and ports as shared objects: what rules read and disturbances call. */
public final class ExploredNode {
  public final Model model;
  public final Decorators decorators = new Decorators();

  /** All that a restart of the kubelet resets. */
  public final RestartGroup kubelet;

  /** Every pod that the node can come to hold, each version of a static pod included. */
  public final List<Pod> pods;

  public final List<Pod> laterPods;

  public final Resources capacity;

  public final Shared<PodWorkers, Map<PodUid, PodWorker>> workers;
  public final Shared<BackOffs, Map<PodUid, PodBackOff>> backOffs;
  public final Shared<PodCache, Map<PodUid, CacheEntry>> cache;
  public final Shared<StatusStore, Map<PodUid, StoredStatus>> statuses;
  public final Shared<ProbeResults, Map<PodUid, Map<ProbeKey, ProbeRun>>> probeResults;
  public final Shared<StaticPodSlots, Map<PodName, List<PodUid>>> slots;
  public final Shared<HealthTracker, Health> health;
  public final Shared<NetworkReadiness, Map<SandboxId, Boolean>> readiness;

  public final Shared<ApiHost, Contents> api;
  public final Shared<ManifestDirectory, Map<PodName, Pod>> manifests;
  public final Shared<ProcessHost, EngineState> engine;
  public final Shared<ImageHost, InMemoryImages.Contents> images;
  public final Shared<NetworkPlugin, Leases> network;
  public final Shared<VolumeHost, Map<PodUid, VolumeHost.Mount>> volumes;

  /** It keeps nothing: rules watch its calls. */
  public final Shared<EventRecorder, String> recorder;

  /** What others have removed from the runtime, for rules that must know what has run. */
  public final Shared<Register<Removed>, Removed> removed;

  /** Present if the pods' volumes go through the volume manager, and not {@link #volumes}. */
  public @Nullable StagedVolumes staged;

  final ExplorerDriver<KubeletParts> kubeletDriver;
  final ExplorerDriver<HostParts> hostDriver;

  /** The column of each actor in a counterexample. */
  public final Map<String, String> lanes = new HashMap<>();

  /** Words for the calls on objects that a scenario or substitute has added, by their names. */
  public final Map<String, Function<Step, String>> phrases = new HashMap<>();

  public final List<Function<State, String>> descriptions = new ArrayList<>();

  private final Map<String, Register<?>> offered = new HashMap<>();
  private @Nullable KubeletParts parts;

  public ExploredNode(
      Model model,
      Concurrency how,
      Contents inApi,
      Map<PodManifest, PodUid> reserved,
      Map<PodName, Pod> inFiles,
      List<Pod> pods,
      Resources capacity) {
    this.model = model;
    this.pods = List.copyOf(pods);
    this.laterPods = Lists.without(pods, pod -> !reserved.containsValue(pod.uid()));
    this.capacity = capacity;
    this.kubelet = model.restartGroup("kubelet");
    this.kubeletDriver = new ExplorerDriver<>(model, "kubelet");
    this.hostDriver = new ExplorerDriver<>(model, "machine");
    kubelet.add(kubeletDriver.timers());
    kubeletDriver.runStagesWith(decorators::run);
    removed = model.register("removed", Removed.NOTHING);

    workers = component("workers", PodWorkers.class, Map.of(), s -> PodWorkers.create(how, s));
    backOffs = component("back-offs", BackOffs.class, Map.of(), s -> BackOffs.create(how, s));
    cache = component("cache", PodCache.class, Map.of(), s -> PodCache.create(how, s));
    statuses = component("statuses", StatusStore.class, Map.of(), s -> StatusStore.create(how, s));
    probeResults =
        component("probe results", ProbeResults.class, Map.of(), s -> ProbeResults.create(how, s));
    slots = component("slots", StaticPodSlots.class, Map.of(), s -> StaticPodSlots.create(how, s));
    health =
        component(
            "health", HealthTracker.class, Health.STARTING, s -> HealthTracker.create(how, s));
    readiness =
        component(
            "readiness", NetworkReadiness.class, Map.of(), s -> NetworkReadiness.create(how, s));

    api =
        model.share(
            "api",
            ApiHost.class,
            inApi,
            contents -> restoreApi(contents, reserved),
            InMemoryApiServer::snapshot);
    manifests =
        model.share(
            "manifests",
            ManifestDirectory.class,
            inFiles,
            this::restoreManifests,
            InMemoryManifests::snapshot);
    engine =
        model.share(
            "engine",
            ProcessHost.class,
            EngineState.EMPTY,
            this::restoreEngine,
            InMemoryEngine::snapshot);
    images =
        model.share(
            "images",
            ImageHost.class,
            InMemoryImages.Contents.ALL_PRESENT,
            this::restoreImages,
            InMemoryImages::snapshot);
    volumes =
        model.share(
            "volumes", VolumeHost.class, Map.of(), this::restoreVolumes, InMemoryVolumes::snapshot);
    network =
        model.share(
            "network",
            NetworkPlugin.class,
            PoolNetworkPlugin.ALL_FREE,
            leases -> new PoolNetworkPlugin(AddressPool.create(how, leases)),
            PoolNetworkPlugin::snapshot);
    recorder =
        model.<EventRecorder, EventRecorder, String>share(
            "recorder", EventRecorder.class, "", none -> event -> {}, any -> "");
  }

  /** Adds a disturbance whose steps stand in this column of a counterexample. */
  public void disturbance(String lane, String name, Runnable action, Allowance... limits) {
    model.disturbance(name, action, limits);
    lanes.put(name, lane);
  }

  /** Adds a fair actor whose steps stand in this column of a counterexample. */
  public Actor actor(String lane, String name, Runnable pass) {
    lanes.put(name, lane);
    return model.actor(name, pass);
  }

  /** Puts the steps of an actor that the caller has added in this column of a counterexample. */
  public void inLane(String lane, Actor actor) {
    lanes.put(actor.name(), lane);
  }

  /** Adds a value that a restart of the kubelet resets. */
  public <S> Register<S> memory(String name, S initial) {
    return kubelet.add(model.register(name, initial)).proxy();
  }

  /**
   * Returns the value of this name, adding it if it is new, so that a scenario and its substitute
   * can share it.
   */
  @SuppressWarnings("unchecked") // Both give the same initial value, and so the same type.
  public <S> Register<S> offer(String name, S initial) {
    return (Register<S>)
        offered.computeIfAbsent(name, key -> model.register(name, initial).proxy());
  }

  /** Adds a line to the description of a state. */
  public void describe(Function<State, String> line) {
    descriptions.add(line);
  }

  /** Gives words to the calls on an added object. An empty phrase leaves the step untold. */
  public void narrate(String object, Function<Step, String> words) {
    phrases.put(object, words);
  }

  /** Says whether an actor is one of the kubelet's passes. */
  public boolean isKubelet(String actor) {
    return Cast.KUBELET_LANES.stream().anyMatch(lanes.getOrDefault(actor, "")::startsWith);
  }

  /** Returns the spec of one of {@link #pods}. */
  public PodSpec specOf(PodUid uid) {
    return pods.stream().filter(pod -> pod.uid().equals(uid)).findFirst().orElseThrow().spec();
  }

  /** Wakes one of the kubelet's passes, for a substitute that changes what they must see. */
  public void wake(Stage<KubeletParts> pass) {
    kubeletDriver.wake(pass);
  }

  /** Returns what the kubelet's passes are handed, for a substitute's own actors. */
  public KubeletParts parts() {
    return requireNonNull(parts);
  }

  /** Hands the passes their proxies, behind whatever decorators have been registered. */
  public void assemble() {
    ContainerRuntime shim =
        new ShimRuntime(
            decorators.apply(SandboxEngine.class, engine.proxy()),
            decorators.apply(NetworkPlugin.class, network.proxy()),
            decorators.apply(NetworkReadiness.class, readiness.proxy()));
    KubeletParts.Ports ports =
        new KubeletParts.Ports(
            decorators.apply(ApiServer.class, api.proxy()),
            decorators.apply(ManifestSource.class, manifests.proxy()),
            decorators.apply(ContainerRuntime.class, shim),
            decorators.apply(Images.class, images.proxy()),
            decorators.apply(Volumes.class, staged == null ? volumes.proxy() : staged.assemble()),
            decorators.apply(ProbeRunner.class, engine.proxy()),
            decorators.apply(EventRecorder.class, recorder.proxy()));
    @SuppressWarnings("unchecked") // A class literal cannot name Wakeups<KubeletParts>.
    Wakeups<KubeletParts> wakeups = decorators.apply(Wakeups.class, kubeletDriver);
    parts =
        new KubeletParts(
            decorators.apply(PodWorkers.class, workers.proxy()),
            decorators.apply(BackOffs.class, backOffs.proxy()),
            decorators.apply(PodCache.class, cache.proxy()),
            decorators.apply(StatusStore.class, statuses.proxy()),
            decorators.apply(ProbeResults.class, probeResults.proxy()),
            decorators.apply(StaticPodSlots.class, slots.proxy()),
            decorators.apply(HealthTracker.class, health.proxy()),
            ports,
            new KubeletParts.NodeInfo(KubeletParts.NodeInfo.DEFAULT.ip(), capacity),
            wakeups);
    kubeletDriver.hand(parts);
    hostDriver.hand(
        new HostParts(
            decorators.apply(ProcessHost.class, engine.proxy()),
            images.proxy(),
            volumes.proxy(),
            hostDriver));
    decorators.requireAllApplied();
  }

  private <I extends Component<S>, S> Shared<I, S> component(
      String name, Class<I> type, S initial, Function<S, I> restore) {
    return kubelet.add(model.share(name, type, initial, restore, I::snapshot));
  }

  private InMemoryApiServer restoreApi(Contents contents, Map<PodManifest, PodUid> reserved) {
    InMemoryApiServer server = new InMemoryApiServer(contents, reserved);
    server.onPodsChanged(Wiring.onPodsChanged(kubeletDriver));
    return server;
  }

  private InMemoryManifests restoreManifests(Map<PodName, Pod> files) {
    InMemoryManifests directory = new InMemoryManifests(files);
    directory.onPodsChanged(Wiring.onPodsChanged(kubeletDriver));
    return directory;
  }

  private InMemoryEngine restoreEngine(EngineState state) {
    InMemoryEngine restored = new InMemoryEngine(state, hostDriver);
    restored.onContainerStopped(Wiring.onContainerStopped(kubeletDriver));
    restored.onHookEnded(Wiring.onSettled(kubeletDriver));
    return restored;
  }

  private InMemoryImages restoreImages(InMemoryImages.Contents contents) {
    InMemoryImages restored = new InMemoryImages(contents, hostDriver);
    restored.onSettled(Wiring.onSettled(kubeletDriver));
    return restored;
  }

  private InMemoryVolumes restoreVolumes(Map<PodUid, VolumeHost.Mount> mounts) {
    InMemoryVolumes restored = new InMemoryVolumes(mounts, hostDriver);
    restored.onSettled(Wiring.onSettled(kubeletDriver));
    return restored;
  }
}
