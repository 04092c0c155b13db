package dev.podrace.spec.risk;

import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.controlplane.Replacement;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Searches for a rollout or a drain that leaves a workload no ready pod. */
record RolloutRisk(Workload workload, Chart chart, Findings findings) {
  /** At this size every percentage is still a whole number of pods. */
  static final int MOST_REPLICAS = 100;

  private static final List<String> ROLLED = List.of("Deployment", "StatefulSet", "DaemonSet");
  private static final List<String> DRAINED =
      List.of("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController");

  private static final List<String> COUNTS =
      List.of(
          "replicas",
          "strategy.rollingUpdate.maxSurge",
          "strategy.rollingUpdate.maxUnavailable",
          "updateStrategy.rollingUpdate.maxSurge",
          "updateStrategy.rollingUpdate.maxUnavailable",
          "updateStrategy.rollingUpdate.partition");

  void search() {
    if (!ROLLED.contains(workload.kind()) && !DRAINED.contains(workload.kind())) {
      return;
    }
    Optional<String> placeholder = COUNTS.stream().filter(this::isNoCount).findFirst();
    if (placeholder.isPresent()) {
      findings.cannotJudge(
          Hazard.ROLLOUT_DROPS_ALL, "spec." + placeholder.get() + " is not a valid count");
      return;
    }
    if (chart.lacks(workload, "HorizontalPodAutoscaler", "ScaledObject")) {
      findings.cannotJudge(Hazard.ROLLOUT_DROPS_ALL, "the invalid autoscaler may set the replicas");
      return;
    }
    if (chart.replicasOf(workload) < 1) {
      return;
    }
    if (ROLLED.contains(workload.kind())) {
      rollout();
      nodeLocalServices();
    }
    // Nobody waits for a worker's pod, unless a budget says so.
    if (DRAINED.contains(workload.kind())
        && !(chart.servicesOf(workload).isEmpty() && chart.budgetsOf(workload).isEmpty())) {
      drain();
    }
  }

  /** The searches count the ready pods of all nodes together, which such a Service does not. */
  private void nodeLocalServices() {
    Tree strategy = spec().get("updateStrategy");
    boolean surges =
        !strategy.at("rollingUpdate.maxSurge").orElse(0).equals(Tree.of(0))
            && !strategy.at("rollingUpdate.maxSurge").is("0%");
    if (workload.kind().equals("DaemonSet") && (surges || strategy.get("type").is("OnDelete"))) {
      return;
    }
    for (Tree service : chart.servicesOf(workload)) {
      if (service.at("spec.internalTrafficPolicy").is("Local")) {
        findings.cannotJudge(
            Hazard.ROLLOUT_DROPS_ALL,
            "Service "
                + Meta.name(service)
                + " keeps requests on their own node, which a rollout may leave with no ready pod");
      }
    }
  }

  private boolean isNoCount(String path) {
    Tree value = spec().at(path);
    return value.isSet() && (!Chart.isCount(value) || (value.isText() && !path.contains(".max")));
  }

  private void rollout() {
    boolean deployment = workload.kind().equals("Deployment");
    Tree strategy = spec().get(deployment ? "strategy" : "updateStrategy");
    if (!strategy
        .get("type")
        .text()
        .matches(deployment ? "RollingUpdate|Recreate" : "RollingUpdate|OnDelete")) {
      findings.cannotJudge(
          Hazard.ROLLOUT_DROPS_ALL,
          "the type of the strategy is not one that a " + workload.kind() + " has");
      return;
    }
    if (workload.kind().equals("StatefulSet")
        && !spec().at("updateStrategy.rollingUpdate.maxUnavailable").orElse(1).equals(Tree.of(1))) {
      findings.cannotJudge(
          Hazard.ROLLOUT_DROPS_ALL,
          "a StatefulSet's maxUnavailable is not modelled, so its pods are replaced one at a time");
    }
    String change =
        switch (workload.kind()) {
          case "Deployment" ->
              "Set strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 0, maxSurge:"
                  + " 1}}.";
          case "DaemonSet" -> "Set updateStrategy.rollingUpdate.maxUnavailable: 1.";
          default -> moreReplicas();
        };
    story(new Replacement(owner(), List.of(), List.of()), Replacement::rollout)
        .ifPresent(
            story ->
                findings.add(
                    Hazard.ROLLOUT_DROPS_ALL,
                    "A rollout leaves no ready pod.",
                    story,
                    List.of(change)));
  }

  private void drain() {
    if (chart.lacks(workload, "PodDisruptionBudget")) {
      findings.cannotJudge(
          Hazard.ROLLOUT_DROPS_ALL, "the invalid budget may be meant to hold up a drain");
      return;
    }
    List<Tree> budgets = chart.budgetsOf(workload);
    List<Replacement.Owner> others = new ArrayList<>();
    for (Workload other : chart.workloads()) {
      if (!other.equals(workload)
          && DRAINED.contains(other.kind())
          && chart.budgetsOf(other).stream().anyMatch(budgets::contains)) {
        others.add(
            new Replacement.Owner(
                "ReplicaSet",
                "other." + others.size(),
                other.labels(),
                Tree.map(
                    "replicas",
                    Math.min(
                        MOST_REPLICAS, scaled(Tree.of(chart.replicasOf(other)), true).number()))));
      }
    }
    List<Tree> specs =
        budgets.stream()
            .map(
                budget ->
                    budget
                        .get("spec")
                        .edit("minAvailable", count -> scaled(count, true))
                        .edit("maxUnavailable", count -> scaled(count, false)))
            .toList();
    long together = onOneNode();
    List<String> changes = new ArrayList<>();
    if (replicas() == 1) {
      changes.add(moreReplicas());
    }
    if (budgets.isEmpty()) {
      changes.add("Add a PodDisruptionBudget that selects these pods, with maxUnavailable: 1.");
    } else if (replicas() > 1 || !budgets.get(0).at("spec.maxUnavailable").equals(Tree.of(1))) {
      changes.add(
          "Make maxUnavailable: 1 the only limit of PodDisruptionBudget "
              + Meta.name(budgets.get(0))
              + ".");
    }
    String setting =
        "user: drains the node that has "
            + (together == 1 ? "the only pod" : "all the pods")
            + (budgets.isEmpty()
                ? ", which no PodDisruptionBudget covers"
                : ", and PodDisruptionBudget " + Meta.name(budgets.get(0)) + " allows it");
    story(new Replacement(owner(), specs, others), each -> each.drain(together))
        .ifPresent(
            story ->
                findings.add(
                    Hazard.ROLLOUT_DROPS_ALL,
                    "A drain of one node leaves no ready pod.",
                    Lists.concat(List.of(setting), story),
                    changes));
  }

  private Optional<List<String>> story(
      Replacement replacement, Function<Replacement, World> event) {
    return findings
        .search(Hazard.ROLLOUT_DROPS_ALL, event.apply(replacement).model())
        .map(replacement::tell)
        .map(steps -> Lists.concat(scaling(), steps));
  }

  private List<String> scaling() {
    long all = chart.replicasOf(workload);
    return all > MOST_REPLICAS
        ? List.of("in this story, " + MOST_REPLICAS + " pods stand for the " + all)
        : List.of();
  }

  private String moreReplicas() {
    return chart
        .scalerOf(workload)
        .map(
            scaler ->
                "Set "
                    + Chart.minimumOf(scaler)
                    + ": 2 or more in "
                    + scaler.get("kind").text()
                    + " "
                    + Meta.name(scaler)
                    + ".")
        .orElse("Set replicas: 2 or more.");
  }

  /** Returns the most pods that the scheduler may put on one of several nodes. */
  private long onOneNode() {
    Tree pod = workload.template().get("spec");
    boolean apart =
        pod.at("affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution").stream()
                .filter(
                    term ->
                        term.get("namespaces").isEmpty()
                            || term.get("namespaces").texts().contains(workload.namespace()))
                .anyMatch(this::isAboutItself)
            || workload.longRunning().stream()
                .flatMap(each -> workload.written(each).get("ports").stream())
                .anyMatch(
                    port -> port.get("hostPort").number() > 0 || pod.get("hostNetwork").isTrue());
    return apart
        ? 1
        : pod.get("topologySpreadConstraints").stream()
            .filter(
                each -> !each.get("whenUnsatisfiable").is("ScheduleAnyway") && isAboutItself(each))
            .mapToLong(each -> (replicas() + Math.max(1, each.get("maxSkew").number())) / 2)
            .reduce(replicas(), Math::min);
  }

  private boolean isAboutItself(Tree term) {
    return Selector.matches(term.get("labelSelector"), workload.labels());
  }

  private Replacement.Owner owner() {
    Tree own =
        switch (workload.kind()) {
          case "Deployment" ->
              Tree.map(
                  "strategy",
                  spec()
                      .get("strategy")
                      .edit("rollingUpdate.maxUnavailable", count -> scaled(count, false))
                      .edit("rollingUpdate.maxSurge", count -> scaled(count, true)));
          // Pods start together, which shortens the way to the setting and changes no rollout.
          case "StatefulSet" ->
              Tree.map(
                  "podManagementPolicy",
                  "Parallel",
                  "updateStrategy",
                  spec()
                      .get("updateStrategy")
                      .edit("rollingUpdate.partition", count -> scaled(count, true)));
          case "DaemonSet" ->
              Tree.map(
                  "updateStrategy",
                  spec()
                      .get("updateStrategy")
                      .edit(
                          "rollingUpdate.maxUnavailable",
                          count ->
                              count.number() < Replacement.NODES
                                  ? count
                                  : Tree.of(Replacement.NODES - 1)));
          default -> Tree.EMPTY;
        };
    String kind = workload.kind().equals("ReplicationController") ? "ReplicaSet" : workload.kind();
    return new Replacement.Owner(
        kind, "workload", workload.labels(), own.with("replicas", replicas()));
  }

  private Tree spec() {
    return workload.object().get("spec");
  }

  private long replicas() {
    return Math.min(MOST_REPLICAS, chart.replicasOf(workload));
  }

  /**
   * Shrinks a count of pods as the replicas are shrunk. The rounding keeps none and all apart from
   * some.
   */
  private Tree scaled(Tree count, boolean roundsUp) {
    long all = chart.replicasOf(workload);
    return count.number() <= 0 || all <= MOST_REPLICAS
        ? count
        : Tree.of((count.number() * MOST_REPLICAS + (roundsUp ? all - 1 : 0)) / all);
  }
}
