package dev.podrace.spec.neighbour.installer;

import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.world.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The static pod installer's upstream bugs. */
public final class InstallerRaces {
  private static final InstallerSetup.Substitutes TRUSTS_READY =
      InstallerSetup.Substitutes.ofHealth(InstallerRaces::succeededMayBeReady);

  public static final Race SUCCEEDED_BUT_READY =
      new Race(
          "succeeded-but-ready-installer",
          "A member that has exited still shows as Ready, and the installer takes a second one down",
          List.of("openshift/library-go#1911"),
          "A static pod exits, and its mirror pod shows Succeeded while Ready is still True. The"
              + " installer reads that as ready and starts on the next node, so two of three members"
              + " are down. This is a hypothesis, which upstream closed without merging: it needs a"
              + " kubelet that writes the phase and the conditions apart, as current ones do not.",
          "The kubelet writes a terminal phase and Ready=False in one patch, and the installer"
              + " counts Succeeded as pending. Either is enough.",
          InstallerRules.ROLLOUT_SPARES_THE_REST,
          new ExitingMemberScenario(/* tearsStatus= */ true, TRUSTS_READY),
          new ExitingMemberScenario(/* tearsStatus= */ false, InstallerSetup.Substitutes.NONE),
          singleRepairs());

  public static final Race STALE_OWN_WRITE =
      new Race(
          "installer-stale-own-write",
          "The installer does not see its own write, and installs on two nodes at once",
          List.of("openshift/library-go#1913", "openshift/library-go#1929"),
          "The installer records which node it is upgrading with a write that checks no version,"
              + " and reads that record back through a cache. Its next pass finds the cache"
              + " without the write, takes no node to be in progress, and picks again. The members'"
              + " readiness has changed meanwhile, so it picks another node. The cache then delivers both records in turn, and each gets"
              + " an installer pod.",
          "After any attempt to write, the installer reads the live version, and does nothing until"
              + " its cache has reached it.",
          InstallerRules.ONE_INSTALLATION_AT_A_TIME,
          new RolloutScenario(InstallerSetup.Substitutes.ofCache(ForgetsWrites::new)),
          new RolloutScenario(InstallerSetup.Substitutes.NONE),
          Map.of());

  private InstallerRaces() {}

  private static Map<String, Scenario> singleRepairs() {
    Map<String, Scenario> repairs = new LinkedHashMap<>();
    repairs.put(
        "the kubelet's repair alone",
        new ExitingMemberScenario(/* tearsStatus= */ false, TRUSTS_READY));
    repairs.put(
        "the installer's repair alone",
        new ExitingMemberScenario(/* tearsStatus= */ true, InstallerSetup.Substitutes.NONE));
    return repairs;
  }

  private static Member.Health succeededMayBeReady(PodStatus status) {
    return status.phase() == PodPhase.SUCCEEDED && status.isReady()
        ? Member.Health.READY
        : Member.healthOf(status);
  }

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
