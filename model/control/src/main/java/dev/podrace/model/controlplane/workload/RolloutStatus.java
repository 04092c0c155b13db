package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out a deployment's status. */
record RolloutStatus(RolloutPlan plan, long now) {
  private static final String PROGRESSING = "Progressing";
  private static final String DONE = "NewReplicaSetAvailable";
  private static final String MOVING = "ReplicaSetUpdated";
  private static final String PAUSED = "DeploymentPaused";

  /** Returns when a rollout that makes no more progress has failed. */
  static Optional<Long> deadline(Tree deployment, Tree status) {
    Tree progress = status.get("conditions").find("type", PROGRESSING);
    Tree allowed = deployment.at("spec.progressDeadlineSeconds");
    return allowed.isSet()
            && progress.exists()
            && !progress.get("status").is("False")
            && !List.of(DONE, PAUSED).contains(progress.get("reason").text())
        ? Optional.of(Times.parse(progress.get("lastUpdateTime")) + allowed.number() + 1)
        : Optional.empty();
  }

  boolean isComplete() {
    return plan.current().isPresent()
        && updated() == plan.replicas()
        && plan.total("status.replicas") == plan.replicas()
        && available() == plan.replicas();
  }

  private long updated() {
    return plan.current().map(set -> set.at("status.replicas").number()).orElse(0L);
  }

  private long available() {
    return plan.total("status.availableReplicas");
  }

  Tree status() {
    Tree old = plan.deployment().get("status");
    Tree status =
        old.with("observedGeneration", Meta.generation(plan.deployment()))
            .with("replicas", count(plan.total("status.replicas")))
            .with("updatedReplicas", count(updated()))
            .with("readyReplicas", count(plan.total("status.readyReplicas")))
            .with("availableReplicas", count(available()))
            .with(
                "unavailableReplicas",
                count(Math.max(0, plan.total("spec.replicas") - available())));
    status =
        set(
            status,
            available() >= plan.leastAvailable()
                ? Conditions.of(
                    "Available",
                    true,
                    "MinimumReplicasAvailable",
                    "Deployment has minimum availability.")
                : Conditions.of(
                    "Available",
                    false,
                    "MinimumReplicasUnavailable",
                    "Deployment does not have minimum availability."),
            false);
    Optional<Tree> failure =
        plan.sets().stream()
            .map(set -> Conditions.of(set, "ReplicaFailure"))
            .filter(Tree::exists)
            .findFirst();
    return withProgress(
        old,
        failure.isPresent()
            ? set(status, failure.get(), false)
            : Conditions.remove(status, "ReplicaFailure"));
  }

  private static Tree count(long count) {
    return Tree.of(count).unlessZero();
  }

  private Tree withProgress(Tree old, Tree status) {
    Tree was = old.get("conditions").find("type", PROGRESSING);
    String subject =
        plan.current()
            .map(set -> "ReplicaSet \"" + Meta.name(set) + "\"")
            .orElse("Deployment \"" + Meta.name(plan.deployment()) + "\"");
    if (plan.isPaused()) {
      return was.get("status").is("False")
          ? status
          : set(
              status,
              Conditions.of(PROGRESSING, true, PAUSED, "Deployment is paused")
                  .with("status", "Unknown"),
              false);
    }
    if (isComplete()) {
      return set(
          status,
          Conditions.of(PROGRESSING, true, DONE, subject + " has successfully progressed."),
          false);
    }
    boolean sameSet = was.get("message").text().startsWith(subject);
    if (sameSet
        && was.get("reason").is(DONE)
        && status.get("replicas").equals(status.get("updatedReplicas"))) {
      return status;
    }
    if (!sameSet || was.get("reason").is(DONE) || hasProgressed(old, status)) {
      return set(
          status, Conditions.of(PROGRESSING, true, MOVING, subject + " is progressing."), true);
    }
    return deadline(plan.deployment(), status).filter(time -> time <= now).isPresent()
        ? set(
            status,
            Conditions.of(
                PROGRESSING,
                false,
                "ProgressDeadlineExceeded",
                subject + " has timed out progressing."),
            false)
        : status;
  }

  private static boolean hasProgressed(Tree old, Tree status) {
    return Stream.of("updatedReplicas", "readyReplicas", "availableReplicas")
            .anyMatch(key -> status.get(key).number() > old.get(key).number())
        || outdated(status) < outdated(old);
  }

  private static long outdated(Tree status) {
    return status.get("replicas").number() - status.get("updatedReplicas").number();
  }

  private Tree set(Tree status, Tree condition, boolean isNews) {
    Tree was = status.get("conditions").find("type", condition.get("type").text());
    boolean same =
        !isNews
            && Stream.of("status", "reason", "message")
                .allMatch(key -> was.get(key).equals(condition.get(key)));
    return same
        ? status
        : Conditions.set(status, condition.with("lastUpdateTime", Times.format(now)), now);
  }
}
