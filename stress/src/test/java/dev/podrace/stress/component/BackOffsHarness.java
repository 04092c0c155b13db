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
import dev.podrace.model.worker.PodBackOff;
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
              given("hold sandbox a").race("remove a", "is sandbox held a")));

  private BackOffsHarness() {}

  private static Calls<BackOffs> calls() {
    return new Calls<BackOffs>()
        .ask("exit a1", table -> table.countExit(APP, A1))
        .ask("exit a2", table -> table.countExit(APP, A2))
        .ask("exit b1", table -> table.countExit(APP, B1))
        .ask("waiting a", table -> table.waitingContainers(A))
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
      levels.put(uid, Math.min(levels.get(uid) + 1, SECONDS.size() - 1));
      waiting.add(uid);
      return Optional.of(Duration.ofSeconds(SECONDS.get(levels.get(uid))));
    }

    @Override
    public List<String> waitingContainers(PodUid uid) {
      return waiting.contains(uid) ? List.of(APP) : List.of();
    }

    @Override
    public boolean endWait(PodUid uid, String container) {
      return waiting.remove(uid);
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
    }

    @Override
    public Map<PodUid, PodBackOff> snapshot() {
      Map<PodUid, PodBackOff> pods = new HashMap<>();
      sandboxesWaiting.forEach(uid -> pods.put(uid, new PodBackOff(true, Map.of())));
      lastExit.forEach(
          (uid, exited) -> {
            BackOff backOff = new BackOff(exited, levels.get(uid), waiting.contains(uid));
            pods.put(uid, new PodBackOff(isSandboxWaiting(uid), Map.of(APP, backOff)));
          });
      return pods;
    }
  }
}
