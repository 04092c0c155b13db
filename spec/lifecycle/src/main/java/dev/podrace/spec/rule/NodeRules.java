package dev.podrace.spec.rule;

import dev.podrace.spec.world.Bound;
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

  /** Returns the bound that leaves a rule unchecked. */
  public static Bound waiving(Rule rule) {
    return Bound.of(
        "the rule " + rule.id() + " is not checked", node -> node.waivedRules.add(rule.id()));
  }

  /** Adds every rule that no bound waives. */
  public static void addTo(ExploredNode node) {
    node.exposeToRules();
    for (NodeRule each : checks()) {
      if (!node.waivedRules.contains(each.rule().id())) {
        each.check().accept(node, each.rule().id());
        node.model.casesOf(each.rule().id(), Cases.of(each.rule(), node));
      }
    }
  }

  private static List<NodeRule> checks() {
    return Stream.of(
            NetworkRules.CHECKS,
            ContainerRules.CHECKS,
            NeedRules.CHECKS,
            DurationRules.CHECKS,
            AdmissionRules.CHECKS,
            DisruptionRules.CHECKS,
            RestraintRules.CHECKS,
            StatusRules.CHECKS,
            TruthRules.CHECKS,
            ProbeRules.CHECKS,
            HookRules.CHECKS,
            ReportingRules.CHECKS,
            ProgressRules.CHECKS)
        .flatMap(List::stream)
        .toList();
  }
}
