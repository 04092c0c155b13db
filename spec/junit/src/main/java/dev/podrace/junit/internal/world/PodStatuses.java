package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Fact;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.junit.internal.store.Calendar;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.history.Update.Shown;
import dev.podrace.spec.scenario.WatchedNode;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Converts between a stored pod and the kubelet's model of it. */
final class PodStatuses {
  private final Map<Tree, PodTemplate> templates = new HashMap<>();
  private final Map<Tree, PodSpec> specs = new HashMap<>();
  private final Map<List<Object>, Tree> statuses = new HashMap<>();

  PodTemplate templateOf(Tree pod) {
    return templates.computeIfAbsent(
        Tree.map(
            "spec",
            pod.get("spec"),
            "metadata",
            Tree.map("namespace", Meta.namespace(pod), "name", Meta.name(pod))),
        bare -> {
          try {
            return new PodTemplate(Trees.to(Pod.class, bare));
          } catch (IllegalArgumentException e) {
            throw new NoVerdict(String.valueOf(e.getMessage()), e);
          }
        });
  }

  /** Returns what of the spec its histories depend on. Its readiness gates are applied here. */
  PodSpec manifestOf(Tree pod) {
    return specs.computeIfAbsent(
        pod.get("spec"),
        any -> WatchedNode.untimed(templateOf(pod).manifest().spec()).withReadinessGates());
  }

  /** Returns the status to write. It keeps the conditions that others have set. */
  Tree of(Tree pod, Shown shown, Set<Fact> old) {
    Tree own =
        statuses.computeIfAbsent(
            List.of(templateOf(pod), Meta.uid(pod), shown, old), any -> served(pod, shown, old));
    Tree status = own;
    for (Tree condition : pod.at("status.conditions").items()) {
      String type = condition.get("type").text();
      if (!own.get("conditions").find("type", type).exists()
          && !type.matches("Initialized|.*Ready|PodReadyToStartContainers")) {
        status = status.edit("conditions", all -> all.plus(condition));
      }
    }
    if (pod.at("spec.readinessGates").stream()
            .allMatch(gate -> Conditions.isTrue(pod, gate.get("conditionType").text()))
        || !shown.status().isReady()) {
      return status;
    }
    return status.edit(
        "conditions",
        all ->
            all.mapItems(
                each ->
                    each.get("type").is("Ready")
                        ? each.with("status", "False").with("reason", "ReadinessGatesNotReady")
                        : each));
  }

  private Tree served(Tree pod, Shown shown, Set<Fact> old) {
    Stamp stamp =
        new Stamp(
            0,
            Instant.ofEpochSecond(Calendar.FRESH),
            fact -> old.contains(fact) ? Stamp.DAYS : Duration.ZERO);
    Tree status = Trees.ofBean(templateOf(pod).version(Meta.uid(pod), shown, stamp).getStatus());
    // Each history has its node to itself, so all would have the same addresses.
    int subnet = Math.floorMod(Meta.uid(pod).hashCode(), 250 * 250);
    return Trees.parse(
        status.toString().replace("\"10.88.0.", "\"10." + subnet / 250 + "." + subnet % 250 + "."));
  }
}
