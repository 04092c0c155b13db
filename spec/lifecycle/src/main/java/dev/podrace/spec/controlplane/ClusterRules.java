package dev.podrace.spec.controlplane;

import dev.podrace.spec.rule.Rule;
import java.util.List;

/** What must hold of the embedded cluster's controllers. */
public final class ClusterRules {
  public static final Rule WITHIN_SURGE =
      Rule.safety(
          "rollout-within-surge",
          "A deployment never has more pods than its replicas and its surge.");
  public static final Rule KEEPS_AVAILABLE =
      Rule.safety(
          "rollout-keeps-available",
          "A rollout never leaves fewer ready pods than its strategy allows.");
  public static final Rule CONVERGES =
      Rule.liveness(
          "workload-converges",
          "In the end a workload has just the pods that it asks for, ready and of its template, and its status says so.");
  public static final Rule ORDINALS_IN_ORDER =
      Rule.safety(
          "ordinals-in-order",
          "A stateful set's pod is created only when each pod before it is ready.");
  public static final Rule CLAIM_BEFORE_POD =
      Rule.safety("claim-before-pod", "Each pod of a stateful set has its claim.");
  public static final Rule ONE_DAEMON_PER_NODE =
      Rule.safety(
          "one-daemon-per-node", "Without a surge, a node never has two pods of a daemon set.");
  public static final Rule WITHIN_PARALLELISM =
      Rule.safety("job-within-parallelism", "A job never runs more pods than its parallelism.");
  public static final Rule COUNTS_EACH_POD_ONCE =
      Rule.liveness(
          "job-counts-each-pod-once", "A job ends, with each of its pods counted once and let go.");
  public static final Rule HOLDER_GOES_LAST =
      Rule.safety(
          "holder-goes-last",
          "A namespace, or an owner that is deleted in the foreground, outlasts what it holds.");
  public static final Rule DELETION_FINISHES =
      Rule.liveness(
          "deletion-finishes", "A namespace or an owner that is being deleted goes in the end.");
  public static final Rule SLICES_FOLLOW_PODS =
      Rule.liveness(
          "slices-follow-pods", "In the end a service's slices have just its ready pods as ready.");
  public static final Rule BUDGET_FOLLOWS_PODS =
      Rule.liveness(
          "budget-follows-pods",
          "In the end a disruption budget allows just what its ready pods can spare.");
  public static final Rule NO_OVERCOMMIT =
      Rule.safety("no-overcommit", "A node is never given more pods than it has room for.");
  public static final Rule LOST_NODE_IS_EMPTIED =
      Rule.liveness(
          "lost-node-is-emptied",
          "In the end just those pods of a lost node are being deleted that do not tolerate that.");

  public static final List<Rule> ALL =
      List.of(
          WITHIN_SURGE,
          KEEPS_AVAILABLE,
          CONVERGES,
          ORDINALS_IN_ORDER,
          CLAIM_BEFORE_POD,
          ONE_DAEMON_PER_NODE,
          WITHIN_PARALLELISM,
          COUNTS_EACH_POD_ONCE,
          HOLDER_GOES_LAST,
          DELETION_FINISHES,
          SLICES_FOLLOW_PODS,
          BUDGET_FOLLOWS_PODS,
          NO_OVERCOMMIT,
          LOST_NODE_IS_EMPTIED);

  private ClusterRules() {}
}
