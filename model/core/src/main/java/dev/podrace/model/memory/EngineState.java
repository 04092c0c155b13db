package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that the in-memory engine holds.
 *
 * @param serialFloor above every serial of a pod that has no entry any more, so that no id is ever
 *     used twice
 */
public record EngineState(Map<PodUid, PodObjects> pods, int serialFloor) {
  public static final EngineState EMPTY =
      new EngineState(PersistentMap.<PodUid, PodObjects>empty(), 0);

  /** One pod's sandboxes and containers, oldest first, and the serial of its latest sandbox. */
  public record PodObjects(List<Sandbox> sandboxes, List<Instance> containers, int serial) {
    PodObjects withSandboxes(UnaryOperator<List<Sandbox>> change) {
      return new PodObjects(change.apply(sandboxes), containers, serial);
    }

    PodObjects withContainers(UnaryOperator<List<Instance>> change) {
      return new PodObjects(sandboxes, change.apply(containers), serial);
    }
  }

  /**
   * A sandbox.
   *
   * @param runToCompletion the names of the pod's ordinary init containers
   * @param created how many containers of each name it has had
   */
  public record Sandbox(
      SandboxInfo info,
      boolean hostNetwork,
      List<String> runToCompletion,
      PersistentMap<String, Integer> created) {
    Sandbox running(boolean ready) {
      SandboxInfo next =
          new SandboxInfo(
              info.id(), info.podName(), info.source(), info.requests(), info.attempt(), ready);
      return new Sandbox(next, hostNetwork, runToCompletion, created);
    }
  }

  /** A container. {@code stopping} is the grace period, once it has had its stop signal. */
  public record Instance(
      ContainerRecord record,
      Optional<Duration> stopping,
      boolean ignoresStop,
      List<ProbeType> failingProbes,
      List<HookRun> hooks) {
    /** Says whether it runs. */
    public boolean isRunning() {
      return record.is(ContainerInfo.State.RUNNING);
    }

    /** Returns the record's info. */
    public ContainerInfo info() {
      return record.info();
    }

    /** Finds a hook that has been begun. */
    public Optional<HookRun> hook(HookType type) {
      return Lists.last(hooks, each -> each.type() == type);
    }

    /** A hook does not outlive its container. */
    Instance in(ContainerInfo.State state, int exitCode, String reason) {
      return of(new ContainerRecord(
              info().in(state), record.image(), exitCode, reason, record.requests()))
          .withHooks(hooksAfter(HookRun.Fate.FAILS));
    }

    Instance resized(Resources requests) {
      return new Instance(
          new ContainerRecord(info(), record.image(), 0, "", Optional.of(requests)),
          stopping,
          ignoresStop,
          failingProbes,
          hooks);
    }

    Instance stoppingWithin(Duration grace) {
      return new Instance(record, Optional.of(grace), ignoresStop, failingProbes, hooks);
    }

    Instance ignoringStop() {
      return new Instance(record, stopping, true, failingProbes, hooks);
    }

    Instance withProbeResult(ProbeType type, boolean passes) {
      List<ProbeType> failing =
          Stream.of(ProbeType.values())
              .filter(probe -> probe == type ? !passes : failingProbes.contains(probe))
              .toList();
      return new Instance(record, stopping, ignoresStop, failing, hooks);
    }

    Instance withHook(HookRun run) {
      return withHooks(Lists.plus(Lists.without(hooks, each -> each.type() == run.type()), run));
    }

    Instance withHooks(List<HookRun> runs) {
      return new Instance(record, stopping, ignoresStop, failingProbes, runs);
    }

    List<HookRun> hooksAfter(HookRun.Fate fate) {
      return hooks.stream().map(run -> run.after(fate)).toList();
    }

    static Instance of(ContainerRecord record) {
      return new Instance(record, Optional.empty(), false, List.of(), List.of());
    }
  }

  /** Returns one pod's objects, of which there may be none. */
  public PodObjects of(PodUid pod) {
    return pods.getOrDefault(pod, new PodObjects(List.of(), List.of(), serialFloor));
  }

  /** Says whether a pod that had a sandbox has none left. */
  public boolean hasEmptiedAPod() {
    return serialFloor > 0 || pods.values().stream().anyMatch(pod -> pod.sandboxes().isEmpty());
  }

  /** Returns every pod's sandboxes. */
  public List<Sandbox> sandboxes() {
    return pods.values().stream()
        .<Sandbox>mapMulti((pod, to) -> pod.sandboxes().forEach(to))
        .toList();
  }

  /** Returns every pod's containers. */
  public List<Instance> containers() {
    return pods.values().stream()
        .<Instance>mapMulti((pod, to) -> pod.containers().forEach(to))
        .toList();
  }

  /** Finds a sandbox. */
  public Optional<Sandbox> sandbox(SandboxId id) {
    return Lists.last(of(id.pod()).sandboxes(), each -> each.info().id().equals(id));
  }

  /** Finds a container. */
  public Optional<Instance> container(ContainerId id) {
    return Lists.last(of(id.pod()).containers(), each -> each.info().id().equals(id));
  }
}
