package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.A1;
import static dev.podrace.stress.component.Fixtures.A2;
import static dev.podrace.stress.component.Fixtures.APP;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.B1;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.worker.BackOff;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.FailedStart;
import dev.podrace.model.worker.PodBackOff;
import dev.podrace.model.worker.StartError;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

final class BackOffsHarness {
  static final Harness<BackOffs, Map<PodUid, PodBackOff>> HARNESS =
      new Harness<>(
          "BackOffs",
          BackOffs.class,
          BackOffs::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.CHECK_THEN_ACT,
          List.of(
              given("exit a1").race("exit a2", "exit a2"),
              FRESH.race("exit a1", "exit b1"),
              given("exit a1").race("exit a2", "reset a"),
              given("exit a1", "exit a2").race("end wait a", "hold sandbox a"),
              given("exit a1", "exit a2").race("end wait a", "waiting a"),
              given("fail pull a").race("fail pull a", "clear error a"),
              given("fail pull a").race("end wait a", "is pull held a"),
              given("fail pull a").race("fail run a", "errors a"),
              given("hold sandbox a").race("remove a", "is sandbox held a")));

  private BackOffsHarness() {}

  private static Calls<BackOffs> calls() {
    return new Calls<BackOffs>()
        .ask("exit a1", table -> table.countExit(APP, A1))
        .ask("exit a2", table -> table.countExit(APP, A2))
        .ask("exit b1", table -> table.countExit(APP, B1))
        .ask("waiting a", table -> table.waitingContainers(A))
        .ask("fail pull a", table -> table.countFailedPull(A, APP))
        .ask("is pull held a", table -> table.isPullWaiting(A, APP))
        .ask("fail run a", table -> table.setStartError(A, APP, StartError.RUN_CONTAINER))
        .tell("clear error a", table -> table.clearStartError(A, APP))
        .ask("errors a", table -> table.startErrors(A))
        .ask("end wait a", table -> table.endWait(A, APP))
        .tell("reset a", table -> table.reset(A, APP))
        .ask("hold sandbox a", table -> table.setSandboxWaiting(A, true))
        .ask("free sandbox a", table -> table.setSandboxWaiting(A, false))
        .ask("is sandbox held a", table -> table.isSandboxWaiting(A))
        .tell("remove a", table -> table.removePod(A))
        .tell("remove b", table -> table.removePod(B))
        .ask("snapshot", BackOffs::snapshot);
  }

  /** For pods whose one container is {@link Fixtures#APP}. */
  private static final class Specification implements BackOffs {
    private static final List<Integer> SECONDS = List.of(0, 10, 20, 40, 80, 160, 300);

    private final Map<PodUid, ContainerId> lastExit = new HashMap<>();
    private final Map<PodUid, Integer> levels = new HashMap<>();
    private final Set<PodUid> waiting = new HashSet<>();
    private final Set<PodUid> sandboxesWaiting = new HashSet<>();
    private final Map<PodUid, StartError> errors = new HashMap<>();
    private final Map<PodUid, Integer> failedPulls = new HashMap<>();
    private final Set<PodUid> pullsWaiting = new HashSet<>();

    @Override
    public Optional<Duration> countExit(String container, ContainerId exited) {
      PodUid uid = exited.pod();
      ContainerId earlier = lastExit.put(uid, exited);
      if (earlier == null) {
        levels.put(uid, 0);
      }
      if (earlier == null || earlier.equals(exited)) {
        return Optional.empty();
      }
      waiting.add(uid);
      errors.put(uid, StartError.CRASH_LOOP_BACK_OFF);
      return Optional.of(raise(levels, uid));
    }

    @Override
    public List<String> waitingContainers(PodUid uid) {
      return waiting.contains(uid) ? List.of(APP) : List.of();
    }

    @Override
    public Duration countFailedPull(PodUid uid, String container) {
      errors.put(uid, StartError.IMAGE_PULL);
      pullsWaiting.add(uid);
      return raise(failedPulls, uid);
    }

    @Override
    public boolean isPullWaiting(PodUid uid, String container) {
      return pullsWaiting.contains(uid);
    }

    @Override
    public boolean setStartError(PodUid uid, String container, StartError error) {
      return errors.put(uid, error) != error;
    }

    @Override
    public void clearStartError(PodUid uid, String container) {
      errors.remove(uid);
      failedPulls.remove(uid);
      pullsWaiting.remove(uid);
    }

    @Override
    public Map<String, StartError> startErrors(PodUid uid) {
      return errors.containsKey(uid) ? Map.of(APP, errors.get(uid)) : Map.of();
    }

    @Override
    public boolean endWait(PodUid uid, String container) {
      boolean pullWaited = pullsWaiting.remove(uid);
      return waiting.remove(uid) || pullWaited;
    }

    @Override
    public void reset(PodUid uid, String container) {
      if (!waiting.contains(uid)) {
        lastExit.remove(uid);
      }
    }

    @Override
    public boolean setSandboxWaiting(PodUid uid, boolean held) {
      return held ? sandboxesWaiting.add(uid) : sandboxesWaiting.remove(uid);
    }

    @Override
    public boolean isSandboxWaiting(PodUid uid) {
      return sandboxesWaiting.contains(uid);
    }

    @Override
    public void removePod(PodUid uid) {
      lastExit.remove(uid);
      waiting.remove(uid);
      sandboxesWaiting.remove(uid);
      clearStartError(uid, APP);
    }

    @Override
    public Map<PodUid, PodBackOff> snapshot() {
      Map<PodUid, PodBackOff> pods = new HashMap<>();
      for (PodUid uid : List.of(A, B)) {
        Map<String, BackOff> restarts =
            lastExit.containsKey(uid)
                ? Map.of(
                    APP, new BackOff(lastExit.get(uid), levels.get(uid), waiting.contains(uid)))
                : Map.of();
        Map<String, FailedStart> starts =
            errors.containsKey(uid)
                ? Map.of(
                    APP,
                    new FailedStart(
                        errors.get(uid), failedPulls.getOrDefault(uid, 0), isPullWaiting(uid, APP)))
                : Map.of();
        pods.put(uid, new PodBackOff(isSandboxWaiting(uid), restarts, starts));
      }
      pods.values().removeIf(PodBackOff.NONE::equals);
      return pods;
    }

    private static Duration raise(Map<PodUid, Integer> counts, PodUid uid) {
      int level = counts.merge(uid, 1, (old, one) -> Math.min(old + one, SECONDS.size() - 1));
      return Duration.ofSeconds(SECONDS.get(level));
    }
  }
}
