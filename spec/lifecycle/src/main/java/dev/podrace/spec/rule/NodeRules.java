package dev.podrace.spec.rule;

import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.stream.Stream;

/** Every rule of a node. They read the ports, and look inside the kubelet only where they must. */
public final class NodeRules {
  private NodeRules() {}

  /** Returns the rules. */
  public static List<Rule> all() {
    return checks().stream().map(NodeRule::rule).toList();
  }

  public static void addTo(ExploredNode node, List<Rule> waived) {
    for (NodeRule each : checks()) {
      if (!waived.contains(each.rule())) {
        each.check().accept(node, each.rule().id());
      }
    }
  }

  private static List<NodeRule> checks() {
    return Stream.of(
            NetworkRules.CHECKS,
            ContainerRules.CHECKS,
            AdmissionRules.CHECKS,
            StatusRules.CHECKS,
            ProbeRules.CHECKS,
            HookRules.CHECKS,
            ReportingRules.CHECKS,
            ProgressRules.CHECKS)
        .flatMap(List::stream)
        .toList();
  }
}
