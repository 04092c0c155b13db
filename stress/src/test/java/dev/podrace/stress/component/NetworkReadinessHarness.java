package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.sandboxOf;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class NetworkReadinessHarness {
  static final Harness<NetworkReadiness, Map<SandboxId, Boolean>> HARNESS =
      new Harness<>(
          "NetworkReadiness",
          NetworkReadiness.class,
          NetworkReadiness::create,
          Map.of(),
          Specification::new,
          calls(),
          Twin.Flaw.DROPPED_LOCK,
          List.of(
              FRESH.race("ready a", "not ready b"),
              FRESH.race("not ready a", "ready a"),
              given("ready a").race("not ready a", "is not ready a"),
              given("not ready a").race("clear a", "is not ready a")));

  private NetworkReadinessHarness() {}

  private static Calls<NetworkReadiness> calls() {
    Calls<NetworkReadiness> calls = new Calls<>();
    for (PodUid uid : List.of(A, B)) {
      SandboxId sandbox = sandboxOf(uid);
      calls
          .tell("ready " + uid, flags -> flags.set(sandbox, true))
          .tell("not ready " + uid, flags -> flags.set(sandbox, false))
          .tell("clear " + uid, flags -> flags.clear(sandbox))
          .ask("is not ready " + uid, flags -> flags.isKnownNotReady(sandbox));
    }
    return calls.ask("snapshot", NetworkReadiness::snapshot);
  }

  private static final class Specification implements NetworkReadiness {
    private final Map<SandboxId, Boolean> flags = new HashMap<>();

    @Override
    public void set(SandboxId sandbox, boolean ready) {
      flags.put(sandbox, ready);
    }

    @Override
    public boolean isKnownNotReady(SandboxId sandbox) {
      return !flags.getOrDefault(sandbox, true);
    }

    @Override
    public void clear(SandboxId sandbox) {
      flags.remove(sandbox);
    }

    @Override
    public Map<SandboxId, Boolean> snapshot() {
      return Map.copyOf(flags);
    }
  }
}
