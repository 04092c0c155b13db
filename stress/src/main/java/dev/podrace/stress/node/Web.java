package dev.podrace.stress.node;

import dev.podrace.model.assembly.Parts;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.ProbeOnce;
import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.status.Observation;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One pod, and the points in its life at which races begin. The shipped passes lead to each. */
public final class Web {
  public static final String APP = "app";

  private static final PodManifest MANIFEST =
      PodManifest.of(
          "web",
          PodSpec.of(Container.of(APP, "image").withProbe(ProbeType.READINESS, Probe.DEFAULT)));

  private static final NodeState CREATED =
      NodeState.EMPTY.after(node -> node.api.createPod(MANIFEST));

  public static final Pod POD = CREATED.of(Parts.API).list().get(0);
  public static final PodUid UID = POD.uid();
  public static final Duration GRACE = POD.spec().terminationGracePeriod();
  public static final Stage<KubeletParts> WORKER = new WorkerStep(UID);
  public static final Stage<KubeletParts> READINESS_PROBE =
      new ProbeOnce(UID, new ProbeKey(APP, ProbeType.READINESS));

  /** The worker's next step reports Pending, and sets up the sandbox. */
  public static final NodeState ADMITTED =
      after(CREATED, List.of(new Relist(), new SyncLoop(), WORKER, new Relist()));

  /** The container runs. That is in the status store, and not yet in the API. */
  public static final NodeState RUNNING = after(ADMITTED, List.of(WORKER, new Relist(), WORKER));

  /** The container has exited with 1, and no relist has seen that. */
  public static final NodeState CRASHED = RUNNING.after(node -> node.engine.exit(UID, APP, 1));

  public static final SandboxId SANDBOX = RUNNING.of(Parts.ENGINE).sandboxes().get(0).info().id();

  private Web() {}

  /** Returns what a relist finds of the pod in this state. */
  public static RuntimeStatus inspectedIn(NodeState state) {
    TestNode node = new TestNode(state.restoredAs(Concurrency.LOCK_FREE));
    node.run(new Relist());
    return node.cache.get(UID).status();
  }

  /** Returns what the worker reports of an inspection while the pod should run. */
  public static Observation observationOf(RuntimeStatus status) {
    return new Observation(status, status.podIp(), Map.of(), false, Observation.Ending.NONE);
  }

  private static NodeState after(NodeState start, List<Stage<KubeletParts>> passes) {
    return start.after(node -> passes.forEach(node::run));
  }
}
