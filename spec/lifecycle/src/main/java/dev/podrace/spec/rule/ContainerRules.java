package dev.podrace.spec.rule;

import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pleg.CacheEntry;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.Removed;
import dev.podrace.spec.world.StagedVolumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rules about what runs, and in which order it starts and stops. */
public final class ContainerRules {
  public static final Rule NOTHING_RUNS_TWICE =
      Rule.safety(
          "nothing-runs-twice",
          "A pod has at most one running sandbox, and one running instance of each container.");

  public static final Rule ONE_STATIC_POD_PER_NAME =
      Rule.safety(
          "one-static-pod-per-name", "At most one static pod of each name has running containers.");

  public static final Rule INIT_BEFORE_APP =
      Rule.safety(
          "init-before-app",
          "In each sandbox, a container starts only after the init containers ahead of it have succeeded there, and the sidecars ahead of it have run.");

  public static final Rule INIT_RUNS_ALONE =
      Rule.safety(
          "init-runs-alone",
          "At every moment, while an ordinary init container runs, nothing else of its pod runs but the sidecars ahead of it.");
  public static final Rule NEVER_MEANS_ONCE =
      Rule.safety(
          "never-means-once",
          "No ephemeral container, and under the restart policy Never no container but a sidecar, runs one image a second time, unless the kubelet restarted before the API showed the first run, and someone removed that run before the new kubelet saw it.");

  public static final Rule NO_KILL_WITHOUT_CAUSE =
      Rule.safety(
          "no-kill-without-cause",
          "A running container is stopped, or has its preStop hook run, only if its pod is unwanted, has run its course, is past its deadline or is being ended by the kubelet, its sandbox is dead, its image has been changed, or its postStart hook, startup probe or liveness probe fails.");

  public static final Rule SIDECARS_STOP_LAST =
      Rule.safety(
          "sidecars-stop-last",
          "While grace remains, a terminating pod's sidecar is told to stop only after all containers behind it have exited.");

  public static final Rule GRACE_IS_GIVEN =
      Rule.safety(
          "grace-is-given",
          "While a pod's object exists, its grace period has not run out and no eviction is due, a container that is told to stop is given that period, less what its preStop hook took.");
  public static final Rule SHORTEST_GRACE_COUNTS =
      Rule.liveness(
          "shortest-grace-counts",
          "A container is not left to stop within a longer period than the shortest that its pod's deletion or eviction has asked for.");
  public static final Rule IMAGE_BEFORE_CONTAINER =
      Rule.safety(
          "image-before-container", "A container is created only when its image is on the node.");

  public static final Rule RESTARTS_ARE_COUNTED =
      Rule.safety(
          "restarts-are-counted",
          "Each new instance of a container has a higher restart count than all before it.");

  public static final Rule VOLUMES_WHILE_RUNNING =
      Rule.safety(
          "volumes-while-running",
          "A pod's volumes are mounted whenever one of its containers runs.");

  public static final Rule NO_UNMOUNT_WHILE_WANTED =
      Rule.safety(
          "no-unmount-while-wanted",
          "The volumes of a pod in the API, and so their contents, are given up only if it is being deleted or its worker has ended it.");
  public static final Rule WITHIN_CAPACITY =
      Rule.safety(
          "within-capacity", "The running containers never request more than the node has.");

  public static final Rule DELETED_POD_STAYS_DOWN =
      Rule.safety(
          "deleted-pod-stays-down",
          "Once the kubelet has deleted a pod's object, which frees its name for a successor on any node, no container of it starts.");
  public static final Rule CACHE_CATCHES_UP =
      Rule.liveness(
          "pod-cache-catches-up",
          "In the end the pod cache shows each pod's sandboxes and containers as the runtime has them.");
  public static final Rule CACHE_NEWER_THAN_SYNC =
      Rule.safety(
          "cache-newer-than-sync",
          "What a worker gets from the pod cache shows every sandbox and container that it has created, started or removed.");

  static final List<NodeRule> CHECKS =
      List.of(
          NodeRule.invariant(
              NOTHING_RUNS_TWICE, (node, state) -> nothingRunsTwice(state.get(node.engine))),
          NodeRule.invariant(ONE_STATIC_POD_PER_NAME, ContainerRules::oneStaticPodPerName),
          new NodeRule(
              INIT_BEFORE_APP,
              (node, id) -> neverStarts(node, id, ContainerRules::isAheadOfItsTurn)),
          NodeRule.invariant(INIT_RUNS_ALONE, ContainerRules::initRunsAlone),
          new NodeRule(NEVER_MEANS_ONCE, Reruns::needAnExcuse),
          new NodeRule(NO_KILL_WITHOUT_CAUSE, Kills::needACause),
          new NodeRule(SIDECARS_STOP_LAST, Kills::keepTheirOrder),
          new NodeRule(GRACE_IS_GIVEN, Kills::allowTheirGrace),
          NodeRule.inTheEnd(
              SHORTEST_GRACE_COUNTS,
              (node, state) ->
                  node.pods.stream()
                      .noneMatch(pod -> Kills.outstaysItsGrace(new Facts(node, state), pod))),
          new NodeRule(IMAGE_BEFORE_CONTAINER, ContainerRules::imageBeforeContainer),
          new NodeRule(
              RESTARTS_ARE_COUNTED,
              (node, id) -> neverStarts(node, id, ContainerRules::repeatsACount)),
          NodeRule.invariant(VOLUMES_WHILE_RUNNING, ContainerRules::volumesWhileRunning),
          new NodeRule(NO_UNMOUNT_WHILE_WANTED, ContainerRules::noUnmountWhileWanted),
          NodeRule.invariant(WITHIN_CAPACITY, ContainerRules::withinCapacity),
          new NodeRule(DELETED_POD_STAYS_DOWN, ContainerRules::deletedPodStaysDown),
          NodeRule.inTheEnd(CACHE_CATCHES_UP, ContainerRules::cacheShowsTheRuntime),
          new NodeRule(CACHE_NEWER_THAN_SYNC, ContainerRules::cacheNewerThanSync));

  private ContainerRules() {}

  /** Judges each attempt to start a container, whether or not it succeeds. */
  static void neverStarts(
      ExploredNode node, String id, BiPredicate<Facts, ContainerInfo> forbidden) {
    node.model.never(
        id,
        Calls.to(ProcessHost::startContainer),
        (event, before) ->
            before
                .get(node.engine)
                .container(event.call().argument(0, ContainerId.class))
                .filter(container -> forbidden.test(new Facts(node, before), container.info()))
                .isPresent());
  }

  private static void imageBeforeContainer(ExploredNode node, String id) {
    node.model.never(
        id,
        Calls.to(ProcessHost::createContainer),
        (event, before) ->
            before
                .get(node.images)
                .absent()
                .containsKey(event.call().argument(1, Container.class).image()));
  }

  private static void deletedPodStaysDown(ExploredNode node, String id) {
    Monitor<List<PodUid>> deleted =
        node.model.monitor(
            "pods that the kubelet has deleted",
            List.of(),
            Calls.to(ApiServer::deletePod),
            (pods, event, before) ->
                new Facts(node, before)
                    .targetOf(event.call())
                    .filter(
                        pod ->
                            node.isKubelet(event.actor())
                                && !event.failed()
                                && pod.mirrorOf().isEmpty()
                                && !pods.contains(pod.uid()))
                    .map(pod -> Lists.plus(pods, pod.uid()))
                    .orElse(pods));
    neverStarts(
        node, id, (facts, container) -> facts.state().get(deleted).contains(container.id().pod()));
  }

  private static boolean cacheShowsTheRuntime(ExploredNode node, State state) {
    return node.pods.stream()
        .map(Pod::uid)
        .allMatch(
            pod -> {
              CacheEntry entry = state.get(node.cache).get(pod);
              RuntimeStatus cached = entry == null ? RuntimeStatus.EMPTY : entry.cached().status();
              EngineState.PodObjects real = state.get(node.engine).of(pod);
              return cached.sandboxes().stream()
                      .map(SandboxStatus::info)
                      .toList()
                      .equals(real.sandboxes().stream().map(EngineState.Sandbox::info).toList())
                  && cached
                      .containers()
                      .equals(real.containers().stream().map(Instance::record).toList());
            });
  }

  private static boolean nothingRunsTwice(EngineState engine) {
    List<PodUid> sandboxes =
        engine.sandboxes().stream()
            .filter(each -> each.info().ready())
            .map(each -> each.info().id().pod())
            .toList();
    List<String> containers =
        running(engine).map(each -> each.id().pod() + "/" + each.name()).toList();
    return Facts.areDistinct(sandboxes) && Facts.areDistinct(containers);
  }

  private static boolean oneStaticPodPerName(ExploredNode node, State state) {
    Facts facts = new Facts(node, state);
    return Facts.areDistinct(
        node.pods.stream()
            .filter(pod -> pod.isStatic() && facts.runsAnything(pod.uid()))
            .map(Pod::name)
            .toList());
  }

  private static boolean isAheadOfItsTurn(Facts facts, ContainerInfo starting) {
    PodUid pod = starting.id().pod();
    if (facts.node().isDebugger(starting.name())) {
      return false;
    }
    for (Container init : facts.node().specOf(pod).initContainers()) {
      if (init.name().equals(starting.name())) {
        return false;
      }
      boolean done =
          facts.everOf(pod).stream()
              .filter(
                  each ->
                      each.info().name().equals(init.name())
                          && each.info().sandbox().equals(starting.sandbox()))
              .anyMatch(
                  each ->
                      init.sidecar()
                          ? !each.is(ContainerInfo.State.CREATED)
                          : each.is(ContainerInfo.State.EXITED) && each.exitCode() == 0);
      if (!done) {
        return true;
      }
    }
    return false;
  }

  private static boolean initRunsAlone(ExploredNode node, State state) {
    for (Pod pod : Lists.without(node.pods, each -> each.spec().initContainers().isEmpty())) {
      List<String> running =
          new Facts(node, state)
              .containersOf(pod.uid()).stream()
                  .filter(Instance::isRunning)
                  .map(each -> each.info().name())
                  .toList();
      if (pod.spec().allContainers().stream()
              .filter(each -> running.contains(each.name()))
              .dropWhile(each -> !pod.spec().isOrdinaryInit(each))
              .count()
          > 1) {
        return false;
      }
    }
    return true;
  }

  private static boolean repeatsACount(Facts facts, ContainerInfo starting) {
    return facts.containersOf(starting.id().pod()).stream()
        .map(Instance::info)
        .anyMatch(
            each ->
                !each.equals(starting)
                    && each.name().equals(starting.name())
                    && each.attempt() >= starting.attempt());
  }

  private static boolean volumesWhileRunning(ExploredNode node, State state) {
    return running(state.get(node.engine))
        .map(container -> container.id().pod())
        .filter(pod -> !node.specOf(pod).volumes().isEmpty())
        .allMatch(new Facts(node, state)::isMounted);
  }

  private static void noUnmountWhileWanted(ExploredNode node, String id) {
    StagedVolumes staged = node.staged;
    node.model.never(
        id,
        staged == null ? Calls.to(Volumes::ensureUnmounted) : Calls.to(VolumeStates::release),
        (event, before) -> {
          PodUid uid = event.call().argument(0, PodUid.class);
          PodWorker worker = before.get(node.workers).get(uid);
          return node.isKubelet(event.actor())
              && (worker == null || worker.couldHaveRunningContainers())
              && new Facts(node, before)
                  .inApi().stream()
                      .anyMatch(
                          pod ->
                              pod.uid().equals(uid)
                                  && !pod.isDeleting()
                                  && !pod.status().phase().isTerminal());
        });
  }

  private static boolean withinCapacity(ExploredNode node, State state) {
    Resources total =
        running(state.get(node.engine))
            .map(
                each ->
                    state
                        .get(node.engine)
                        .container(each.id())
                        .orElseThrow()
                        .record()
                        .requests()
                        .orElse(Resources.NONE))
            .reduce(Resources.NONE, Resources::plus);
    return total.milliCpu() <= node.capacity.milliCpu()
        && total.memoryBytes() <= node.capacity.memoryBytes();
  }

  private static void cacheNewerThanSync(ExploredNode node, String id) {
    node.model.never(
        id,
        Calls.to(PodCache::getNewerThanLastSync),
        (event, before) -> {
          if (!(event.reply() instanceof Optional<?> reply
              && reply.orElse(null) instanceof CachedStatus cached
              && cached.error().isEmpty())) {
            return false;
          }
          EngineState.PodObjects real =
              before.get(node.engine).of(event.call().argument(0, PodUid.class));
          Removed byOthers = before.get(node.removed);
          return !Lists.without(cached.status().sandboxIds(), byOthers.sandboxes()::contains)
                  .equals(real.sandboxes().stream().map(each -> each.info().id()).toList())
              || !doings(
                      cached.status().containers().stream()
                          .filter(each -> !byOthers.has(each.id())))
                  .equals(doings(real.containers().stream().map(Instance::record)));
        });
  }

  /** What of the containers is the worker's doing: that they exist, and were started. */
  private static Map<ContainerId, Boolean> doings(Stream<ContainerRecord> containers) {
    return containers.collect(
        Collectors.toMap(ContainerRecord::id, each -> each.is(ContainerInfo.State.CREATED)));
  }

  private static Stream<ContainerInfo> running(EngineState engine) {
    return engine.containers().stream().filter(Instance::isRunning).map(Instance::info);
  }
}
