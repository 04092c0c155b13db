package dev.podrace.stress.component;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.List;
import java.util.Optional;

final class StatusCacheHarness {
  static final Harness<StatusCache, StatusCache.View> HARNESS =
      new Harness<>(
          "StatusCache",
          StatusCache.class,
          StatusCache::create,
          StatusCache.View.EMPTY,
          Specification::new,
          calls(),
          Twin.Flaw.DROPPED_LOCK,
          List.of(
              FRESH.race("observe 1", "begin write"),
              given("observe 1", "begin write").race("observe 2", "await 2"),
              given("observe 1").race("begin write", "await 2"),
              given("observe 1").race("begin write", "snapshot")));

  private StatusCacheHarness() {}

  private static Calls<StatusCache> calls() {
    Calls<StatusCache> calls = new Calls<>();
    for (int version : List.of(1, 2)) {
      OperatorStatus status = new OperatorStatus(version, 1, List.of());
      calls
          .tell("observe " + version, cache -> cache.observe(status))
          .tell("await " + version, cache -> cache.awaitVersion(version));
    }
    return calls
        .tell("begin write", StatusCache::beginWrite)
        .ask("snapshot", StatusCache::snapshot);
  }

  private static final class Specification implements StatusCache {
    private OperatorStatus copy;
    private boolean writing;
    private long awaited;

    @Override
    public void observe(OperatorStatus status) {
      copy = status;
      stopWaitingIfReached();
    }

    @Override
    public void beginWrite() {
      writing = true;
      awaited = 0;
    }

    @Override
    public void awaitVersion(long version) {
      writing = false;
      awaited = version;
      stopWaitingIfReached();
    }

    @Override
    public View snapshot() {
      return new View(Optional.ofNullable(copy), writing, awaited);
    }

    private void stopWaitingIfReached() {
      if (copy != null && copy.version() >= awaited) {
        awaited = 0;
      }
    }
  }
}
