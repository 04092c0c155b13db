package dev.podrace.kube.node;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.Refusal;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.NodeSpec;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a pod demands of its node. The model's admission decides what follows from it. */
final class Placement {
  static final String OS = "linux";
  static final String OS_LABEL = "kubernetes.io/os";
  static final String NO_EXECUTE = "NoExecute";

  private Placement() {}

  static Optional<Refusal> mismatch(Pod pod, Node node) {
    PodSpec spec = pod.getSpec();
    if (!OS.equals(orEmpty(pod.getMetadata().getLabels()).getOrDefault(OS_LABEL, OS))) {
      String why = "Failed to admit pod as the `" + OS_LABEL + "` label doesn't match node label";
      return Optional.of(new Refusal(Reason.OS_LABEL, why));
    }
    if (spec.getOs() != null && !OS.equals(spec.getOs().getName())) {
      String why = "Failed to admit pod as the OS field doesn't match node OS";
      return Optional.of(new Refusal(Reason.OS_NOT_SUPPORTED, why));
    }
    if (!selects(spec, node)) {
      return Optional.of(
          Refusal.byFilter(Reason.NODE_AFFINITY, "didn't match Pod's node affinity/selector"));
    }
    // The other effects are for the scheduler alone.
    return requireNonNullElse(node.getSpec(), new NodeSpec()).getTaints().stream()
        .filter(taint -> NO_EXECUTE.equals(taint.getEffect()))
        .filter(taint -> spec.getTolerations().stream().noneMatch(each -> tolerates(each, taint)))
        .findFirst()
        .map(
            taint ->
                Refusal.byFilter(
                    Reason.TAINT_TOLERATION, "had taints that the pod didn't tolerate"));
  }

  /** An init container that is no sidecar is soon gone, and takes no port. */
  static List<HostPort> hostPorts(PodSpec spec) {
    boolean hostNetwork = requireNonNullElse(spec.getHostNetwork(), false);
    return Stream.concat(
            spec.getInitContainers().stream()
                .filter(each -> "Always".equals(each.getRestartPolicy())),
            spec.getContainers().stream())
        .flatMap(container -> container.getPorts().stream())
        .map(port -> hostPort(port, hostNetwork))
        .filter(port -> port.port() > 0)
        .toList();
  }

  /** It applies the API server's defaults, since a static pod has passed none. */
  private static HostPort hostPort(ContainerPort port, boolean hostNetwork) {
    return new HostPort(
        or(port.getHostIP(), HostPort.ANY_ADDRESS),
        or(port.getProtocol(), "TCP"),
        requireNonNullElse(hostNetwork ? port.getContainerPort() : port.getHostPort(), 0));
  }

  private static boolean selects(PodSpec spec, Node node) {
    Map<String, String> labels = orEmpty(node.getMetadata().getLabels());
    Map<String, String> fields = Map.of("metadata.name", node.getMetadata().getName());
    return labels.entrySet().containsAll(orEmpty(spec.getNodeSelector()).entrySet())
        && Optional.ofNullable(spec.getAffinity())
            .map(Affinity::getNodeAffinity)
            .map(NodeAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
            .map(
                required ->
                    required.getNodeSelectorTerms().stream()
                        .anyMatch(term -> matches(term, labels, fields)))
            .orElse(true);
  }

  /** A term that demands nothing matches no node. */
  private static boolean matches(
      NodeSelectorTerm term, Map<String, String> labels, Map<String, String> fields) {
    return !(term.getMatchExpressions().isEmpty() && term.getMatchFields().isEmpty())
        && term.getMatchExpressions().stream().allMatch(each -> holds(each, labels))
        && term.getMatchFields().stream().allMatch(each -> holds(each, fields));
  }

  private static boolean holds(NodeSelectorRequirement demand, Map<String, String> facts) {
    String value = facts.get(or(demand.getKey(), ""));
    List<String> values = demand.getValues();
    try {
      return switch (or(demand.getOperator(), "")) {
        case "In" -> value != null && values.contains(value);
        case "NotIn" -> value == null || !values.contains(value);
        case "Exists" -> value != null;
        case "DoesNotExist" -> value == null;
        case "Gt" -> values.size() == 1 && Long.parseLong(value) > Long.parseLong(values.get(0));
        case "Lt" -> values.size() == 1 && Long.parseLong(value) < Long.parseLong(values.get(0));
        default -> false;
      };
    } catch (NumberFormatException e) {
      return false; // The label is missing, or is no number.
    }
  }

  private static boolean tolerates(Toleration toleration, Taint taint) {
    return or(toleration.getEffect(), taint.getEffect()).equals(taint.getEffect())
        && or(toleration.getKey(), taint.getKey()).equals(taint.getKey())
        && switch (or(toleration.getOperator(), "Equal")) {
          case "Exists" -> true;
          case "Equal" -> or(toleration.getValue(), "").equals(or(taint.getValue(), ""));
          default -> false;
        };
  }

  private static String or(@Nullable String text, String ifUnset) {
    return text == null || text.isEmpty() ? ifUnset : text;
  }

  private static Map<String, String> orEmpty(@Nullable Map<String, String> map) {
    return requireNonNullElse(map, Map.of());
  }
}
