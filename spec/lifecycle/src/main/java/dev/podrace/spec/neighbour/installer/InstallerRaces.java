package dev.podrace.spec.neighbour.installer;

import dev.podrace.model.neighbour.installer.OperatorStatus;
import dev.podrace.model.neighbour.installer.StatusCache;
import dev.podrace.spec.check.Race;
import java.util.List;
import java.util.Map;

/** The static pod installer's upstream bugs. */
public final class InstallerRaces {
  public static final Race STALE_OWN_WRITE =
      new Race(
          "installer-stale-own-write",
          "The installer does not see its own write, and installs on two nodes at once",
          List.of("openshift/library-go#1913", "openshift/library-go#1929"),
          "The installer records which node it is upgrading with a write that checks no version,"
              + " and reads that record back through a cache. Its next pass finds the cache"
              + " without the write, takes no node to be in progress, and picks another, which has"
              + " just turned unready. The cache then delivers both records in turn, and each gets"
              + " an installer pod.",
          "After any attempt to write, the installer reads the live version, and does nothing until"
              + " its cache has reached it.",
          InstallerRules.ONE_INSTALLATION_AT_A_TIME,
          new RolloutScenario(InstallerSetup.Substitutes.ofCache(ForgetsWrites::new)),
          new RolloutScenario(InstallerSetup.Substitutes.NONE),
          Map.of());

  private InstallerRaces() {}

  private record ForgetsWrites(StatusCache real) implements StatusCache {
    @Override
    public void observe(OperatorStatus status) {
      real.observe(status);
    }

    @Override
    public void beginWrite() {}

    @Override
    public void awaitVersion(long version) {}

    @Override
    public View snapshot() {
      return real.snapshot();
    }
  }
}
