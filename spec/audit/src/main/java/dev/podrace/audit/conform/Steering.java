package dev.podrace.audit.conform;

import dev.podrace.explorer.Shared;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.spec.world.ExploredNode;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Holds a node to a recording. The kubelet's passes are the real ones, and may publish only the
 * status that comes next. The user and the containers do what that status says they did.
 *
 * <p>Skipped updates need little more: the status writer sends the latest status, so a slow one
 * skips just as a watch does.
 */
final class Steering {
  private final ExploredNode node;
  private final Pod pod;
  private final List<Version> versions;
  private final Shared<Cursor, Integer> cursor;

  private Steering(ExploredNode node, List<Version> versions, Comparison comparison) {
    this.node = node;
    this.pod = node.pods.get(0);
    this.versions = versions;
    this.cursor =
        node.model.share(
            "recording",
            Cursor.class,
            0,
            position -> new RecordingCursor(versions, comparison, position),
            Cursor::position);
  }

  /** Returns the cursor, whose state is the number of versions that have been shown. */
  static Shared<Cursor, Integer> addTo(
      ExploredNode node, List<Version> versions, Comparison comparison) {
    Steering steering = new Steering(node, versions, comparison);
    steering.addWatch();
    steering.addUser();
    steering.addContainers();
    return steering.cursor;
  }

  private void addWatch() {
    node.seams.replace(
        ApiServer::patchStatus,
        (api, name, uid, status) -> {
          cursor.proxy().awaitTurnOf(status);
          return api.patchStatus(name, uid, status);
        });
    // The object's end shows nothing, since a user can bring it about at any time.
    node.seams.replaceVoid(ApiServer::deletePod, (api, name, uid, gracePeriod) -> {});
    may("watch", () -> inApi().ifPresent(cursor.proxy()::see));
  }

  private void addUser() {
    ApiServer api = node.api.proxy();
    if (pod.isStatic()) {
      may(
          "remove the manifest",
          () -> {
            if (!node.manifests.proxy().listPods().isEmpty()) {
              node.manifests.proxy().remove(pod.name());
            }
          });
    } else {
      may(
          "delete",
          () -> {
            if (next().deleting() && inApi().filter(Pod::isDeleting).isEmpty()) {
              api.deletePod(pod.name(), pod.uid(), pod.spec().terminationGracePeriod());
            }
          });
    }
    if (isEdited(versions)) {
      may(
          "edit",
          () ->
              inApi()
                  .ifPresent(
                      now ->
                          node.api
                              .proxy()
                              .updateSpec(now.name(), now.uid(), next().applyTo(now.spec()))));
    }
    for (String gate : new TreeSet<>(pod.spec().readinessGates())) {
      may(
          "flip " + gate,
          () ->
              inApi()
                  .filter(now -> hasChanged(gate))
                  .ifPresent(
                      now ->
                          api.patchCondition(
                              now.name(),
                              now.uid(),
                              new PodCondition(gate, !now.status().isTrue(gate), ""))));
    }
  }

  static boolean isEdited(List<Version> versions) {
    return versions.stream().map(each -> List.of(each.images(), each.sizes())).distinct().count()
        > 1;
  }

  /** Such a gate may have gone to and fro in updates that were skipped, and Ready trails it. */
  private boolean hasChanged(String gate) {
    int position = Math.min(cursor.proxy().position(), versions.size() - 1);
    Function<Version, Optional<PodCondition>> shown =
        version -> Lists.last(version.status().conditions(), each -> each.type().equals(gate));
    return !shown
        .apply(versions.get(position))
        .equals(position == 0 ? Optional.empty() : shown.apply(versions.get(position - 1)));
  }

  private void addContainers() {
    ProcessHost engine = node.engine.proxy();
    for (Container container : containers(node)) {
      may(
          "exit " + container.name(),
          () ->
              running(node, container.name())
                  .ifPresent(
                      instance ->
                          exitCode(instance)
                              .ifPresent(
                                  code ->
                                      engine.exit(instance.id().pod(), container.name(), code))));
    }
    // An earlier version's containers heed their stop signal, which the watch no longer shows.
    for (Container old : node.pods.size() > 1 ? pod.spec().allContainers() : List.<Container>of()) {
      may(
          "stop old " + old.name(),
          () -> {
            if (node.workers.proxy().isPodTerminationRequested(pod.uid())) {
              engine.exit(pod.uid(), old.name(), 0);
            }
          });
    }
    node.seams.replace(
        ProbeRunner::probe,
        (prober, container, type) ->
            engine
                .inspectContainer(container)
                .filter(instance -> passes(instance.info(), type))
                .isPresent());
    // A real back-off counts from the exit before, and so may be over before a killed container
    // stops.
    node.seams.replace(
        BackOffs::countExit,
        (backOffs, name, exited) -> {
          Object wait = backOffs.countExit(name, exited);
          int shown = next().status().container(name).map(ContainerStatus::restartCount).orElse(0);
          boolean over =
              engine
                  .inspectContainer(exited)
                  .filter(dead -> dead.info().attempt() < shown)
                  .isPresent();
          return over && backOffs.endWait(pod.uid(), name) ? Optional.empty() : wait;
        });
    may(
        "images arrive",
        () -> {
          for (Container container : next().applyTo(pod.spec()).allContainers()) {
            if (next().status().container(container.name()).filter(Mishaps::lacksImage).isEmpty()) {
              node.images.proxy().place(container.image(), ImageHost.Whereabouts.ON_THE_NODE);
            }
          }
        });
  }

  /** Returns one container of each name, among all versions of the pod. */
  static Collection<Container> containers(ExploredNode node) {
    Map<String, Container> byName = new LinkedHashMap<>();
    node.pods.forEach(
        each ->
            each.spec()
                .allContainers()
                .forEach(container -> byName.putIfAbsent(container.name(), container)));
    return byName.values();
  }

  static Optional<ContainerInfo> running(ExploredNode node, String container) {
    return Lists.last(
        node.engine.proxy().listContainers(Optional.empty()),
        each -> each.name().equals(container) && each.state() == ContainerInfo.State.RUNNING);
  }

  /** Returns the code with which the instance has ended by the next version, if it has. */
  private Optional<Integer> exitCode(ContainerInfo instance) {
    // The exit of a container that was lost is not shown, and matters only to a kubelet that waits
    // for it.
    boolean lost =
        next()
            .status()
            .container(instance.name())
            .filter(shown -> shown.restartCount() <= instance.attempt() + 1)
            .flatMap(ContainerStatus::lastState)
            .filter(Mishaps::isLoss)
            .isPresent();
    return exitCode(instance, next())
        .filter(
            code ->
                !lost
                    || node.engine
                        .proxy()
                        .stopPeriod(instance.id().pod(), instance.name())
                        .isPresent());
  }

  static Optional<Integer> exitCode(ContainerInfo instance, Version version) {
    ContainerStatus shown = version.status().container(instance.name()).orElse(null);
    if (shown == null || shown.restartCount() < instance.attempt()) {
      return Optional.empty();
    }
    Optional<Integer> last = shown.lastState().map(ContainerState.Terminated::exitCode);
    if (shown.restartCount() > instance.attempt()) {
      // Where the code is not shown, a failure will do: every policy that restarts, restarts that.
      return Optional.of(shown.restartCount() == instance.attempt() + 1 ? last.orElse(1) : 1);
    }
    if (shown.state() instanceof ContainerState.Terminated exit) {
      return Optional.of(exit.exitCode());
    }
    return last.filter(code -> !shown.isRunning());
  }

  private boolean passes(ContainerInfo instance, ProbeType type) {
    return switch (type) {
      case READINESS ->
          next().status().container(instance.name()).filter(ContainerStatus::ready).isPresent();
      case LIVENESS -> exitCode(instance).isEmpty();
      // Others wait for a sidecar's start, and it needs no kill to be restarted.
      case STARTUP ->
          exitCode(instance).isEmpty()
              || node.specOf(instance.id().pod())
                  .container(instance.name())
                  .orElseThrow()
                  .sidecar();
    };
  }

  private Version next() {
    return versions.get(Math.min(cursor.proxy().position(), versions.size() - 1));
  }

  private Optional<Pod> inApi() {
    return node.api.proxy().getPod(pod.name());
  }

  /** A pursuit asks only what can happen, so an actor need never take its step. */
  private void may(String name, Runnable step) {
    node.model.actor(name, step).periodic().atomic();
  }
}
