package dev.podrace.spec.fault;

import dev.podrace.explorer.Allowance;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.control.Workloads;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.Words;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Adds the disturbances that concern one pod. */
record PodDisturbances(ExploredNode node, Pod pod, Allowance limit) {
  void add(Disturbance kind) {
    if (pod.isStatic()) {
      addForStaticPod(kind);
    } else if (kind == Disturbance.DELETION) {
      byUser("delete", () -> delete(pod.uid(), pod.spec().terminationGracePeriod()));
    } else if (kind == Disturbance.FORCE_DELETION) {
      byUser("force-delete", () -> delete(pod.uid(), Duration.ZERO));
    } else if (kind == Disturbance.HURRIED_DELETION) {
      byUser(
          "hurry the deletion of",
          () -> ifInApi(Pod::isDeleting, now -> delete(pod.uid(), Duration.ofSeconds(1))));
    } else if (kind == Disturbance.FINALIZER_REMOVAL) {
      byUser("remove the finalizers of", () -> ifInApi(Pod::isDeleting, this::removeFinalizers));
    } else if (kind == Disturbance.NAMESAKE) {
      byUser("replace", this::replace);
    } else if (kind == Disturbance.IMAGE_UPDATE) {
      byUser("update the images of", () -> edit(spec -> spec.mapContainers(this::withNewImage)));
    } else if (kind == Disturbance.DEADLINE_UPDATE && pod.spec().activeDeadline().isEmpty()) {
      Cast.addDeadline(node, pod.uid());
      byUser(
          "set the deadline of",
          () -> edit(spec -> spec.withActiveDeadline(Duration.ofMinutes(1))));
    }
    if (kind == Disturbance.GATE_CHANGE) {
      byUser("flip the readiness gates of", () -> ifInApi(any -> true, this::flipGates));
    } else if (kind == Disturbance.SANDBOX_LOSS) {
      node.disturbance(
          Cast.MACHINE,
          "kill the sandbox of " + pod.uid(),
          () -> workloads().killSandbox(pod.uid()),
          limit);
    } else if (kind == Disturbance.DEAD_CONTAINER_REMOVAL) {
      byUser("remove the dead containers of", () -> new Removals(node).deadContainers(pod.uid()));
    } else if (kind == Disturbance.POD_REMOVAL) {
      byUser("remove the sandbox of", () -> new Removals(node).wholePod(pod.uid()));
    }
    pod.spec().allContainers().forEach(container -> addFor(container, kind));
  }

  private void addForStaticPod(Disturbance kind) {
    ManifestDirectory manifests = node.manifests.proxy();
    if (kind == Disturbance.MANIFEST_WRITE) {
      byUser("write the manifest of", () -> manifests.write(pod.manifest()));
    } else if (kind == Disturbance.MANIFEST_EDIT) {
      Lists.last(
              node.pods.subList(0, node.pods.indexOf(pod)), each -> each.name().equals(pod.name()))
          .ifPresent(
              previous ->
                  byUser(
                      "edit the manifest into",
                      () -> {
                        if (manifests.listPods().contains(previous)) {
                          manifests.write(pod.manifest());
                        }
                      }));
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
              ifInApi(
                  any -> true,
                  mirror -> delete(mirror.uid(), pod.spec().terminationGracePeriod())));
    }
  }

  private void addFor(Container container, Disturbance kind) {
    PodUid uid = pod.uid();
    String name = container.name();
    // An ordinary init container exits with 0 by itself, whatever it is told.
    boolean longRunning = !pod.spec().isOrdinaryInit(container);
    if (kind == Disturbance.CRASH) {
      inContainer(name, "exit 1", () -> workloads().exit(uid, name, 1));
    } else if (kind == Disturbance.CONTAINER_REMOVAL) {
      byUser(
          "remove the container " + name + " of",
          () -> new Removals(node).newestInstance(uid, name));
    } else if (kind == Disturbance.CLEAN_EXIT && longRunning) {
      inContainer(name, "exit 0", () -> workloads().exit(uid, name, 0));
    } else if (kind == Disturbance.IGNORED_STOP && longRunning) {
      inContainer(name, "ignore the stop signal", () -> ignoreStopSignal(name));
    } else if (kind == Disturbance.READINESS_RECOVERY && container.has(ProbeType.READINESS)) {
      inContainer(
          name,
          "pass readiness",
          () -> workloads().setProbeResult(uid, name, ProbeType.READINESS, true));
    } else if (kind == Disturbance.HOOK_FAILURE && !container.hooks().isEmpty()) {
      inContainer(
          name, "fail the hook", () -> node.engine.proxy().endHook(uid, name, HookRun.Fate.FAILS));
    } else if (kind == Disturbance.HOOK_OVERRUN && container.has(HookType.PRE_STOP)) {
      inContainer(
          name,
          "hang in the hook",
          () -> node.engine.proxy().endHook(uid, name, HookRun.Fate.HANGS));
    } else if (kind == Disturbance.ABSENT_IMAGE && container.pullPolicy() != PullPolicy.NEVER) {
      inContainer(
          name,
          "lack the image",
          () -> lackImage(container.image(), ImageHost.Whereabouts.IN_THE_REGISTRY));
    } else if (kind == Disturbance.MISSING_IMAGE) {
      inContainer(
          name,
          "miss the image",
          () -> lackImage(container.image(), ImageHost.Whereabouts.NOWHERE));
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
    if (node.engine.proxy().stopPeriod(pod.uid(), container).isPresent()) {
      workloads().ignoreStopSignal(pod.uid(), container);
    }
  }

  /** Only at the start: an image that goes between the look-up and its use is another matter. */
  private void lackImage(String image, ImageHost.Whereabouts whereabouts) {
    if (node.engine.proxy().listSandboxes(Optional.of(pod.uid())).isEmpty()) {
      node.images.proxy().place(image, whereabouts);
    }
  }

  private void flipGates(Pod now) {
    for (String gate : pod.spec().readinessGates()) {
      node.api
          .proxy()
          .patchCondition(
              now.name(), now.uid(), new PodCondition(gate, !now.status().isTrue(gate), ""));
    }
  }

  private void removeFinalizers(Pod now) {
    now.manifest()
        .finalizers()
        .forEach(each -> node.api.proxy().removeFinalizer(now.name(), now.uid(), each));
  }

  private void edit(UnaryOperator<PodSpec> change) {
    ifInApi(
        any -> true,
        now -> node.api.proxy().updateSpec(now.name(), now.uid(), change.apply(now.spec())));
  }

  private Container withNewImage(Container old) {
    return new Container(
        old.name(),
        "example/newer",
        old.pullPolicy(),
        old.sidecar(),
        old.requests(),
        old.probes(),
        old.hooks());
  }

  private void replace() {
    ifInApi(
        any -> true,
        now -> {
          delete(pod.uid(), Duration.ZERO);
          node.api.proxy().createPod(pod.manifest());
        });
  }

  private void ifInApi(Predicate<Pod> condition, Consumer<Pod> action) {
    node.api
        .proxy()
        .getPod(pod.name())
        .filter(now -> Facts.runtimeUid(now).equals(pod.uid()))
        .filter(condition)
        .ifPresent(action);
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
