package dev.podrace.model.memory;

import dev.podrace.model.control.Workloads;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.shim.SandboxEngine;
import java.time.Duration;
import java.util.Optional;

/** The in-memory engine from every side: the shim's, the prober's, a test's and the machine's. */
public interface ProcessHost extends SandboxEngine, ProbeRunner, Workloads {
  /**
   * Lets the container exit if it has finished or heeds a stop signal. Returns the grace period if
   * it ignores one.
   */
  Optional<Duration> react(PodUid pod, String container);

  /** Returns the container's grace period, if it runs and has been told to stop. */
  Optional<Duration> stopPeriod(PodUid pod, String container);

  /** Decides the container's hooks that are under way. Returns the timeout of one that hangs. */
  Optional<Duration> endHook(PodUid pod, String container, HookRun.Fate fate);

  /** Kills the container if it has been told to stop. */
  void killIfStopping(PodUid pod, String container);

  /** Ends the container as a reboot does. */
  void cutOff(PodUid pod, String container);

  /** Makes a container that has been created fail to start, as one with no executable does. */
  void failStart(PodUid pod, String container);
}
