package dev.podrace.model.memory;

import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.pod.PodUid;

/** What the node's machine does by itself, as passes. They go on while the kubelet restarts. */
public record HostParts(
    ProcessHost engine, ImageHost images, VolumeHost volumes, Wakeups<HostParts> wakeups) {
  /** A container's process acts on its start or on its stop signal. */
  @Pass(name = "process", role = Pass.Role.MACHINE)
  public record ContainerProcess(PodUid pod, String container) implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      host.engine()
          .react(pod, container)
          .ifPresent(grace -> host.wakeups().armTimer(grace, new KillDeadline(pod, container)));
      return Stage.done();
    }
  }

  /** The runtime kills a container that has outlasted its grace period. */
  @Pass(name = "kill", role = Pass.Role.MACHINE, hasTimer = true)
  public record KillDeadline(PodUid pod, String container) implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      host.engine().killIfStopping(pod, container);
      return Stage.done();
    }
  }

  /** A hook comes to its end, or hangs until its timeout. */
  @Pass(name = "hook", role = Pass.Role.MACHINE)
  public record HookProcess(PodUid pod, String container) implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      host.engine()
          .endHook(pod, container, HookRun.Fate.SUCCEEDS)
          .ifPresent(timeout -> host.wakeups().armTimer(timeout, new HookDeadline(pod, container)));
      return Stage.done();
    }
  }

  /** A hook that hangs runs out of time. */
  @Pass(name = "hook timeout", role = Pass.Role.MACHINE, hasTimer = true)
  public record HookDeadline(PodUid pod, String container) implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      host.engine().endHook(pod, container, HookRun.Fate.TIMES_OUT);
      return Stage.done();
    }
  }

  /** A pull ends. */
  @Pass(name = "pulls", role = Pass.Role.MACHINE)
  public record ImagePull(PodUid pod) implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      host.images().settle(pod);
      return Stage.done();
    }
  }

  /** A mount or unmount ends. */
  @Pass(name = "volumes", role = Pass.Role.MACHINE)
  public record VolumeOperation(PodUid pod) implements Stage<HostParts> {
    @Override
    public Stage<HostParts> run(HostParts host) {
      host.volumes().settle(pod);
      return Stage.done();
    }
  }
}
