package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.RestartGroup;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.api.Table;
import dev.podrace.model.assembly.Assembly;
import dev.podrace.model.assembly.Part;
import dev.podrace.model.assembly.Parts;
import dev.podrace.model.cell.Cells;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Periods;
import dev.podrace.model.loop.Timeouts;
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
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.network.Leases;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pleg.CacheEntry;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.prober.ProbeRun;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodBackOff;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's components and ports as shared objects: what rules read and disturbances call. */
public final class ExploredNode extends Assembly implements SubstitutedNode {
  public final Model model;
  public final Seams seams = new Seams();
  final Cast cast = new Cast(this);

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

  public final Shared<NodeStrains, NodeState> strains;

  /** It keeps nothing: rules watch its calls. */
  public final Shared<EventRecorder, String> recorder;

  /** What others have removed from the runtime, for rules that must know what has run. */
  public final Shared<Register<Removed>, Removed> removed;

  /** Present if the pods' volumes go through the volume manager, and not {@link #volumes}. */
  public @Nullable StagedVolumes staged;

  final ExplorerDriver<KubeletParts> kubeletDriver;
  final ExplorerDriver<HostParts> hostDriver;

  /** The column of each actor in a counterexample. */
  public final Map<String, String> lanes = new ConcurrentHashMap<>();

  /** Words for the calls on objects that a scenario or substitute has added, by their names. */
  public final Map<String, Function<Step, String>> phrases = new HashMap<>();

  public final List<Function<State, String>> descriptions = new ArrayList<>();

  /**
   * The names of the objects that stand for an outage, in which calls fail before they reach a
   * port.
   */
  public final Set<String> outages = new HashSet<>();

  /** Which faults can happen to a pod. */
  public Function<Pod, Exposure> exposure = pod -> Exposure.fullFor(pod.spec());

  /** The ephemeral containers that a user may add to any pod. */
  public List<Container> debuggers = List.of();

  /** The ids of the rules that a bound leaves unchecked. */
  public final Set<String> waivedRules = new HashSet<>();

  private final Part.Context context;
  private final Map<Part<?, ?>, Shared<?, ?>> shared = new LinkedHashMap<>();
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
    this.kubeletDriver = new ExplorerDriver<>(model, "kubelet", cast::actorFor);
    this.hostDriver = new ExplorerDriver<>(model, "machine", cast::actorFor);
    kubelet.add(kubeletDriver.timers());
    kubeletDriver.runStagesWith(seams::run);
    this.context = new Part.Context(how, hostDriver);
    removed = model.register("removed", Removed.NOTHING);

    workers = byKey(Parts.WORKERS);
    backOffs = byKey(Parts.BACK_OFFS);
    cache = byKey(Parts.CACHE);
    statuses = byKey(Parts.STATUSES);
    probeResults = byKey(Parts.PROBE_RESULTS);
    slots = byKey(Parts.SLOTS);
    health = share(Parts.HEALTH);
    readiness = byKey(Parts.READINESS);
    api =
        byKey(
            Parts.API,
            inApi.table().entries(),
            entries -> new InMemoryApiServer(new Table<>(entries), reserved),
            entries -> new Contents(new Table<>(entries)));
    manifests = share(Parts.MANIFESTS, inFiles, InMemoryManifests::new);
    engine =
        byKey(
            Parts.ENGINE,
            EngineState.EMPTY.pods(),
            each -> InMemoryEngine.inPlace(each, hostDriver),
            each -> new EngineState(each, 0));
    images = share(Parts.IMAGES);
    volumes =
        byKey(
            Parts.VOLUMES,
            Parts.VOLUMES.initial(),
            mounts -> InMemoryVolumes.inPlace(mounts, hostDriver),
            mounts -> mounts);
    network = share(Parts.NETWORK);
    strains = share(Parts.NODE);
    recorder =
        model.<EventRecorder, EventRecorder, String>share(
            "recorder", EventRecorder.class, "", none -> event -> {}, any -> "");
  }

  /** Adds a disturbance whose steps stand in this column of a counterexample. */
  public void disturbance(String lane, String name, Runnable action, Allowance... limits) {
    model.disturbance(name, action, limits);
    lanes.put(name, lane);
  }

  /**
   * Adds a fair actor whose steps stand in this column of a counterexample. The machine and the
   * control plane call the same objects as the kubelet, but not over its ports, so no fault strikes
   * them.
   */
  public Actor actor(String lane, String name, Runnable pass) {
    lanes.put(name, lane);
    Actor actor = model.actor(name, pass);
    return List.of(Cast.MACHINE, Cast.CONTROL_PLANE).contains(lane) ? actor.immune() : actor;
  }

  /** Lets such a pass run as soon as a worker has woken it, even if the worker is atomic. */
  public void pauseWorkersFor(Class<? extends Stage<KubeletParts>> passes) {
    kubeletDriver.pauseAfterWaking(passes);
  }

  /** Puts the steps of an actor that the caller has added in this column of a counterexample. */
  public void inLane(String lane, Actor actor) {
    lanes.put(actor.name(), lane);
  }

  @Override
  public Seams seams() {
    return seams;
  }

  @Override
  public <S> Register<S> memory(String name, S initial) {
    return kubelet.add(model.register(name, initial)).proxy();
  }

  @Override
  public <S> Function<PodUid, Register<S>> memoryOfPods(String name, S initial) {
    Map<PodUid, Register<S>> registers = new HashMap<>();
    pods.forEach(pod -> registers.put(pod.uid(), memory(name + " of " + pod.uid(), initial)));
    return uid -> requireNonNull(registers.get(uid));
  }

  @Override
  public Predicate<PodUid> laggingFact(String name, Predicate<PodSpec> which, Predicate<Pod> fact) {
    Map<PodUid, Register<Boolean>> copies = new HashMap<>();
    for (Pod pod : Lists.without(pods, each -> !which.test(each.spec()))) {
      Register<Boolean> copy = model.register(name + " of " + pod.uid(), false).proxy();
      copies.put(pod.uid(), copy);
      Runnable refresh =
          () ->
              api.proxy()
                  .getPod(pod.name())
                  .filter(now -> Facts.runtimeUid(now).equals(pod.uid()))
                  .ifPresent(now -> copy.set(fact.test(now)));
      model
          .actor(
              "refresh " + pod.uid(),
              () -> {
                try {
                  refresh.run();
                } catch (PortException e) { // The copy stays as it is.
                }
              })
          .periodic()
          .atomic();
    }
    return uid -> requireNonNull(copies.get(uid)).get();
  }

  @Override
  public boolean mayHave(Predicate<PodSpec> which) {
    return pods.stream().map(Pod::spec).anyMatch(which);
  }

  @Override
  public boolean mayHaveStaticPods() {
    return pods.stream().anyMatch(Pod::isStatic);
  }

  @Override
  public boolean mayRefusePods() {
    return mayRefuseAtWill || !capacity.equals(Resources.UNLIMITED);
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

  @Override
  public void narrate(String object, Function<Step, String> words) {
    phrases.put(object, words);
  }

  /** Says whether this is the name of an ephemeral container. */
  public boolean isDebugger(String container) {
    return debuggers.stream().anyMatch(each -> each.name().equals(container));
  }

  /** Says whether an actor is one of the kubelet's passes. */
  public boolean isKubelet(String actor) {
    return Cast.KUBELET_LANES.stream().anyMatch(lanes.getOrDefault(actor, "")::startsWith);
  }

  @Override
  public PodSpec specOf(PodUid uid) {
    return pods.stream()
        .filter(pod -> pod.uid().equals(uid))
        .findFirst()
        .map(Pod::spec)
        .map(spec -> debuggers.isEmpty() ? spec : spec.withEphemeralContainers(debuggers))
        .orElseThrow();
  }

  @Override
  public void wake(Stage<KubeletParts> pass) {
    kubeletDriver.wake(pass);
  }

  /**
   * Prepares for rules: they see the kubelet's {@link Waits}, and the end of a grace period becomes
   * optional, so that no progress may rest on it.
   */
  public void exposeToRules() {
    kubeletDriver.showWaitsTo(
        model
            .<Waits, Waits, String>share(Waits.NAME, Waits.class, "", none -> Waits.NONE, any -> "")
            .proxy());
    cast.makeOptional(Timeouts.GracePeriodEnd.class);
  }

  /** Whether a disturbance can make admission refuse a pod. */
  public boolean mayRefuseAtWill;

  /** Says whether a bound leaves such passes out. */
  public boolean leavesOut(Class<?> passes) {
    return kubeletDriver.leavesOut(passes);
  }

  /** Matches every call that the kubelet can make on something outside it. */
  public Predicate<Call> portCalls() {
    Predicate<Call> calls = staged == null ? any -> false : staged.driver.calls();
    for (Map.Entry<Part<?, ?>, Shared<?, ?>> each : shared.entrySet()) {
      for (Class<?> port : each.getKey().ports()) {
        calls =
            calls.or(
                each.getValue()
                    .calls(
                        Stream.of(port.getMethods()).map(Method::getName).toArray(String[]::new)));
      }
    }
    return calls;
  }

  /** Returns what the kubelet's passes are handed, for a substitute's own actors. */
  public KubeletParts parts() {
    return requireNonNull(parts);
  }

  /** Hands the passes their proxies, behind whatever has been replaced. */
  public void assemble() {
    Periods.passes()
        .keySet()
        .forEach(pass -> kubeletDriver.actorOf(pass).ifPresent(Actor::periodic));
    seams
        .periodicPasses()
        .keySet()
        .forEach(pass -> kubeletDriver.actorOf(pass).orElseThrow().periodic().atomic());
    parts =
        kubelet(
            new KubeletParts.NodeInfo(KubeletParts.NodeInfo.DEFAULT.ip(), capacity),
            recorder.proxy(),
            kubeletDriver);
    kubeletDriver.hand(parts);
    hostDriver.hand(host(hostDriver));
    seams.requireAllHanded();
  }

  @Override
  protected <I> I objectOf(Part<I, ?> part) {
    return part.type().cast(requireNonNull(shared.get(part), part.name()).proxy());
  }

  @Override
  protected <T> T hand(Class<T> type, T shipped) {
    return seams.hand(
        type, type == Volumes.class && staged != null ? type.cast(staged.assemble()) : shipped);
  }

  <I, S> Shared<I, S> share(Part<I, S> part) {
    return share(part, part.initial(), state -> part.restore().apply(context, state));
  }

  private <I, S> Shared<I, S> share(Part<I, S> part, S initial, Function<S, I> restore) {
    return enrol(
        part,
        model.share(
            part.name(),
            part.type(),
            initial,
            state -> listen(restore.apply(state), kubeletDriver),
            part.snapshot()));
  }

  /** Shares a component with a slot for each of its cells. */
  private <I, K extends Comparable<K>, V> Shared<I, Map<K, V>> byKey(Part<I, Map<K, V>> part) {
    return byKey(
        part,
        part.initial(),
        cells -> part.restore().apply(context, Cells.inPlace(cells)),
        cells -> cells);
  }

  private <I, K extends Comparable<K>, V, S> Shared<I, S> byKey(
      Part<I, S> part,
      Map<K, V> initial,
      Function<Map<K, V>, I> over,
      Function<Map<K, V>, S> view) {
    return enrol(
        part,
        model.shareByKey(
            part.name(),
            part.type(),
            initial,
            entries -> listen(over.apply(entries), kubeletDriver),
            view));
  }

  private <I, S> Shared<I, S> enrol(Part<I, S> part, Shared<I, S> object) {
    shared.put(part, object);
    return part.isComponent() ? kubelet.add(object) : object;
  }
}
