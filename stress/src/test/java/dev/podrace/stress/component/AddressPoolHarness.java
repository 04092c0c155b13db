package dev.podrace.stress.component;

import static dev.podrace.stress.component.Fixtures.A;
import static dev.podrace.stress.component.Fixtures.B;
import static dev.podrace.stress.component.Fixtures.C;
import static dev.podrace.stress.component.Fixtures.sandboxOf;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Three sandboxes compete for two addresses. */
final class AddressPoolHarness {
  private static final int SIZE = 2;

  static final Harness<AddressPool, Leases> HARNESS =
      new Harness<>(
          "AddressPool",
          AddressPool.class,
          AddressPool::create,
          Leases.ofSize(SIZE),
          Specification::new,
          calls(),
          Twin.Flaw.CHECK_THEN_ACT,
          List.of(
              FRESH.race("allocate a", "allocate b"),
              FRESH.race("allocate a", "allocate a"),
              given("allocate a").race("allocate b", "allocate c"),
              given("allocate a", "allocate b").race("release a", "allocate c"),
              given("allocate a").race("release a", "look up a")));

  private AddressPoolHarness() {}

  private static Calls<AddressPool> calls() {
    Calls<AddressPool> calls = new Calls<>();
    for (PodUid uid : List.of(A, B, C)) {
      SandboxId sandbox = sandboxOf(uid);
      calls
          .ask("allocate " + uid, pool -> pool.allocate(sandbox))
          .ask("look up " + uid, pool -> pool.lookUp(sandbox))
          .tell("release " + uid, pool -> pool.release(sandbox));
    }
    return calls.ask(
        "snapshot",
        pool -> pool instanceof Specification plain ? plain.held() : pool.snapshot().held());
  }

  private static final class Specification implements AddressPool {
    private final Map<SandboxId, Integer> held = new HashMap<>();

    @Override
    public Optional<Integer> allocate(SandboxId sandbox) {
      for (int number = 0; number < SIZE; number++) {
        if (!held.containsValue(number)) {
          held.putIfAbsent(sandbox, number);
        }
      }
      return lookUp(sandbox);
    }

    @Override
    public Optional<Integer> lookUp(SandboxId sandbox) {
      return Optional.ofNullable(held.get(sandbox));
    }

    @Override
    public void release(SandboxId sandbox) {
      held.remove(sandbox);
    }

    @Override
    public Leases snapshot() {
      throw new UnsupportedOperationException("only the shipped code can make leases: use held()");
    }

    Map<SandboxId, Integer> held() {
      return Map.copyOf(held);
    }
  }
}
