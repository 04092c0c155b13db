package dev.podrace.spec.node;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.Workloads;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.Optional;

/** Adds the disturbances that concern one pod. */
record PodDisturbances(ExploredNode node, Pod pod, Allowance limit) {
  void add(Disturbance kind) {
    if (pod.isStatic()) {
      addForStaticPod(kind);
    } else if (kind == Disturbance.DELETION) {
      byUser("delete", () -> delete(pod.uid(), pod.spec().terminationGracePeriod()));
    } else if (kind == Disturbance.FORCE_DELETION) {
      byUser("force-delete", () -> delete(pod.uid(), Duration.ZERO));
    } else if (kind == Disturbance.NAMESAKE) {
      byUser("replace", this::replace);
    }
    if (kind == Disturbance.SANDBOX_LOSS) {
      node.disturbance(
          Cast.MACHINE,
          "kill the sandbox of " + pod.uid(),
          () -> workloads().killSandbox(pod.uid()),
          limit);
    }
    pod.spec().allContainers().forEach(container -> addFor(container, kind));
  }

  private void addForStaticPod(Disturbance kind) {
    ManifestDirectory manifests = node.manifests.proxy();
    if (kind == Disturbance.MANIFEST_WRITE) {
      byUser("write the manifest of", () -> manifests.write(pod.manifest()));
    } else if (kind == Disturbance.MANIFEST_REMOVAL) {
      byUser(
          "remove the manifest of",
          () -> {
            if (manifests.listPods().contains(pod)) {
              manifests.remove(pod.name());
            }
          });
    } else if (kind == Disturbance.MIRROR_DELETION) {
      byUser(
          "delete the mirror pod of",
          () ->
              node.api
                  .proxy()
                  .getPod(pod.name())
                  .filter(mirror -> mirror.mirrorOf().equals(Optional.of(pod.uid())))
                  .ifPresent(mirror -> delete(mirror.uid(), pod.spec().terminationGracePeriod())));
    }
  }

  private void addFor(Container container, Disturbance kind) {
    PodUid uid = pod.uid();
    String name = container.name();
    // An ordinary init container exits with 0 by itself, whatever it is told.
    boolean longRunning = !pod.spec().isOrdinaryInit(container);
    if (kind == Disturbance.CRASH) {
      inContainer(name, "exit 1", () -> workloads().exit(uid, name, 1));
    } else if (kind == Disturbance.CLEAN_EXIT && longRunning) {
      inContainer(name, "exit 0", () -> workloads().exit(uid, name, 0));
    } else if (kind == Disturbance.IGNORED_STOP && longRunning) {
      inContainer(name, "ignore the stop signal", () -> ignoreStopSignal(name));
    } else if (kind == Disturbance.READINESS_RECOVERY && container.has(ProbeType.READINESS)) {
      inContainer(
          name,
          "pass readiness",
          () -> workloads().setProbeResult(uid, name, ProbeType.READINESS, true));
    } else if (kind == Disturbance.PROBE_FAILURE) {
      for (ProbeType type : container.probes().keySet()) {
        inContainer(name, "fail " + Words.of(type), () -> failProbe(name, type));
      }
    }
  }

  /** It shows only while that probe is run, so any other moment would add states and no runs. */
  private void failProbe(String container, ProbeType type) {
    if (node.statuses
        .proxy()
        .probeTarget(pod.uid(), container)
        .filter(target -> target.isDue(type))
        .isPresent()) {
      workloads().setProbeResult(pod.uid(), container, type, false);
    }
  }

  /** Likewise, this shows only once the signal has come. */
  private void ignoreStopSignal(String container) {
    if (node.engine.proxy().isStopping(pod.uid(), container)) {
      workloads().ignoreStopSignal(pod.uid(), container);
    }
  }

  private void replace() {
    ApiServer api = node.api.proxy();
    if (api.getPod(pod.name()).filter(now -> now.uid().equals(pod.uid())).isPresent()) {
      delete(pod.uid(), Duration.ZERO);
      api.createPod(pod.manifest());
    }
  }

  private void delete(PodUid uid, Duration grace) {
    try {
      node.api.proxy().deletePod(pod.name(), uid, grace);
    } catch (PortException e) {
      // It is gone already. A disturbance that changes nothing does not happen.
    }
  }

  private Workloads workloads() {
    return node.engine.proxy();
  }

  private void byUser(String verb, Runnable action) {
    node.disturbance(Cast.USER, verb + " " + pod.uid(), action, limit);
  }

  private void inContainer(String container, String what, Runnable action) {
    node.disturbance(Cast.MACHINE, pod.uid() + "/" + container + ": " + what, action, limit);
  }
}
