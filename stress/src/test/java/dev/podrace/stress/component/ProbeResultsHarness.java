package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.A1;
import static dev.podrace.stress.component.Fixtures.A2;
import static dev.podrace.stress.component.Fixtures.APP;
import static dev.podrace.stress.component.Fixtures.B1;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.prober.ProbeKey;
import dev.podrace.model.prober.ProbeResults;
import dev.podrace.model.prober.ProbeRun;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class ProbeResultsHarness {
  private static final ProbeKey LIVENESS = new ProbeKey(APP, ProbeType.LIVENESS);
  private static final ProbeKey READINESS = new ProbeKey(APP, ProbeType.READINESS);
  private static final int THRESHOLD = 2;

  static final Harness<ProbeResults, Map<PodUid, Map<ProbeKey, ProbeRun>>> HARNESS =
      new Harness<>(
          "ProbeResults",
          ProbeResults.class,
          ProbeResults::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.CAS_WITHOUT_RETRY,
          List.of(
              given("see a1").race("dead a1", "dead a1"),
              FRESH.race("see a1", "see b1"),
              given("dead a1").race("dead a1", "see a2"),
              given("dead a1").race("alive a1", "unready a1"),
              given("dead a1").race("dead a1", "failed a"),
              given("dead a1", "dead a1").race("remove a", "failed a")));

  private ProbeResultsHarness() {}

  private static Calls<ProbeResults> calls() {
    Calls<ProbeResults> calls = new Calls<>();
    for (ContainerId id : List.of(A1, A2, B1)) {
      calls
          .ask("see " + id, results -> results.firstSight(LIVENESS, id))
          .tell("alive " + id, results -> results.confirm(LIVENESS, id))
          .ask("dead " + id, results -> results.contradict(LIVENESS, id, THRESHOLD));
    }
    return calls
        .ask("unready a1", results -> results.contradict(READINESS, A1, THRESHOLD))
        .ask("failed a", results -> results.failedContainers(A))
        .tell("remove a", results -> results.removePod(A))
        .ask("snapshot", ProbeResults::snapshot);
  }

  private static final class Specification implements ProbeResults {
    private record Slot(PodUid pod, ProbeKey probe) {}

    private static final class Tally {
      final ContainerId instance;
      int against;
      boolean failed;

      Tally(ContainerId instance) {
        this.instance = instance;
      }
    }

    private final Map<Slot, Tally> tallies = new HashMap<>();

    @Override
    public boolean firstSight(ProbeKey probe, ContainerId instance) {
      if (tally(probe, instance) != null) {
        return false;
      }
      tallies.put(new Slot(instance.pod(), probe), new Tally(instance));
      return true;
    }

    @Override
    public void confirm(ProbeKey probe, ContainerId instance) {
      Tally tally = tally(probe, instance);
      if (tally != null) {
        tally.against = 0;
      }
    }

    @Override
    public boolean contradict(ProbeKey probe, ContainerId instance, int threshold) {
      firstSight(probe, instance);
      Tally tally = tally(probe, instance);
      if (tally.failed || ++tally.against < threshold) {
        return false;
      }
      tally.against = 0;
      tally.failed = probe.type() != ProbeType.READINESS;
      return true;
    }

    @Override
    public List<ContainerId> failedContainers(PodUid uid) {
      return tallies.values().stream()
          .filter(tally -> tally.failed && tally.instance.pod().equals(uid))
          .map(tally -> tally.instance)
          .toList();
    }

    @Override
    public void removePod(PodUid uid) {
      tallies.keySet().removeIf(slot -> slot.pod().equals(uid));
    }

    @Override
    public Map<PodUid, Map<ProbeKey, ProbeRun>> snapshot() {
      Map<PodUid, Map<ProbeKey, ProbeRun>> pods = new HashMap<>();
      tallies.forEach(
          (slot, tally) ->
              pods.computeIfAbsent(slot.pod(), any -> new HashMap<>())
                  .put(slot.probe(), new ProbeRun(tally.instance, tally.against, tally.failed)));
      return pods;
    }

    private Tally tally(ProbeKey probe, ContainerId instance) {
      Tally tally = tallies.get(new Slot(instance.pod(), probe));
      return tally != null && tally.instance.equals(instance) ? tally : null;
    }
  }
}
