package dev.podrace.spec.rule;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.status.StatusStore;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Rules about what a probe must have shown before the kubelet acts on it. */
public final class ProbeRules {
  public static final Rule VERDICTS_ARE_EARNED =
      Rule.safety(
          "verdicts-are-earned",
          "A running container shows as started, or as ready, only after that instance has passed its startup, or readiness, probe.");

  public static final Rule THRESHOLDS_ARE_KEPT =
      Rule.safety(
          "thresholds-are-kept",
          "A probe makes a container unready, or has it killed, only after as many failures in a row as its threshold, and ready only after as many passes.");

  public static final Rule UNREADY_HAS_A_CAUSE =
      Rule.safety(
          "unready-has-a-cause",
          "Unless its pod is a mirror pod, a container that runs on turns from ready to unready only after it has failed its readiness probe.");

  public static final Rule SIDECAR_STARTS_FIRST =
      Rule.safety(
          "sidecar-starts-first",
          "In each sandbox, a container starts only after the sidecars ahead of it have passed their startup probes there.");

  public static final Rule PROBES_WAIT_THEIR_TURN =
      Rule.safety(
          "probes-wait-their-turn",
          "No probe is run before the container's postStart hook has succeeded, and no liveness or readiness probe before its startup probe has passed.");

  static final List<NodeRule> CHECKS =
      List.of(
          new NodeRule(PROBES_WAIT_THEIR_TURN, ProbeRules::probesWaitTheirTurn),
          new NodeRule(SIDECAR_STARTS_FIRST, ProbeRules::sidecarStartsFirst),
          new NodeRule(UNREADY_HAS_A_CAUSE, ProbeRules::unreadyHasACause),
          new NodeRule(VERDICTS_ARE_EARNED, ProbeRules::verdictsAreEarned),
          new NodeRule(THRESHOLDS_ARE_KEPT, ProbeRules::thresholdsAreKept));

  /** Equal results in a row. Only the latest instance of each container is remembered. */
  private record Streak(ContainerId instance, int length) {}

  /** One run of a probe on a container that the engine has. */
  private record Asked(ContainerInfo container, ProbeType type, Probe probe) {
    static Optional<Asked> in(ExploredNode node, Event event, State before) {
      ProbeType type = event.call().argument(1, ProbeType.class);
      return before
          .get(node.engine)
          .container(event.call().argument(0, ContainerId.class))
          .filter(instance -> !event.failed())
          .flatMap(instance -> of(node, instance.info(), type));
    }

    static Optional<Asked> of(ExploredNode node, ContainerInfo container, ProbeType type) {
      return node.specOf(container.id().pod())
          .container(container.name())
          .map(spec -> spec.probes().get(type))
          .map(probe -> new Asked(container, type, probe));
    }

    String key() {
      return container.id().pod() + "/" + container.name() + "/" + type;
    }

    int streakIn(Map<String, Streak> streaks) {
      Streak streak = streaks.get(key());
      return streak != null && streak.instance().equals(container.id()) ? streak.length() : 0;
    }

    PersistentMap<String, Streak> withStreak(PersistentMap<String, Streak> streaks, int length) {
      return length == streakIn(streaks)
          ? streaks
          : streaks.with(key(), new Streak(container.id(), length));
    }
  }

  private ProbeRules() {}

  private static void sidecarStartsFirst(ExploredNode node, String id) {
    Monitor<PersistentMap<String, Streak>> passed =
        everGave(node, "startup probes that have passed", true, ProbeType.STARTUP::equals);
    ContainerRules.neverStarts(
        node,
        id,
        (facts, starting) ->
            node.specOf(starting.id().pod()).initContainers().stream()
                .filter(any -> !node.isDebugger(starting.name()))
                .takeWhile(init -> !init.name().equals(starting.name()))
                .filter(init -> init.has(ProbeType.STARTUP))
                .anyMatch(
                    sidecar ->
                        facts.everOf(starting.id().pod()).stream()
                            .map(ContainerRecord::info)
                            .filter(
                                each ->
                                    each.name().equals(sidecar.name())
                                        && each.sandbox().equals(starting.sandbox()))
                            .flatMap(each -> Asked.of(node, each, ProbeType.STARTUP).stream())
                            .allMatch(asked -> asked.streakIn(facts.state().get(passed)) == 0)));
  }

  private static void probesWaitTheirTurn(ExploredNode node, String id) {
    Monitor<PersistentMap<String, Streak>> passed =
        everGave(node, "instances that have started up", true, ProbeType.STARTUP::equals);
    node.model.never(
        id,
        Calls.to(ProcessHost::probe),
        (event, before) ->
            Asked.in(node, event, before)
                .filter(
                    asked -> {
                      ContainerInfo container = asked.container();
                      boolean hookOwed =
                          node.specOf(container.id().pod())
                                  .container(container.name())
                                  .orElseThrow()
                                  .has(HookType.POST_START)
                              && before
                                  .get(node.engine)
                                  .container(container.id())
                                  .flatMap(each -> HookRules.resultOf(each, HookType.POST_START))
                                  .filter(HookResult::succeeded)
                                  .isEmpty();
                      return hookOwed
                          || (asked.type() != ProbeType.STARTUP
                              && Asked.of(node, container, ProbeType.STARTUP)
                                  .filter(startup -> startup.streakIn(before.get(passed)) == 0)
                                  .isPresent());
                    })
                .isPresent());
  }

  private static void verdictsAreEarned(ExploredNode node, String id) {
    Monitor<PersistentMap<String, Streak>> passed =
        everGave(node, "probes that have passed", true, type -> type != ProbeType.LIVENESS);
    node.model.never(
        id,
        Calls.to(ApiServer::patchStatus),
        (event, before) -> {
          BiPredicate<ContainerStatus, ProbeType> unearned =
              (shown, type) ->
                  shown
                      .id()
                      .flatMap(before.get(node.engine)::container)
                      .filter(Instance::isRunning)
                      .flatMap(real -> Asked.of(node, real.info(), type))
                      .filter(asked -> asked.streakIn(before.get(passed)) == 0)
                      .isPresent();
          return event.call().argument(2, PodStatus.class).allContainerStatuses().stream()
              .anyMatch(
                  shown ->
                      (shown.started() && unearned.test(shown, ProbeType.STARTUP))
                          || (shown.ready() && unearned.test(shown, ProbeType.READINESS)));
        });
  }

  /** A static pod's verdicts survive a restart only if the API server answers at that moment. */
  private static void unreadyHasACause(ExploredNode node, String id) {
    Monitor<PersistentMap<String, Streak>> failed =
        everGave(node, "readiness probes that have failed", false, ProbeType.READINESS::equals);
    node.model.never(
        id,
        Calls.to(ApiServer::patchStatus),
        (event, before) -> {
          Pod pod =
              new Facts(node, before)
                  .targetOf(event.call())
                  .filter(each -> each.mirrorOf().isEmpty())
                  .orElse(null);
          return pod != null
              && event.call().argument(2, PodStatus.class).allContainerStatuses().stream()
                  .filter(next -> next.isRunning() && !next.ready())
                  .filter(
                      next ->
                          pod.status()
                              .container(next.name())
                              .filter(old -> old.ready() && old.id().equals(next.id()))
                              .isPresent())
                  .flatMap(
                      next ->
                          next
                              .id()
                              .flatMap(before.get(node.engine)::container)
                              .filter(Instance::isRunning)
                              .stream())
                  .anyMatch(
                      real ->
                          Asked.of(node, real.info(), ProbeType.READINESS)
                              .filter(asked -> asked.streakIn(before.get(failed)) > 0)
                              .isEmpty());
        });
  }

  /** Remembers the probes of these types that have given this result on the latest instance. */
  private static Monitor<PersistentMap<String, Streak>> everGave(
      ExploredNode node, String name, boolean result, Predicate<ProbeType> types) {
    return node.model.monitor(
        name,
        PersistentMap.<String, Streak>empty(),
        Calls.to(ProcessHost::probe).and(call -> types.test(call.argument(1, ProbeType.class))),
        (all, event, before) ->
            Asked.in(node, event, before)
                .filter(asked -> Boolean.valueOf(result).equals(event.reply()))
                .map(asked -> asked.withStreak(all, 1))
                .orElse(all));
  }

  /** Counts equal results, up to the threshold. One of 1 needs no count, and so costs no states. */
  private static Monitor<PersistentMap<String, Streak>> inARow(
      ExploredNode node, String name, boolean result, ToIntFunction<Probe> threshold) {
    return node.model.monitor(
        name,
        PersistentMap.<String, Streak>empty(),
        Calls.to(ProcessHost::probe),
        (all, event, before) ->
            Asked.in(node, event, before)
                .filter(asked -> threshold.applyAsInt(asked.probe()) > 1)
                .map(
                    asked ->
                        asked.withStreak(
                            all,
                            Boolean.valueOf(result).equals(event.reply())
                                ? Math.min(
                                    asked.streakIn(all) + 1, threshold.applyAsInt(asked.probe()))
                                : 0))
                .orElse(all));
  }

  private static void thresholdsAreKept(ExploredNode node, String id) {
    Monitor<PersistentMap<String, Streak>> failures =
        inARow(node, "probe failures in a row", false, Probe::failureThreshold);
    Monitor<PersistentMap<String, Streak>> passes =
        inARow(node, "probe passes in a row", true, Probe::successThreshold);
    node.model.never(
        id,
        Calls.to(StatusStore::setContainerReadiness).and(call -> call.argument(1, Boolean.class)),
        (event, before) ->
            before
                .get(node.engine)
                .container(event.call().argument(0, ContainerId.class))
                .filter(Instance::isRunning)
                .flatMap(instance -> Asked.of(node, instance.info(), ProbeType.READINESS))
                .filter(
                    asked ->
                        Math.max(1, asked.streakIn(before.get(passes)))
                            < asked.probe().successThreshold())
                .isPresent());
    node.model.never(
        id,
        Calls.to(StatusStore::setContainerReadiness)
            .and(call -> !call.argument(1, Boolean.class))
            .or(Calls.to(ProcessHost::beginStopContainer)),
        (event, before) -> {
          Instance instance =
              before
                  .get(node.engine)
                  .container(event.call().argument(0, ContainerId.class))
                  .filter(Instance::isRunning)
                  .orElse(null);
          boolean kill = Calls.to(ProcessHost::beginStopContainer).test(event.call());
          if (instance == null
              || (kill && Kills.hasCauseBesidesProbes(new Facts(node, before), instance))) {
            return false;
          }
          List<Asked> blamed =
              (kill
                      ? Lists.without(instance.failingProbes(), ProbeType.READINESS::equals)
                      : List.of(ProbeType.READINESS))
                  .stream()
                      .flatMap(type -> Asked.of(node, instance.info(), type).stream())
                      .toList();
          return !blamed.isEmpty()
              && blamed.stream()
                  .allMatch(
                      asked ->
                          Math.max(1, asked.streakIn(before.get(failures)))
                              < asked.probe().failureThreshold());
        });
  }
}
