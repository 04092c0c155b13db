package dev.podrace.spec.neighbour;

import dev.podrace.spec.neighbour.balancer.BalancerRaces;
import dev.podrace.spec.neighbour.balancer.BalancerRules;
import dev.podrace.spec.neighbour.collector.CollectorRaces;
import dev.podrace.spec.neighbour.collector.CollectorRules;
import dev.podrace.spec.neighbour.endpoints.EndpointsRaces;
import dev.podrace.spec.neighbour.endpoints.EndpointsRules;
import dev.podrace.spec.neighbour.installer.InstallerRaces;
import dev.podrace.spec.neighbour.installer.InstallerRules;
import dev.podrace.spec.neighbour.scheduler.SchedulerRaces;
import dev.podrace.spec.neighbour.scheduler.SchedulerRules;
import dev.podrace.spec.race.Race;
import dev.podrace.spec.rule.Rule;
import java.util.List;
import java.util.stream.Stream;

/** What the neighbours add to the catalogue. */
public final class NeighbourRaces {
  private NeighbourRaces() {}

  /** Returns the races. */
  public static List<Race> races() {
    return List.of(
        CollectorRaces.ORPHAN_PATCH_NOT_RETRIED,
        BalancerRaces.TWO_NODE_PREDICATES,
        SchedulerRaces.DELETED_NODE,
        SchedulerRaces.NODE_BEFORE_POD,
        InstallerRaces.SUCCEEDED_BUT_READY,
        InstallerRaces.STALE_OWN_WRITE,
        EndpointsRaces.TERMINAL_POD_IP_REUSED);
  }

  /** Returns the rules. Each scenario checks all those of its neighbour. */
  public static List<Rule> rules() {
    return Stream.of(
            CollectorRules.ALL,
            BalancerRules.ALL,
            SchedulerRules.ALL,
            InstallerRules.ALL,
            EndpointsRules.ALL)
        .flatMap(List::stream)
        .toList();
  }
}
