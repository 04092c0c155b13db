package dev.podrace.spec.controlplane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.explorer.Search;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Scenario;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each rule breaks when the controllers are told something untrue. */
class ClusterRulesTest {
  /** Some break before the first step, so there may be nothing to tell. */
  private static void assertBreaks(Rule rule, Scenario scenario) {
    assertThat(new Search(scenario.build(Effort.DEFAULT).model()).only(rule.id()).run().rule())
        .contains(rule.id());
  }

  private static UnaryOperator<Tree> told(String kind, String path, Object value) {
    return object -> object.get("kind").is(kind) ? object.withAt(path, value) : object;
  }

  private static WorkloadScenarios workloads(String kind, String path, Object value) {
    return new WorkloadScenarios(told(kind, path, value));
  }

  private static UpkeepScenarios upkeep(String kind, String path, Object value) {
    return new UpkeepScenarios(told(kind, path, value));
  }

  @Test
  void aRollout() {
    assertBreaks(
        ClusterRules.WITHIN_SURGE,
        workloads("Deployment", "spec.strategy.rollingUpdate.maxSurge", 2)::deployment);
    assertBreaks(
        ClusterRules.KEEPS_AVAILABLE,
        workloads("Deployment", "spec.strategy.rollingUpdate.maxUnavailable", 1)::deployment);
    assertBreaks(ClusterRules.CONVERGES, workloads("ReplicaSet", "spec.replicas", 2)::replicaSet);
  }

  @Test
  void aStatefulSet() {
    assertBreaks(
        ClusterRules.ORDINALS_IN_ORDER,
        workloads("StatefulSet", "spec.podManagementPolicy", "Parallel")::statefulSet);
    assertBreaks(
        ClusterRules.CLAIM_BEFORE_POD,
        workloads("StatefulSet", "spec.volumeClaimTemplates", Tree.MISSING)::statefulSet);
  }

  @Test
  void aDaemonSet() {
    assertBreaks(
        ClusterRules.ONE_DAEMON_PER_NODE,
        workloads("DaemonSet", "spec.updateStrategy.rollingUpdate.maxSurge", 1)::daemonSet);
    assertBreaks(
        ClusterRules.KEEPS_AVAILABLE,
        workloads("DaemonSet", "spec.updateStrategy.rollingUpdate.maxUnavailable", 2)::daemonSet);
  }

  @Test
  void aJob() {
    assertBreaks(ClusterRules.WITHIN_PARALLELISM, workloads("Job", "spec.parallelism", 2)::job);
    assertBreaks(ClusterRules.COUNTS_EACH_POD_ONCE, workloads("Job", "spec.backoffLimit", 0)::job);
  }

  @Test
  void aDeletion() {
    assertBreaks(ClusterRules.HOLDER_GOES_LAST, upkeep("Pod", Meta.OWNERS, Tree.MISSING)::deletion);
    assertBreaks(
        ClusterRules.DELETION_FINISHES, upkeep("Secret", Meta.FINALIZERS, Tree.MISSING)::deletion);
  }

  @Test
  void whatFollowsPodsAndNodes() {
    assertBreaks(
        ClusterRules.SLICES_FOLLOW_PODS, upkeep("Pod", "status.podIP", Tree.MISSING)::followers);
    assertBreaks(
        ClusterRules.BUDGET_FOLLOWS_PODS,
        upkeep("PodDisruptionBudget", "spec.minAvailable", 0)::followers);
    assertBreaks(
        ClusterRules.NO_OVERCOMMIT, upkeep("Node", "status.allocatable.pods", "2")::scheduling);
    assertBreaks(
        ClusterRules.LOST_NODE_IS_EMPTIED,
        upkeep("Pod", "spec.tolerations", Tree.MISSING)::lostNode);
  }
}
