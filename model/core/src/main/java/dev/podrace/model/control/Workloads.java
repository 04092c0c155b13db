package dev.podrace.model.control;

import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;

/**
 * The processes of the in-memory runtime. Left alone, an init container exits with 0, any other
 * runs until its stop signal and then exits with 0, and every probe passes.
 *
 * <p>Each method acts on the instance that runs now, and says whether there was one.
 */
public interface Workloads {
  /** Makes the container exit. */
  boolean exit(PodUid pod, String container, int exitCode);

  /**
   * Makes the container exit with the reason {@code OOMKilled}: with 137, or with any code if only
   * a child was killed.
   */
  boolean runOutOfMemory(PodUid pod, String container, int exitCode);

  /** Makes one of the container's probes fail, or pass again. */
  boolean setProbeResult(PodUid pod, String container, ProbeType type, boolean passes);

  /** Makes the container run on after its stop signal, until it is killed with exit code 137. */
  boolean ignoreStopSignal(PodUid pod, String container);

  /** Kills the sandbox's holder process. Its namespace goes; its containers and address stay. */
  boolean killSandbox(PodUid pod);
}
