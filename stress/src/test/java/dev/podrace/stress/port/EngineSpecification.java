package dev.podrace.stress.port;

import static dev.podrace.model.port.PortException.Kind.CONFLICT;
import static dev.podrace.model.port.PortException.Kind.FAILED;
import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;
import static dev.podrace.stress.port.Refusals.require;

import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerInfo.State;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The engine on one thread, for the pod, probe, hook and grace period of {@link EngineHarness}. */
final class EngineSpecification implements ProcessHost {
  private static final int KILLED = 137;

  private static final class Task {
    ContainerId id;
    SandboxId sandbox;
    Container container;
    State state = State.CREATED;
    int exitCode;
    String reason = "";
    Resources requests;
    Duration stopping;
    boolean deaf;
    boolean unhealthy;
    boolean hookBegun;
    HookResult hookResult;

    boolean runs() {
      return state == State.RUNNING;
    }

    void end(int code, String why) {
      reason = why;
      end(code);
    }

    void end(int code) {
      state = State.EXITED;
      exitCode = code;
      stopping = null;
      endHook(false);
    }

    void endHook(boolean succeeded) {
      if (hookBegun && hookResult == null) {
        hookResult = new HookResult(succeeded, Duration.ZERO);
      }
    }

    ContainerInfo info() {
      return new ContainerInfo(id, sandbox, container.name(), 0, state);
    }
  }

  private final Map<SandboxId, Boolean> holders = new LinkedHashMap<>();
  private final Map<ContainerId, Task> tasks = new LinkedHashMap<>();
  private final Map<String, Integer> serials = new HashMap<>();
  private Pod only;

  @Override
  public SandboxId createSandbox(Pod pod, int attempt) {
    only = pod;
    SandboxId id = new SandboxId(pod.uid(), numbered(pod.uid() + "/sandbox-"));
    holders.put(id, false);
    return id;
  }

  @Override
  public void startSandbox(SandboxId sandbox) {
    require(holders.replace(sandbox, true) != null, NOT_FOUND);
  }

  @Override
  public void stopSandbox(SandboxId sandbox) {
    holders.replace(sandbox, false);
    tasks.values().stream()
        .filter(task -> task.runs() && task.sandbox.equals(sandbox))
        .forEach(task -> task.end(KILLED));
  }

  @Override
  public void removeSandbox(SandboxId sandbox) {
    holders.remove(sandbox);
    tasks.values().removeIf(task -> task.sandbox.equals(sandbox));
  }

  @Override
  public boolean killSandbox(PodUid pod) {
    return holders.keySet().stream().anyMatch(id -> holders.replace(id, true, false));
  }

  @Override
  public List<SandboxInfo> listSandboxes(Optional<PodUid> pod) {
    return holders.keySet().stream().map(this::infoOf).toList();
  }

  @Override
  public Optional<SandboxStatus> inspectSandbox(SandboxId sandbox) {
    return Optional.of(sandbox)
        .filter(holders::containsKey)
        .map(id -> new SandboxStatus(infoOf(id), false, Optional.empty()));
  }

  @Override
  public String networkNamespace(SandboxId sandbox) {
    require(holders.getOrDefault(sandbox, false), FAILED);
    return "/run/netns/" + sandbox;
  }

  @Override
  public ContainerId createContainer(SandboxId sandbox, Container container, int attempt) {
    require(holders.getOrDefault(sandbox, false), FAILED);
    Task task = new Task();
    task.id = new ContainerId(sandbox.pod(), numbered(sandbox + "/" + container.name() + "#"));
    task.sandbox = sandbox;
    task.container = container;
    tasks.put(task.id, task);
    return task.id;
  }

  @Override
  public void startContainer(ContainerId container) {
    Task task = tasks.get(container);
    require(task != null, NOT_FOUND);
    require(task.state == State.CREATED, CONFLICT);
    require(holders.get(task.sandbox), FAILED);
    task.state = State.RUNNING;
  }

  @Override
  public boolean beginStopContainer(ContainerId container, Duration gracePeriod) {
    Task task = tasks.get(container);
    if (task == null || !task.runs() || task.stopping != null) {
      return false;
    }
    task.stopping = gracePeriod;
    return true;
  }

  @Override
  public Optional<HookResult> runHook(
      ContainerId container, HookType type, Optional<Duration> timeout) {
    Task task = tasks.get(container);
    require(task != null, NOT_FOUND);
    task.hookBegun |= task.runs();
    return task.hookBegun ? Optional.ofNullable(task.hookResult) : Optional.of(HookResult.NOT_RUN);
  }

  @Override
  public Optional<Duration> endHook(PodUid pod, String container, HookRun.Fate fate) {
    newest(container).ifPresent(task -> task.endHook(true));
    return Optional.empty();
  }

  @Override
  public void removeContainer(ContainerId container) {
    tasks.remove(container);
  }

  @Override
  public List<ContainerInfo> listContainers(Optional<PodUid> pod) {
    return tasks.values().stream().map(Task::info).toList();
  }

  @Override
  public Optional<ContainerRecord> inspectContainer(ContainerId container) {
    return Optional.ofNullable(tasks.get(container))
        .map(
            task ->
                new ContainerRecord(
                    task.info(),
                    task.container.image(),
                    task.exitCode,
                    task.reason,
                    Optional.ofNullable(task.requests)));
  }

  @Override
  public boolean probe(ContainerId container, ProbeType type) {
    require(tasks.containsKey(container) && tasks.get(container).runs(), FAILED);
    return !tasks.get(container).unhealthy;
  }

  @Override
  public boolean exit(PodUid pod, String container, int exitCode) {
    return ifRunning(container, task -> true, task -> task.end(exitCode));
  }

  @Override
  public boolean runOutOfMemory(PodUid pod, String container, int exitCode) {
    return ifRunning(container, task -> true, task -> task.end(exitCode, "OOMKilled"));
  }

  @Override
  public void cutOff(PodUid pod, String container) {
    ifRunning(container, task -> true, task -> task.end(255, "Unknown"));
  }

  @Override
  public void failStart(PodUid pod, String container) {
    newest(container)
        .filter(task -> task.state == State.CREATED)
        .ifPresent(task -> task.end(128, "StartError"));
  }

  @Override
  public void updateContainerResources(ContainerId container, Resources requests) {
    Optional.ofNullable(tasks.get(container))
        .filter(Task::runs)
        .ifPresent(task -> task.requests = requests);
  }

  @Override
  public boolean setProbeResult(PodUid pod, String container, ProbeType type, boolean passes) {
    return ifRunning(container, task -> true, task -> task.unhealthy = !passes);
  }

  @Override
  public boolean ignoreStopSignal(PodUid pod, String container) {
    return ifRunning(container, task -> true, task -> task.deaf = true);
  }

  @Override
  public Optional<Duration> react(PodUid pod, String container) {
    ifRunning(container, task -> task.stopping != null && !task.deaf, task -> task.end(0));
    return stopPeriod(pod, container);
  }

  @Override
  public Optional<Duration> stopPeriod(PodUid pod, String container) {
    return newest(container).map(task -> task.stopping);
  }

  @Override
  public void killIfStopping(PodUid pod, String container) {
    ifRunning(container, task -> task.stopping != null, task -> task.end(KILLED));
  }

  @Override
  public void onContainerStopped(Runnable listener) {}

  @Override
  public void onHookEnded(Consumer<PodUid> listener) {}

  private String numbered(String prefix) {
    return prefix + serials.merge(prefix, 1, Integer::sum);
  }

  private SandboxInfo infoOf(SandboxId id) {
    return new SandboxInfo(id, only.name(), only.source(), Resources.NONE, 0, holders.get(id));
  }

  private Stream<Task> named(String container) {
    return tasks.values().stream().filter(task -> task.container.name().equals(container));
  }

  private Optional<Task> newest(String container) {
    return named(container).reduce((older, newer) -> newer);
  }

  private boolean ifRunning(String container, Predicate<Task> which, Consumer<Task> action) {
    List<Task> matching = named(container).filter(Task::runs).filter(which).toList();
    matching.forEach(action);
    return !matching.isEmpty();
  }
}
