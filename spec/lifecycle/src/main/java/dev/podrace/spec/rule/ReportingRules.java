package dev.podrace.spec.rule;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.State;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pleg.PodCache;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.List;
import java.util.function.Predicate;

/** Rules about events and health: what the kubelet says, and what it must not say. */
public final class ReportingRules {
  public static final Rule NO_SANDBOX_WARNING_AFTER_DELETE =
      Rule.safety(
          "no-sandbox-warning-after-delete",
          "A sandbox creation that fails when the kubelet already knows that the pod is to terminate gives no FailedCreatePodSandBox warning.");

  public static final Rule FAILED_PROBE_IS_REPORTED =
      Rule.safety(
          "failed-probe-is-reported",
          "Every failed probe gives an Unhealthy event before it is counted, whoever started the container, and nothing else gives one.");

  public static final Rule LIVE_WHILE_LOOP_TURNS =
      Rule.safety(
          "live-while-loop-turns",
          "The kubelet is not reported dead while its sync loop goes round, even if the runtime is down and the loop skips its work.");

  static final List<NodeRule> CHECKS =
      List.of(
          new NodeRule(NO_SANDBOX_WARNING_AFTER_DELETE, ReportingRules::noSandboxWarning),
          new NodeRule(FAILED_PROBE_IS_REPORTED, ReportingRules::failedProbeIsReported),
          new NodeRule(LIVE_WHILE_LOOP_TURNS, ReportingRules::liveWhileLoopTurns));

  private ReportingRules() {}

  /** Matches the recording of events with this reason. */
  public static Predicate<Call> events(ExploredNode node, PodEvent.Reason reason) {
    return node.recorder.calls().and(call -> call.argument(0, PodEvent.class).reason() == reason);
  }

  /** Says whether the pod's worker has been asked to terminate. */
  public static boolean isToTerminate(ExploredNode node, State state, PodUid pod) {
    PodWorker worker = state.get(node.workers).get(pod);
    return worker != null && worker.gracePeriod().isPresent();
  }

  /**
   * It goes by the time of the failure: a deletion can always slip in before the warning itself.
   */
  private static void noSandboxWarning(ExploredNode node, String id) {
    Predicate<Call> steps =
        Calls.to(ProcessHost::createSandbox)
            .orTo(ProcessHost::startSandbox)
            .orTo(NetworkPlugin::setUpPod);
    Predicate<Call> endOfStep = Calls.to(PodCache::invalidate);
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<List<PodUid>> excused =
        node.model.monitor(
            "sandbox failures after a deletion",
            List.of(),
            steps.or(endOfStep).or(restart),
            (pods, event, before) -> {
              if (restart.test(event.call())) {
                return List.of();
              }
              PodUid pod = Facts.podOf(event.call());
              List<PodUid> others = Lists.without(pods, pod::equals);
              return event.failed() && isToTerminate(node, before, pod)
                  ? Lists.plus(others, pod)
                  : others;
            });
    node.model.never(
        id,
        events(node, PodEvent.Reason.FAILED_CREATE_POD_SANDBOX),
        (event, before) ->
            before.get(excused).contains(event.call().argument(0, PodEvent.class).pod()));
  }

  private static void failedProbeIsReported(ExploredNode node, String id) {
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<List<String>> owing =
        node.model.monitor(
            "probes that owe an event",
            List.of(),
            Calls.to(ProcessHost::probe).or(events(node, PodEvent.Reason.UNHEALTHY)).or(restart),
            (probes, event, before) -> {
              if (restart.test(event.call())) {
                return List.of();
              }
              if (node.recorder.calls().test(event.call())) {
                return Lists.without(probes, event.actor()::equals);
              }
              return !Boolean.TRUE.equals(event.reply())
                  ? Lists.plus(probes, event.actor()).stream().sorted().distinct().toList()
                  : probes;
            });
    node.model.never(
        id,
        Calls.to(ProbeResults::confirm)
            .orTo(ProbeResults::contradict)
            .orTo(ProcessHost::probe)
            .or(events(node, PodEvent.Reason.UNHEALTHY)),
        (event, before) ->
            before.get(owing).contains(event.actor()) != node.recorder.calls().test(event.call()));
  }

  private static void liveWhileLoopTurns(ExploredNode node, String id) {
    // Each iteration looks at the runtime's health, so two looks have the start of one between
    // them.
    int wholeIteration = 2;
    Predicate<Call> check = Calls.to(HealthTracker::checkSyncLoop);
    Monitor<Integer> looks =
        node.model.monitor(
            "sync loop iterations since the last check",
            wholeIteration,
            Calls.to(HealthTracker::isRuntimeUp).or(check),
            (count, event, before) ->
                check.test(event.call()) ? 0 : Math.min(count + 1, wholeIteration));
    node.model.never(
        id,
        check,
        (event, before) ->
            before.get(looks) == wholeIteration
                && before.get(node.health).syncLoop() != Health.Pulse.BEATING);
  }
}
