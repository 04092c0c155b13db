package dev.podrace.spec.rule;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Monitor;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.loop.ProbeOnce;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.Timeouts;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.memory.EngineState.Instance;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodBackOff;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.Waits;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rules about how long the kubelet waits, judged on the durations that it names. */
public final class DurationRules {
  public static final Rule GRACE_IS_SHARED =
      Rule.safety(
          "grace-is-shared",
          "A preStop hook and the stop share one grace period: the hook is given what is owed, and the stop no more than the rest, but at least 2 s.");
  public static final Rule GRACE_TIMER_IS_KEPT =
      Rule.safety(
          "grace-timer-is-kept",
          "The timer that ends a pod's grace period is set to no less than what is owed, and to no more than the spec's period.");
  public static final Rule DEADLINE_IS_KEPT =
      Rule.safety(
          "deadline-is-kept",
          "The timer of an active deadline is set to that deadline, and does not outlive its pod's worker.");
  public static final Rule BACK_OFF_GROWS =
      Rule.safety(
          "back-off-grows",
          "A container's first restart is immediate. Later ones, and failed pulls, wait for 10 s, doubling up to 5 minutes, until the kubelet restarts or the container has run for 10 minutes.");
  public static final Rule PROBES_KEEP_TIME =
      Rule.safety(
          "probes-keep-time",
          "A probe waits for its initial delay before it is first run on an instance, and otherwise for its period, or for a second while it is not due.");
  public static final Rule RETRY_HAS_A_CAUSE =
      Rule.safety(
          "retry-has-a-cause",
          "A worker or a status writer falls back on its retry timer only after a call has failed, or for an image that is not to be had, and then waits.");

  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(10);
  private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);
  private static final Duration LONG_RUN = Duration.ofMinutes(10);
  private static final Duration SECOND = Duration.ofSeconds(1);

  static final List<NodeRule> CHECKS =
      List.of(
          NodeRule.neverCalls(
              GRACE_IS_SHARED,
              Calls.to(ProcessHost::beginStopContainer).orTo(ProcessHost::runHook),
              DurationRules::overstepsTheGrace),
          NodeRule.neverCalls(
              GRACE_TIMER_IS_KEPT,
              Waits.beginningFor(Timeouts.GracePeriodEnd.class),
              (facts, call) ->
                  !isOwed(
                      facts,
                      call.argument(0, Timeouts.GracePeriodEnd.class).uid(),
                      call.argument(1, Duration.class))),
          new NodeRule(DEADLINE_IS_KEPT, DurationRules::deadlineIsKept),
          new NodeRule(BACK_OFF_GROWS, DurationRules::backOffGrows),
          new NodeRule(PROBES_KEEP_TIME, DurationRules::probesKeepTime),
          new NodeRule(RETRY_HAS_A_CAUSE, DurationRules::retryHasACause));

  /**
   * A container's last counted exit, and the waits that were last begun for its restart and its
   * pull.
   */
  private record Waited(Optional<ContainerId> exit, Duration restart, Duration pull) {
    static final Waited NEVER = new Waited(Optional.empty(), Duration.ZERO, Duration.ZERO);
  }

  private DurationRules() {}

  /** The worker may have begun its step with a longer period than it has by now. */
  private static boolean isOwed(Facts facts, PodUid pod, Duration given) {
    Duration spec = facts.node().specOf(pod).terminationGracePeriod();
    Duration owed = facts.workerOf(pod).flatMap(PodWorker::gracePeriod).orElse(spec);
    return given.compareTo(owed) >= 0
        && given.compareTo(Collections.max(List.of(spec, SECOND))) <= 0;
  }

  private static boolean overstepsTheGrace(Facts facts, Call call) {
    ContainerId container = call.argument(0, ContainerId.class);
    if (Calls.to(ProcessHost::runHook).test(call)) {
      Optional<?> timeout = call.argument(2, Optional.class);
      return call.arguments().get(1) == HookType.PRE_STOP
          && timeout.filter(given -> isOwed(facts, container.pod(), (Duration) given)).isEmpty();
    }
    Duration hook =
        facts
            .state()
            .get(facts.node().engine)
            .container(container)
            .filter(Instance::isRunning)
            .flatMap(each -> HookRules.resultOf(each, HookType.PRE_STOP))
            .map(HookResult::took)
            .orElse(Duration.ZERO);
    Duration rest = facts.node().specOf(container.pod()).terminationGracePeriod().minus(hook);
    Duration given = call.argument(1, Duration.class);
    return given.compareTo(Kills.LAST_CHANCE) < 0
        || given.compareTo(Collections.max(List.of(rest, Kills.LAST_CHANCE))) > 0;
  }

  private static void deadlineIsKept(ExploredNode node, String id) {
    Predicate<Call> arming = Waits.beginningFor(Timeouts.ActiveDeadline.class);
    Predicate<Call> restart = node.kubelet.restarts();
    Predicate<Call> ending =
        Waits.cancelledFor(Timeouts.ActiveDeadline.class)
            .or(Calls.to(PodWorkers::expireActiveDeadline));
    // Only a static pod comes back under its UID, so only its timer could hit a later pod.
    Monitor<Set<PodUid>> armed =
        node.model.monitor(
            "static pods whose deadline runs",
            Set.<PodUid>of(),
            arming.or(ending).or(restart),
            (pods, event, before) -> {
              if (restart.test(event.call())) {
                return Set.of();
              }
              PodUid pod =
                  event.call().arguments().get(0) instanceof Timeouts.ActiveDeadline timer
                      ? timer.uid()
                      : Facts.podOf(event.call());
              List<PodUid> others = Lists.without(List.copyOf(pods), pod::equals);
              boolean runs =
                  arming.test(event.call())
                      && node.pods.stream()
                          .anyMatch(each -> each.isStatic() && each.uid().equals(pod));
              return Set.copyOf(runs ? Lists.plus(others, pod) : others);
            });
    node.model.never(
        id,
        arming.or(Calls.to(PodWorkers::forget)),
        (event, before) -> {
          Call call = event.call();
          if (!arming.test(call)) {
            return before.get(armed).contains(Facts.podOf(call));
          }
          PodUid uid = call.argument(0, Timeouts.ActiveDeadline.class).uid();
          List<Duration> deadlines =
              Stream.concat(node.pods.stream(), new Facts(node, before).configured().stream())
                  .filter(pod -> pod.uid().equals(uid))
                  .flatMap(pod -> pod.spec().activeDeadline().stream())
                  .toList();
          return !deadlines.isEmpty() && !deadlines.contains(call.argument(1, Duration.class));
        });
  }

  private static void backOffGrows(ExploredNode node, String id) {
    Predicate<Call> waits = Waits.beginningFor(Timeouts.BackOffEnd.class);
    Predicate<Call> resets = Waits.beginningFor(Timeouts.BackOffReset.class);
    Calls counts = Calls.to(BackOffs::countExit).orTo(BackOffs::countFailedPull);
    Predicate<Call> restart = node.kubelet.restarts();
    Monitor<PersistentMap<String, Waited>> waited =
        node.model.monitor(
            "back-offs so far",
            PersistentMap.<String, Waited>empty(),
            counts
                .orTo(BackOffs::reset)
                .orTo(BackOffs::clearStartError)
                .orTo(BackOffs::removePod)
                .or(restart),
            (all, event, before) ->
                restart.test(event.call())
                    ? PersistentMap.empty()
                    : after(all, event.call(), new Facts(node, before)));
    node.model.never(
        id,
        waits.or(resets).or(Calls.to(ProcessHost::createContainer)).or(counts),
        (event, before) -> {
          Call call = event.call();
          if (resets.test(call)) {
            return !call.argument(1, Duration.class).equals(LONG_RUN);
          }
          if (counts.test(call)) {
            Waited old = before.get(waited).getOrDefault(keyOf(call), Waited.NEVER);
            Waited next = counted(old, call);
            Object due =
                event.reply() instanceof Duration
                    ? next.pull()
                    : Optional.of(next.restart())
                        .filter(wait -> !wait.equals(Duration.ZERO) && !next.equals(old));
            return !due.equals(event.reply());
          }
          if (waits.test(call)) {
            Timeouts.BackOffEnd end = call.argument(0, Timeouts.BackOffEnd.class);
            Waited last =
                before.get(waited).getOrDefault(end.uid() + "/" + end.container(), Waited.NEVER);
            return !List.of(last.restart(), last.pull()).contains(call.argument(1, Duration.class))
                || call.argument(1, Duration.class).isZero();
          }
          return skipsItsWait(new Facts(node, before), call, before.get(waited));
        });
  }

  private static boolean skipsItsWait(Facts facts, Call creation, Map<String, Waited> waited) {
    PodUid pod = Facts.podOf(creation);
    String name = creation.argument(1, Container.class).name();
    boolean waiting =
        facts
            .state()
            .get(facts.node().backOffs)
            .getOrDefault(pod, PodBackOff.NONE)
            .waitingContainers()
            .contains(name);
    Optional<ContainerId> counted = waited.getOrDefault(pod + "/" + name, Waited.NEVER).exit();
    // Someone may have removed the instance whose exit was counted, which leaves an older one last.
    return facts
        .newest(pod, name)
        .map(Instance::record)
        .filter(last -> last.is(ContainerInfo.State.EXITED) && last.exitCode() != 0)
        .filter(
            last ->
                waiting
                    || (facts.node().leavesOut(Timeouts.BackOffReset.class)
                        && !counted.equals(Optional.of(last.id()))
                        && !counted.equals(facts.latestEver(pod, name).map(ContainerRecord::id))))
        .isPresent();
  }

  private static PersistentMap<String, Waited> after(
      PersistentMap<String, Waited> all, Call call, Facts facts) {
    if (Calls.to(BackOffs::removePod).test(call)) {
      return all.keySet().stream()
          .filter(key -> key.startsWith(Facts.podOf(call) + "/"))
          .reduce(all, PersistentMap::without, (left, right) -> right);
    }
    Waited old = all.getOrDefault(keyOf(call), Waited.NEVER);
    Waited next;
    if (Calls.to(BackOffs::clearStartError).test(call)) {
      next = new Waited(old.exit(), old.restart(), Duration.ZERO);
    } else if (Calls.to(BackOffs::reset).test(call)) {
      boolean waiting =
          facts
              .state()
              .get(facts.node().backOffs)
              .getOrDefault(Facts.podOf(call), PodBackOff.NONE)
              .waitingContainers()
              .contains(call.argument(1, String.class));
      next = waiting ? old : new Waited(Optional.empty(), Duration.ZERO, old.pull());
    } else {
      next = counted(old, call);
    }
    return next.equals(Waited.NEVER) ? all.without(keyOf(call)) : all.with(keyOf(call), next);
  }

  private static Waited counted(Waited old, Call call) {
    if (!(call.arguments().get(1) instanceof ContainerId exit)) {
      return new Waited(old.exit(), old.restart(), doubled(old.pull()));
    }
    return old.exit().equals(Optional.of(exit))
        ? old
        : new Waited(
            Optional.of(exit),
            old.exit().isEmpty() ? Duration.ZERO : doubled(old.restart()),
            old.pull());
  }

  private static String keyOf(Call call) {
    return call.arguments().get(1) instanceof ContainerId exit
        ? exit.pod() + "/" + call.arguments().get(0)
        : Facts.podOf(call) + "/" + call.arguments().get(1);
  }

  private static Duration doubled(Duration wait) {
    return wait.isZero()
        ? FIRST_BACK_OFF
        : Collections.min(List.of(wait.multipliedBy(2), LONGEST_BACK_OFF));
  }

  private static void probesKeepTime(ExploredNode node, String id) {
    Predicate<Call> waits = Waits.beginningFor(ProbeOnce.class);
    Function<ProbeOnce, Probe> probeOf =
        pass ->
            requireNonNull(
                node.specOf(pass.uid())
                    .container(pass.key().container())
                    .orElseThrow()
                    .probes()
                    .get(pass.key().type()));
    // A probe with no delay needs no memory, and so costs no states.
    Predicate<Call> delays =
        waits.and(
            call ->
                call.arguments()
                    .get(1)
                    .equals(probeOf.apply(call.argument(0, ProbeOnce.class)).initialDelay()));
    Monitor<Set<String>> delayed =
        node.model.monitor(
            "instances whose delay has been kept",
            Set.<String>of(),
            delays,
            (known, event, before) -> {
              ProbeOnce pass = event.call().argument(0, ProbeOnce.class);
              return Set.copyOf(
                  Lists.concat(
                      List.copyOf(known),
                      new Facts(node, before)
                          .containersOf(pass.uid()).stream()
                              .map(Instance::info)
                              .filter(each -> each.name().equals(pass.key().container()))
                              .map(each -> each.id() + " " + pass.key().type())
                              .toList()));
            });
    node.model.never(
        id,
        waits.or(Calls.to(ProcessHost::probe)),
        (event, before) -> {
          Call call = event.call();
          if (waits.test(call)) {
            Probe probe = probeOf.apply(call.argument(0, ProbeOnce.class));
            Duration wait = call.argument(1, Duration.class);
            return wait.isZero()
                || !List.of(probe.period(), probe.initialDelay(), SECOND).contains(wait);
          }
          ContainerId container = call.argument(0, ContainerId.class);
          ProbeType type = call.argument(1, ProbeType.class);
          return before
              .get(node.engine)
              .container(container)
              .filter(Instance::isRunning)
              .map(
                  each ->
                      probeOf.apply(
                          new ProbeOnce(container.pod(), new ProbeKey(each.info().name(), type))))
              .filter(
                  probe ->
                      !probe.initialDelay().isZero()
                          && !before.get(delayed).contains(container + " " + type))
              .isPresent();
        });
  }

  private static void retryHasACause(ExploredNode node, String id) {
    Predicate<Call> outage =
        call -> node.outages.contains(call.target()) && call.method().equals("compareAndSet");
    // A relist or a probe that fails is repeated by its own period.
    Predicate<String> retries =
        actor ->
            node.isKubelet(actor)
                && !List.of(Cast.RELIST, Cast.PROBER).contains(node.lanes.get(actor));
    Monitor<Boolean> failed =
        node.model.monitor(
            "a call has failed",
            false,
            node.portCalls().or(outage),
            (known, event, before) ->
                known
                    || outage.test(event.call())
                    || (event.failed() && retries.test(event.actor())));
    node.model.never(
        id,
        Waits.beginningFor(WorkerStep.class).or(Waits.beginningFor(StatusWrite.class)),
        (event, before) ->
            event.call().argument(1, Duration.class).isZero()
                || (!before.get(failed) && before.get(node.images).absent().isEmpty()));
  }
}
