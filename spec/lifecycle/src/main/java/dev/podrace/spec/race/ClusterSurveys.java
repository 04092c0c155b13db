package dev.podrace.spec.race;

import dev.podrace.spec.controlplane.UpkeepScenarios;
import dev.podrace.spec.controlplane.WorkloadScenarios;
import java.util.List;

/** The searches of the embedded cluster's controllers. */
final class ClusterSurveys {
  private static final WorkloadScenarios WORKLOADS = WorkloadScenarios.SHIPPED;
  private static final UpkeepScenarios UPKEEP = UpkeepScenarios.SHIPPED;

  static final List<Survey> ALL =
      List.of(
          new Survey(
              "cluster-deployment",
              "A deployment rolls out within its bounds",
              WORKLOADS::deployment),
          new Survey(
              "cluster-deployment-fault",
              "A rollout goes on after a failed call or a restart",
              WORKLOADS::faultyDeployment),
          new Survey(
              "cluster-replica-set",
              "A replica set is scaled, and loses a pod",
              WORKLOADS::replicaSet),
          new Survey(
              "cluster-stateful-set",
              "A stateful set grows and rolls out in order",
              WORKLOADS::statefulSet),
          new Survey(
              "cluster-daemon-set", "A daemon set rolls out over two nodes", WORKLOADS::daemonSet),
          new Survey("cluster-job", "A job counts each pod's end once", WORKLOADS::job),
          new Survey(
              "cluster-deletion", "An owner and its namespace are deleted", UPKEEP::deletion),
          new Survey(
              "cluster-followers",
              "Slices and a disruption budget follow their pods",
              UPKEEP::followers),
          new Survey("cluster-scheduling", "Two pods wait for one place", UPKEEP::scheduling),
          new Survey("cluster-lost-node", "A lost node is tainted and emptied", UPKEEP::lostNode));

  private ClusterSurveys() {}
}
