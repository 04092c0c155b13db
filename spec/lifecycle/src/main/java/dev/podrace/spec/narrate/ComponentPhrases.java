package dev.podrace.spec.narrate;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Words;

/**
 * Words for calls on the kubelet's components. An empty phrase means that there is nothing to tell.
 */
record ComponentPhrases(ExploredNode node, Step step) {
  String tell() {
    Call call = step.event().call();
    String operation = call.target() + "." + call.method();
    String read = read(operation);
    return read.isEmpty() && step.writes() ? write(operation, call) : read;
  }

  private String read(String operation) {
    boolean yes = Boolean.TRUE.equals(step.event().reply());
    boolean byWorker = step.event().actor().startsWith("worker");
    return switch (operation) {
      case "readiness.isKnownNotReady" ->
          yes ? "sees that the network is not set up, and does not ask for the IP" : "";
      case "workers.isPodTerminationRequested" ->
          byWorker ? "asks whether the pod is to terminate: " + (yes ? "yes" : "no") : "";
      case "workers.shouldPodContainersBeTerminating" ->
          "asks whether it has begun to terminate the pod: " + (yes ? "yes" : "not yet");
      case "health.isRuntimeUp" ->
          yes ? "" : "finds the runtime down, and skips its work on purpose";
      default -> "";
    };
  }

  private String write(String operation, Call call) {
    State after = step.after();
    return switch (operation) {
      case "workers.add" ->
          call.argument(0, PodWorker.class).removed()
              ? "finds a pod that nobody wants, and starts a worker to kill it"
              : call.argument(0, PodWorker.class).state() == PodWorker.State.TERMINATED
                  ? "refuses " + subject(call)
                  : "sees " + subject(call) + ", and starts its worker";
      case "workers.updatePod" ->
          call.argument(0, Pod.class).isDeleting()
              ? "sees the deletion, and asks the worker to terminate the pod"
              : "";
      case "workers.removePod" ->
          "sees that the pod is gone from its source, and asks the worker to terminate it";
      case "workers.startWork" -> "begins to terminate the pod";
      case "workers.advance" -> advance(call.argument(1, PodWorker.State.class));
      case "workers.expireGracePeriod" -> "the grace period is over";
      case "workers.expireActiveDeadline" -> "the active deadline passes";
      case "workers.kill" ->
          "asks the worker to end the pod: " + call.argument(1, Kill.class).reason().apiName();
      case "workers.forget" -> "forgets the pod's worker";
      case "cache.set" -> "caches what it saw: " + Words.of(call.argument(1, RuntimeStatus.class));
      case "cache.setError" -> "caches an error in place of the pod's state";
      case "cache.getNewerThanLastSync" -> "waits for a relist";
      case "statuses.setPodStatus" ->
          "computes the status: "
              + Words.of(
                  requireNonNull(after.get(node.statuses).get(call.argument(0, PodUid.class)))
                      .pod()
                      .status());
      case "statuses.setContainerStartup" ->
          "marks the container as " + (call.argument(1, Boolean.class) ? "started" : "not started");
      case "statuses.setContainerReadiness" ->
          "marks the container as " + (call.argument(1, Boolean.class) ? "ready" : "not ready");
      case "statuses.terminatePod" -> "marks the pod as finished";
      case "probe results.contradict" -> "counts the result towards the probe's threshold";
      case "readiness.set" ->
          call.argument(1, Boolean.class)
              ? "flags the sandbox's network as ready"
              : "flags the sandbox's network as not to be asked";
      case "back-offs.countExit" -> "counts the exit towards a back-off";
      case "back-offs.countFailedPull" -> "holds the next pull back";
      case "back-offs.endWait" -> "the back-off ends";
      case "back-offs.setSandboxWaiting" ->
          call.argument(1, Boolean.class) ? "" : "the wait for another sandbox ends";
      case "health.checkRelist" ->
          after.get(node.health).isRuntimeUp()
              ? "the runtime watchdog looks, and begins to count"
              : "3 minutes pass with no relist: the runtime counts as down";
      case "health.checkSyncLoop" ->
          after.get(node.health).isLive()
              ? "the loop watchdog looks, and begins to count"
              : "5 minutes pass with no heartbeat: the kubelet is reported dead";
      default -> "";
    };
  }

  private String subject(Call add) {
    return node.pods.size() == 1
        ? "the pod"
        : "pod " + add.argument(0, PodWorker.class).pod().uid();
  }

  private static String advance(PodWorker.State finished) {
    return switch (finished) {
      case SYNC -> "finds the pod's life over, and begins to terminate it";
      case TERMINATING -> "notes that nothing of the pod runs";
      case TERMINATED, FINISHED, PURGED -> "";
    };
  }
}
