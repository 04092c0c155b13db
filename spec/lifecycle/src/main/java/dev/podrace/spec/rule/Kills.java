package dev.podrace.spec.rule;

import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.decision.Disruptions;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Kill;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Judges the calls by which the kubelet ends a running container. */
final class Kills {
  /** The least that a container is given. Only a pod that is out of grace gets so little. */
  static final Duration LAST_CHANCE = Duration.ofSeconds(2);

  private Kills() {}

  static void needACause(ExploredNode node, String id) {
    // A manifest that is put back does not take back the termination that its absence began.
    Monitor<List<PodUid>> displaced =
        node.model.monitor(
            "static pods that have been unwanted",
            List.of(),
            Calls.to(ManifestDirectory::write).orTo(ManifestDirectory::remove),
            (pods, event, before) -> {
              Object named = event.call().arguments().get(0);
              Pod old =
                  before
                      .get(node.manifests)
                      .get(named instanceof PodManifest next ? next.name() : (PodName) named);
              return old == null || old.manifest().equals(named) || pods.contains(old.uid())
                  ? pods
                  : Lists.plus(pods, old.uid());
            });
    node.model.never(
        id,
        Calls.to(ProcessHost::beginStopContainer)
            .orTo(ProcessHost::removeContainer)
            .orTo(ProcessHost::stopSandbox)
            .orTo(ProcessHost::removeSandbox)
            .or(
                Calls.to(ProcessHost::runHook)
                    .and(call -> call.arguments().get(1) == HookType.PRE_STOP)),
        (event, before) -> {
          Object target = event.call().arguments().get(0);
          return before.get(node.engine).containers().stream()
              .filter(
                  each ->
                      each.isRunning()
                          && (each.info().id().equals(target)
                              || each.info().sandbox().equals(target)))
              .filter(each -> !before.get(displaced).contains(each.info().id().pod()))
              .anyMatch(each -> !hasCause(new Facts(node, before), each));
        });
  }

  static void keepTheirOrder(ExploredNode node, String id) {
    node.model.never(
        id,
        Calls.to(ProcessHost::beginStopContainer),
        (event, before) -> {
          ContainerId stopping = event.call().argument(0, ContainerId.class);
          PodSpec spec = node.specOf(stopping.pod());
          if (!spec.hasSidecars()
              || event.call().argument(1, Duration.class).compareTo(LAST_CHANCE) <= 0) {
            return false;
          }
          PodWorker worker = before.get(node.workers).get(stopping.pod());
          Instance target =
              before.get(node.engine).container(stopping).filter(Instance::isRunning).orElse(null);
          if (target == null || worker == null || worker.state() != PodWorker.State.TERMINATING) {
            return false;
          }
          Facts facts = new Facts(node, before);
          Container container = spec.container(target.info().name()).orElseThrow();
          return container.sidecar()
              && spec.allContainers().stream()
                  .dropWhile(each -> !each.equals(container))
                  .skip(1)
                  .anyMatch(
                      later ->
                          facts
                              .newest(stopping.pod(), later.name())
                              .filter(Instance::isRunning)
                              .isPresent());
        });
  }

  static void allowTheirGrace(ExploredNode node, String id) {
    node.model.never(
        id,
        Calls.to(ProcessHost::beginStopContainer),
        (event, before) -> {
          ContainerId container = event.call().argument(0, ContainerId.class);
          PodUid uid = container.pod();
          // With a container that has been removed, the time of its hook is gone too.
          if (!hasGraceLeft(node, before, uid)
              || before.get(node.engine).container(container).isEmpty()) {
            return false;
          }
          Duration hook =
              before
                  .get(node.engine)
                  .container(container)
                  .flatMap(each -> HookRules.resultOf(each, HookType.PRE_STOP))
                  .map(HookResult::took)
                  .orElse(Duration.ZERO);
          Duration given = event.call().argument(1, Duration.class).plus(hook);
          return new Facts(node, before)
              .inApi().stream()
                  .filter(pod -> pod.uid().equals(uid))
                  .filter(any -> !isHurried(new Facts(node, before), uid))
                  .map(pod -> pod.deletionGracePeriod().orElse(pod.spec().terminationGracePeriod()))
                  .anyMatch(owed -> given.compareTo(owed) < 0);
        });
  }

  /** Says whether a container of the pod is being stopped with more time than its object allows. */
  static boolean outstaysItsGrace(Facts facts, Pod pod) {
    Optional<Duration> allowed =
        facts.inApi().stream()
            .filter(each -> each.uid().equals(pod.uid()))
            .findAny()
            .map(Pod::deletionGracePeriod)
            .orElse(Optional.of(Duration.ZERO))
            .filter(any -> !isUrgent(facts, pod.uid()))
            .or(() -> Optional.of(Duration.ZERO).filter(any -> isUrgent(facts, pod.uid())));
    return !pod.isStatic()
        && allowed.isPresent()
        && facts.containersOf(pod.uid()).stream()
            .flatMap(each -> each.stopping().stream())
            .anyMatch(
                period -> period.compareTo(LAST_CHANCE) > 0 && period.compareTo(allowed.get()) > 0);
  }

  private static boolean isUrgent(Facts facts, PodUid pod) {
    return facts.killOf(pod).filter(Kill::isUrgent).isPresent();
  }

  /** An eviction may hurry a pod that is ending for another reason. */
  private static boolean isHurried(Facts facts, PodUid pod) {
    NodeState node = facts.state().get(facts.node().strains);
    return !node.pressing().isEmpty() || node.overStorageLimit().contains(pod);
  }

  static boolean hasGraceLeft(ExploredNode node, State state, PodUid pod) {
    PodWorker worker = state.get(node.workers).get(pod);
    return worker != null
        && !worker.gracePeriod().orElse(worker.pod().spec().terminationGracePeriod()).isZero();
  }

  static boolean hasCauseBesidesProbes(Facts facts, Instance victim) {
    PodUid uid = victim.info().id().pod();
    return !facts.isRunning(victim.info().sandbox())
        || facts.hasRunItsCourse(uid)
        || facts.isPastDeadline(uid)
        || facts.killOf(uid).isPresent()
        || facts.hasOutdatedImage(victim)
        || HookRules.resultOf(victim, HookType.POST_START)
            .filter(hook -> !hook.succeeded())
            .isPresent()
        || facts.configured().stream()
            .noneMatch(
                pod ->
                    pod.uid().equals(uid)
                        && !pod.isDeleting()
                        && !pod.status().conditions().contains(Disruptions.COLLECTED));
  }

  private static boolean hasCause(Facts facts, Instance victim) {
    return victim.failingProbes().stream().anyMatch(type -> type != ProbeType.READINESS)
        || hasCauseBesidesProbes(facts, victim);
  }
}
