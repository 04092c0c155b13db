package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.NodeFit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A node with its pods, for the length of one run of the scheduler. */
final class Host {
  final Tree node;
  final List<Tree> pods = new ArrayList<>();

  /** The pods that keep others away. */
  final List<Tree> repellers = new ArrayList<>();

  private final Map<String, BigDecimal> used = new HashMap<>();
  private final Map<String, Integer> byController = new HashMap<>();
  private final List<Tree> ports = new ArrayList<>();

  Host(Tree node) {
    this.node = node;
  }

  void add(Tree pod) {
    pods.add(pod);
    requests(pod).forEach((resource, amount) -> used.merge(resource, amount, BigDecimal::add));
    ports.addAll(hostPorts(pod));
    if (!Meta.isDeleting(pod)) {
      byController.merge(Meta.controller(pod).get("uid").text(), 1, Integer::sum);
    }
    if (!pod.at("spec.affinity.podAntiAffinity").get(NodeFit.REQUIRED).isEmpty()) {
      repellers.add(pod);
    }
  }

  int siblingsOf(Tree pod) {
    return byController.getOrDefault(Meta.controller(pod).get("uid").text(), 0);
  }

  /** Returns why the pod cannot run here, whatever is on the other nodes. */
  Optional<String> refusal(Tree pod) {
    Tree spec = pod.get("spec");
    Tree cordon = Tree.map("key", "node.kubernetes.io/unschedulable", "effect", "NoSchedule");
    if (node.at("spec.unschedulable").isTrue()
        && spec.get("tolerations").stream().noneMatch(each -> NodeFit.tolerates(each, cordon))) {
      return Optional.of("node(s) were unschedulable");
    }
    Optional<Tree> taint = NodeFit.repellingTaint(spec, node, "NoSchedule", "NoExecute");
    if (taint.isPresent()) {
      return Optional.of(
          "node(s) had untolerated taint {"
              + taint.get().get("key").text()
              + ": "
              + taint.get().get("value").text()
              + "}");
    }
    if (!NodeFit.selects(spec, node)) {
      return Optional.of("node(s) didn't match Pod's node affinity/selector");
    }
    if (hostPorts(pod).stream()
        .anyMatch(wanted -> ports.stream().anyMatch(taken -> clash(wanted, taken)))) {
      return Optional.of("node(s) didn't have free ports for the requested pod ports");
    }
    return requests(pod).entrySet().stream()
        .filter(
            each ->
                each.getValue().signum() > 0
                    && each.getValue()
                            .add(used.getOrDefault(each.getKey(), BigDecimal.ZERO))
                            .compareTo(Amounts.of(node.at("status.allocatable").get(each.getKey())))
                        > 0)
        .map(
            each ->
                each.getKey().equals("pods") ? "Too many pods" : "Insufficient " + each.getKey())
        .findFirst();
  }

  private static List<Tree> hostPorts(Tree pod) {
    return pod.at("spec.containers").stream()
        .flatMap(each -> each.get("ports").stream())
        .filter(port -> port.has("hostPort"))
        .toList();
  }

  private static boolean clash(Tree one, Tree other) {
    Set<String> addresses =
        new HashSet<>(
            List.of(
                one.get("hostIP").orElse("0.0.0.0").text(),
                other.get("hostIP").orElse("0.0.0.0").text()));
    return one.get("hostPort").equals(other.get("hostPort"))
        && one.get("protocol").equals(other.get("protocol"))
        && (addresses.size() == 1 || addresses.contains("0.0.0.0"));
  }

  /** Returns the most that the pod requests at one time: an init container runs beside sidecars. */
  private static Map<String, BigDecimal> requests(Tree pod) {
    Map<String, BigDecimal> lasting = new TreeMap<>(Map.of("pods", BigDecimal.ONE));
    Map<String, BigDecimal> peak = new TreeMap<>();
    for (Tree init : pod.at("spec.initContainers").items()) {
      Map<String, BigDecimal> during =
          init.get("restartPolicy").is("Always") ? lasting : new TreeMap<>(lasting);
      addTo(during, init.at("resources.requests"));
      during.forEach((resource, amount) -> peak.merge(resource, amount, BigDecimal::max));
    }
    pod.at("spec.containers")
        .items()
        .forEach(each -> addTo(lasting, each.at("resources.requests")));
    lasting.forEach((resource, amount) -> peak.merge(resource, amount, BigDecimal::max));
    addTo(peak, pod.at("spec.overhead"));
    return peak;
  }

  private static void addTo(Map<String, BigDecimal> sums, Tree amounts) {
    amounts
        .keys()
        .forEach(
            resource -> sums.merge(resource, Amounts.of(amounts.get(resource)), BigDecimal::add));
  }
}
