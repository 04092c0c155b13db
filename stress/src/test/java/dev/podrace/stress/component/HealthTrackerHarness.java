package dev.podrace.stress.component;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.health.Health;
import dev.podrace.model.health.HealthTracker;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.List;

final class HealthTrackerHarness {
  static final Harness<HealthTracker, Health> HARNESS =
      new Harness<>(
          "HealthTracker",
          HealthTracker.class,
          HealthTracker::create,
          Health.STARTING,
          Specification::new,
          calls(),
          Twin.Flaw.CAS_WITHOUT_RETRY,
          List.of(
              FRESH.race("relist ran", "relist ran"),
              FRESH.race("relist ran", "check sync loop"),
              given("check sync loop").race("sync loop ran", "check sync loop"),
              given("relist ran", "check relist").race("relist ran", "check relist"),
              given("relist ran", "check relist").race("check relist", "is runtime up")));

  private HealthTrackerHarness() {}

  private static Calls<HealthTracker> calls() {
    return new Calls<HealthTracker>()
        .tell("sync loop ran", HealthTracker::syncLoopRan)
        .ask("relist ran", HealthTracker::relistRan)
        .tell("check sync loop", HealthTracker::checkSyncLoop)
        .tell("check relist", HealthTracker::checkRelist)
        .ask("is runtime up", HealthTracker::isRuntimeUp)
        .ask("snapshot", HealthTracker::snapshot);
  }

  /** Counts each loop's checks since its last beat. */
  private static final class Specification implements HealthTracker {
    private int syncLoopChecks = 0;
    private int relistChecks = 2;

    @Override
    public void syncLoopRan() {
      syncLoopChecks = 0;
    }

    @Override
    public boolean relistRan() {
      boolean outage = !isRuntimeUp();
      relistChecks = 0;
      return outage;
    }

    @Override
    public void checkSyncLoop() {
      syncLoopChecks++;
    }

    @Override
    public void checkRelist() {
      relistChecks++;
    }

    @Override
    public boolean isRuntimeUp() {
      return relistChecks < 2;
    }

    @Override
    public Health snapshot() {
      return new Health(pulse(syncLoopChecks), pulse(relistChecks));
    }

    private static Health.Pulse pulse(int checks) {
      return switch (checks) {
        case 0 -> Health.Pulse.BEATING;
        case 1 -> Health.Pulse.QUIET;
        default -> Health.Pulse.LAPSED;
      };
    }
  }
}
