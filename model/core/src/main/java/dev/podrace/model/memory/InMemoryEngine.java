package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.collection.SwappedMap;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.EngineState.PodObjects;
import dev.podrace.model.memory.EngineState.Sandbox;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerInfo.State;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A container engine whose processes are records. */
public sealed class InMemoryEngine implements ProcessHost permits ScriptedEngine {
  private static final int KILLED = 137;
  private static final int NOT_STARTED = 128;
  private static final int CUT_OFF = 255;

  private final Wakeups<HostParts> host;

  /** Each operation shows in one write of a pod's entry, since readers take no lock. */
  private final Map<PodUid, PodObjects> pods;

  /** The pods as they are at each look-up. */
  private final EngineState state;

  private final boolean forgetsPods;
  private int serialFloor;
  private volatile Runnable listener = () -> {};
  private volatile Consumer<PodUid> hookListener = pod -> {};

  /** Creates an engine in this state. */
  public InMemoryEngine(EngineState state, Wakeups<HostParts> host) {
    this(new SwappedMap<>(state.pods()), true, host);
    this.serialFloor = state.serialFloor();
  }

  /**
   * Creates an engine that keeps all its state in this map. No id then depends on another pod, at
   * the price of an entry for each pod that is gone.
   */
  public static InMemoryEngine inPlace(Map<PodUid, PodObjects> pods, Wakeups<HostParts> host) {
    return new InMemoryEngine(pods, false, host);
  }

  private InMemoryEngine(
      Map<PodUid, PodObjects> pods, boolean forgetsPods, Wakeups<HostParts> host) {
    this.pods = pods;
    this.state = new EngineState(pods, 0);
    this.forgetsPods = forgetsPods;
    this.host = host;
  }

  /** Returns the state. */
  public synchronized EngineState snapshot() {
    return new EngineState(SwappedMap.frozen(pods), serialFloor);
  }

  @Override
  public synchronized SandboxId createSandbox(Pod pod, int attempt) {
    PodObjects now = state.of(pod.uid());
    int serial = (pods.containsKey(pod.uid()) ? now.serial() : serialFloor) + 1;
    SandboxId id = new SandboxId(pod.uid(), pod.uid() + "/sandbox-" + serial);
    PodSpec spec = pod.spec();
    Sandbox sandbox =
        new Sandbox(
            new SandboxInfo(id, pod.name(), pod.source(), spec.requests(), attempt, false),
            spec.hostNetwork(),
            spec.initContainers().stream()
                .filter(spec::isOrdinaryInit)
                .map(Container::name)
                .toList(),
            PersistentMap.empty());
    store(
        pod.uid(), new PodObjects(Lists.plus(now.sandboxes(), sandbox), now.containers(), serial));
    return id;
  }

  @Override
  public synchronized void startSandbox(SandboxId sandbox) {
    replace(state.sandbox(sandbox).orElseThrow(() -> notFound(sandbox)).running(true));
  }

  @Override
  public synchronized void stopSandbox(SandboxId sandbox) {
    PodObjects stopped =
        state
            .of(sandbox.pod())
            .withSandboxes(
                all ->
                    Lists.replace(
                        all,
                        each -> each.info().id().equals(sandbox),
                        each -> each.running(false)));
    exit(stopped, sandbox.pod(), each -> each.info().sandbox().equals(sandbox), KILLED);
  }

  @Override
  public synchronized void removeSandbox(SandboxId sandbox) {
    store(
        sandbox.pod(),
        state
            .of(sandbox.pod())
            .withContainers(
                all -> Lists.without(all, each -> each.info().sandbox().equals(sandbox)))
            .withSandboxes(all -> Lists.without(all, each -> each.info().id().equals(sandbox))));
  }

  @Override
  public List<SandboxInfo> listSandboxes(Optional<PodUid> pod) {
    return pod
        .map(uid -> state.of(uid).sandboxes())
        .orElseGet(() -> atOneInstant().sandboxes())
        .stream()
        .map(Sandbox::info)
        .toList();
  }

  @Override
  public Optional<SandboxStatus> inspectSandbox(SandboxId sandbox) {
    return state
        .sandbox(sandbox)
        .map(found -> new SandboxStatus(found.info(), found.hostNetwork(), Optional.empty()));
  }

  @Override
  public String networkNamespace(SandboxId sandbox) {
    return "/run/netns/" + running(sandbox).info().id();
  }

  @Override
  public synchronized ContainerId createContainer(
      SandboxId sandbox, Container container, int attempt) {
    Sandbox home = running(sandbox);
    String name = container.name();
    int serial = home.created().getOrDefault(name, 0) + 1;
    ContainerId id = new ContainerId(sandbox.pod(), sandbox + "/" + name + "#" + serial);
    Instance process =
        Instance.of(
            new ContainerRecord(
                new ContainerInfo(id, sandbox, name, attempt, State.CREATED),
                container.image(),
                0,
                "",
                Optional.of(container.requests()).filter(any -> !any.equals(Resources.NONE))));
    replace(
        new Sandbox(
            home.info(),
            home.hostNetwork(),
            home.runToCompletion(),
            home.created().with(name, serial)));
    changeContainers(sandbox.pod(), all -> Lists.plus(all, process));
    return id;
  }

  @Override
  public synchronized void startContainer(ContainerId container) {
    Instance process = state.container(container).orElseThrow(() -> notFound(container));
    if (!process.record().is(State.CREATED)) {
      throw new PortException(PortException.Kind.CONFLICT, "the container was started before");
    }
    running(process.info().sandbox());
    replace(process.in(State.RUNNING, 0, ""));
    if (runsToCompletion(process)) {
      wake(process);
    }
  }

  @Override
  public synchronized boolean beginStopContainer(ContainerId container, Duration gracePeriod) {
    Instance process = state.container(container).filter(Instance::isRunning).orElse(null);
    if (process == null
        || process.stopping().filter(set -> set.compareTo(gracePeriod) <= 0).isPresent()) {
      return false;
    }
    replace(process.stoppingWithin(gracePeriod));
    wake(process);
    return process.stopping().isEmpty();
  }

  @Override
  public synchronized Optional<HookResult> runHook(
      ContainerId container, HookType type, Optional<Duration> timeout) {
    Instance process = state.container(container).orElseThrow(() -> notFound(container));
    Optional<HookRun> known = process.hook(type);
    if (known.isEmpty() && !process.isRunning()) {
      return Optional.of(HookResult.NOT_RUN);
    }
    HookRun run = known.orElse(HookRun.begun(type, timeout)).within(timeout);
    if (!known.equals(Optional.of(run))) {
      replace(process.withHook(run));
      host.wake(new HostParts.HookProcess(container.pod(), process.info().name()));
    }
    return run.result();
  }

  @Override
  public synchronized Optional<Duration> endHook(PodUid pod, String container, HookRun.Fate fate) {
    Instance process = Lists.last(state.of(pod).containers(), named(container)).orElse(null);
    if (process == null) {
      return Optional.empty();
    }
    List<HookRun> next = process.hooksAfter(fate);
    replace(process.withHooks(next));
    if (next.stream().anyMatch(run -> run.result().isPresent() && !process.hooks().contains(run))) {
      hookListener.accept(pod);
    }
    return Lists.last(next, HookRun::hangs).flatMap(HookRun::timeout);
  }

  @Override
  public synchronized void removeContainer(ContainerId container) {
    changeContainers(
        container.pod(), all -> Lists.without(all, each -> each.info().id().equals(container)));
  }

  @Override
  public List<ContainerInfo> listContainers(Optional<PodUid> pod) {
    return pod
        .map(uid -> state.of(uid).containers())
        .orElseGet(() -> atOneInstant().containers())
        .stream()
        .map(Instance::info)
        .toList();
  }

  @Override
  public Optional<ContainerRecord> inspectContainer(ContainerId container) {
    return state.container(container).map(Instance::record);
  }

  @Override
  public void onContainerStopped(Runnable listener) {
    this.listener = listener;
  }

  @Override
  public void onHookEnded(Consumer<PodUid> ended) {
    hookListener = ended;
  }

  @Override
  public boolean probe(ContainerId container, ProbeType type) {
    Instance process =
        state
            .container(container)
            .filter(Instance::isRunning)
            .orElseThrow(() -> new PortException("the container is not running"));
    return !process.failingProbes().contains(type);
  }

  @Override
  public synchronized boolean exit(PodUid pod, String container, int exitCode) {
    return exit(state.of(pod), pod, named(container), exitCode);
  }

  @Override
  public synchronized boolean runOutOfMemory(PodUid pod, String container, int exitCode) {
    return exit(state.of(pod), pod, named(container), exitCode, "OOMKilled");
  }

  @Override
  public synchronized void cutOff(PodUid pod, String container) {
    exit(state.of(pod), pod, named(container), CUT_OFF, "Unknown");
  }

  @Override
  public synchronized void failStart(PodUid pod, String container) {
    Instance newest = Lists.last(state.of(pod).containers(), named(container)).orElse(null);
    if (newest != null && newest.record().is(State.CREATED)) {
      replace(newest.in(State.EXITED, NOT_STARTED, "StartError"));
    }
  }

  @Override
  public synchronized void updateContainerResources(ContainerId container, Resources requests) {
    change(
        state.of(container.pod()),
        container.pod(),
        each -> each.info().id().equals(container),
        each -> each.resized(requests));
  }

  @Override
  public synchronized boolean setProbeResult(
      PodUid pod, String container, ProbeType type, boolean passes) {
    return change(state.of(pod), pod, named(container), each -> each.withProbeResult(type, passes));
  }

  @Override
  public synchronized boolean ignoreStopSignal(PodUid pod, String container) {
    return change(state.of(pod), pod, named(container), Instance::ignoringStop);
  }

  @Override
  public synchronized boolean killSandbox(PodUid pod) {
    Optional<Sandbox> running = Lists.last(state.of(pod).sandboxes(), each -> each.info().ready());
    if (running.isPresent()) {
      replace(running.get().running(false));
    }
    return running.isPresent();
  }

  @Override
  public synchronized Optional<Duration> react(PodUid pod, String container) {
    Predicate<Instance> ends =
        each -> runsToCompletion(each) || (each.stopping().isPresent() && !each.ignoresStop());
    exit(state.of(pod), pod, named(container).and(ends), 0);
    return stopPeriod(pod, container);
  }

  @Override
  public Optional<Duration> stopPeriod(PodUid pod, String container) {
    return Lists.last(state.of(pod).containers(), named(container)).flatMap(Instance::stopping);
  }

  @Override
  public synchronized void killIfStopping(PodUid pod, String container) {
    exit(state.of(pod), pod, named(container).and(each -> each.stopping().isPresent()), KILLED);
  }

  private boolean exit(PodObjects from, PodUid pod, Predicate<Instance> which, int exitCode) {
    return exit(from, pod, which, exitCode, "");
  }

  private boolean exit(
      PodObjects from, PodUid pod, Predicate<Instance> which, int exitCode, String reason) {
    boolean any = change(from, pod, which, each -> each.in(State.EXITED, exitCode, reason));
    if (any) {
      listener.run();
    }
    return any;
  }

  /**
   * Stores {@code from} with its running containers that match changed, and says whether there were
   * any.
   */
  private boolean change(
      PodObjects from, PodUid pod, Predicate<Instance> which, UnaryOperator<Instance> how) {
    Predicate<Instance> matches = each -> each.isRunning() && which.test(each);
    boolean any = from.containers().stream().anyMatch(matches);
    store(pod, any ? from.withContainers(all -> Lists.replace(all, matches, how)) : from);
    return any;
  }

  private void replace(Sandbox next) {
    SandboxId id = next.info().id();
    store(
        id.pod(),
        state
            .of(id.pod())
            .withSandboxes(
                all -> Lists.replace(all, each -> each.info().id().equals(id), old -> next)));
  }

  private void replace(Instance next) {
    ContainerId id = next.info().id();
    changeContainers(
        id.pod(), all -> Lists.replace(all, each -> each.info().id().equals(id), old -> next));
  }

  private void changeContainers(PodUid pod, UnaryOperator<List<Instance>> change) {
    store(pod, state.of(pod).withContainers(change));
  }

  private void store(PodUid pod, PodObjects objects) {
    if (objects.sandboxes().isEmpty() && (forgetsPods || objects.serial() == 0)) {
      serialFloor = Math.max(serialFloor, objects.serial());
      pods.remove(pod);
    } else {
      pods.put(pod, objects);
    }
  }

  private EngineState atOneInstant() {
    return new EngineState(SwappedMap.frozen(pods), 0);
  }

  private void wake(Instance process) {
    host.wake(new HostParts.ContainerProcess(process.info().id().pod(), process.info().name()));
  }

  private boolean runsToCompletion(Instance process) {
    return state
        .sandbox(process.info().sandbox())
        .orElseThrow()
        .runToCompletion()
        .contains(process.info().name());
  }

  private Sandbox running(SandboxId sandbox) {
    return state
        .sandbox(sandbox)
        .filter(found -> found.info().ready())
        .orElseThrow(() -> new PortException("the sandbox is not running"));
  }

  private static Predicate<Instance> named(String container) {
    return each -> each.info().name().equals(container);
  }

  private static PortException notFound(Object id) {
    return new PortException(PortException.Kind.NOT_FOUND, id + " does not exist");
  }
}
