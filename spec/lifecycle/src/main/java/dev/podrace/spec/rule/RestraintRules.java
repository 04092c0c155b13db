package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.loop.Timeouts;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.Waits;
import dev.podrace.spec.world.Words;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Rules against work that would go on without end: retries, records and probes. */
public final class RestraintRules {
  public static final Rule SANDBOX_RETRY_WAITS =
      Rule.safety(
          "sandbox-retry-waits",
          "After a sandbox could not be created, the next attempt waits for a timer.");
  public static final Rule DEAD_CONTAINERS_GO =
      Rule.safety(
          "dead-containers-go",
          "Unless a removal fails, a container has at most three older instances when a new one is created.");
  public static final Rule ONLY_READINESS_WHILE_TERMINATING =
      Rule.safety(
          "only-readiness-while-terminating",
          "No startup or liveness probe begins once the pod's termination has been asked for.");

  static final List<NodeRule> CHECKS =
      List.of(
          new NodeRule(SANDBOX_RETRY_WAITS, RestraintRules::sandboxRetryWaits),
          new NodeRule(DEAD_CONTAINERS_GO, RestraintRules::deadContainersGo),
          new NodeRule(ONLY_READINESS_WHILE_TERMINATING, RestraintRules::onlyReadiness));

  private static final int MOST_OLDER_INSTANCES = 3;

  private RestraintRules() {}

  private static void sandboxRetryWaits(ExploredNode node, String id) {
    Predicate<Call> failure =
        ReportingRules.events(node, PodEvent.Reason.FAILED_CREATE_POD_SANDBOX);
    Predicate<Call> ends =
        Calls.to(BackOffs::setSandboxWaiting)
            .and(call -> call.arguments().get(1).equals(false))
            .or(Calls.to(BackOffs::removePod));
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<Set<PodUid>> waiting =
        node.model.monitor(
            "pods that owe a wait for a sandbox",
            Set.<PodUid>of(),
            failure.or(ends).or(restart),
            (pods, event, before) -> {
              if (restart.test(event.call())) {
                return Set.of();
              }
              return failure.test(event.call())
                  ? including(pods, event.call().argument(0, PodEvent.class).pod(), true)
                  : including(pods, Facts.podOf(event.call()), false);
            });
    Predicate<Call> waits = Waits.beginningFor(Timeouts.SandboxRetry.class);
    node.model.never(
        id,
        waits.or(Calls.to(ProcessHost::createSandbox)),
        (event, before) ->
            waits.test(event.call())
                ? event.call().argument(1, Duration.class).isZero()
                : before.get(waiting).contains(Facts.podOf(event.call())));
  }

  private static void deadContainersGo(ExploredNode node, String id) {
    Monitor<Boolean> failed =
        node.model.monitor(
            "a removal has failed",
            false,
            Calls.to(ProcessHost::removeContainer),
            (known, event, before) -> known || event.failed());
    node.model.never(
        id,
        Calls.to(ProcessHost::createContainer),
        (event, before) ->
            !before.get(failed)
                && new Facts(node, before)
                        .containersOf(Facts.podOf(event.call())).stream()
                            .filter(
                                each ->
                                    each.info()
                                        .name()
                                        .equals(event.call().argument(1, Container.class).name()))
                            .count()
                    > MOST_OLDER_INSTANCES);
  }

  /**
   * It goes by the start of the probe's run, since a deletion can always come just before the call.
   */
  private static void onlyReadiness(ExploredNode node, String id) {
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<Set<String>> late =
        node.model.monitor(
            "probes begun during termination",
            Set.<String>of(),
            Calls.to(StatusStore::probeTarget).orTo(PodWorkers::forget).or(restart),
            (probes, event, before) -> {
              if (!Calls.to(StatusStore::probeTarget).test(event.call())) {
                return Set.of();
              }
              boolean exempt =
                  !Cast.PROBER.equals(node.lanes.get(event.actor()))
                      || event.actor().startsWith(Words.of(ProbeType.READINESS));
              return including(
                  probes,
                  event.actor(),
                  !exempt && ReportingRules.isToTerminate(node, before, Facts.podOf(event.call())));
            });
    node.model.never(
        id,
        Calls.to(ProcessHost::probe),
        (event, before) -> before.get(late).contains(event.actor()));
  }

  private static <T> Set<T> including(Set<T> set, T element, boolean isIn) {
    List<T> others = Lists.without(List.copyOf(set), element::equals);
    return Set.copyOf(isIn ? Lists.plus(others, element) : others);
  }
}
