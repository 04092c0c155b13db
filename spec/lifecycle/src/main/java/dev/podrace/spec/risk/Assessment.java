package dev.podrace.spec.risk;

import dev.podrace.spec.controlplane.Replacement;
import java.util.List;

/**
 * What the searches say of one workload.
 *
 * @param risks at most one of each kind
 * @param unjudged a sentence for each question that has no answer, with the reason
 * @param complete whether every search finished
 */
public record Assessment(List<Risk> risks, List<String> unjudged, boolean complete) {
  /** All that limits these searches. */
  public static final List<String> BOUNDS =
      List.of(
          "risks are searched on the shipped kubelet and controllers, with no failure of either",
          "the kubelet's passes take turns in one order; a deletion, the endpoints and the routes"
              + " come at any step",
          "a grace period runs out only in a preStop sleep, readiness gates are open, and no"
              + " deadline passes",
          "one node is drained, or one template changes, and no new pod becomes ready meanwhile",
          "beyond "
              + Replacement.PODS_IN_ANY_ORDER
              + " pods the controllers take turns in one order, and beyond "
              + RolloutRisk.MOST_REPLICAS
              + " the counts are scaled down",
          "a DaemonSet runs on "
              + Replacement.NODES
              + " nodes, or on more than its maxUnavailable");

  /** Copies the lists. */
  public Assessment {
    risks = List.copyOf(risks);
    unjudged = List.copyOf(unjudged);
  }

  /** Searches for every kind of risk to one of the chart's workloads. */
  public static Assessment of(Workload workload, Chart chart) {
    Findings findings = new Findings();
    new TrafficRisks(workload, findings).search(chart);
    new StartRisk(workload, findings).search();
    new HookRisk(workload, findings).search();
    new JobRisk(workload, findings).search();
    new RolloutRisk(workload, chart, findings).search();
    return findings.assessment(chart.unread(workload));
  }
}
