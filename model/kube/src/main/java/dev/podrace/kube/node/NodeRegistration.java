package dev.podrace.kube.node;

import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.NodeCondition;
import io.fabric8.kubernetes.api.model.NodeConditionBuilder;
import io.fabric8.kubernetes.api.model.NodeStatus;
import io.fabric8.kubernetes.api.model.NodeStatusBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.api.model.TaintBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Node object and its lease. One thread at a time may write them. */
final class NodeRegistration {
  private static final String LEASES = "kube-node-lease";
  private static final int LEASE_SECONDS = 40;
  private static final Duration REPORT_PERIOD = Duration.ofMinutes(5);
  private static final String MOST_PODS = "110";

  /** NoExecute would also turn away the pods that name this node themselves. */
  private static final Taint TAINT =
      new TaintBuilder()
          .withKey("podrace.dev/node")
          .withValue("test")
          .withEffect("NoSchedule")
          .build();

  /** The node evicts nothing, so it is a kubelet with no thresholds: never under pressure. */
  private static final List<Condition> NO_PRESSURE =
      List.of(
          new Condition(
              "MemoryPressure",
              "False",
              "KubeletHasSufficientMemory",
              "kubelet has sufficient memory available"),
          new Condition(
              "DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"),
          new Condition(
              "PIDPressure",
              "False",
              "KubeletHasSufficientPID",
              "kubelet has sufficient PID available"));

  private final KubernetesClient client;
  private final String name;
  private final String ip;
  private final Resources capacity;
  private final boolean tainted;
  private volatile @Nullable Node lastRead;
  private Instant reported = Instant.EPOCH;

  private record Condition(String type, String status, String reason, String message) {}

  NodeRegistration(
      KubernetesClient client, String name, String ip, Resources capacity, boolean tainted) {
    this.client = client;
    this.name = name;
    this.ip = ip;
    this.capacity = capacity;
    this.tainted = tainted;
  }

  String name() {
    return name;
  }

  /** Returns the Node as it was last read, or else as it will be registered. */
  Node lastKnown() {
    return Objects.requireNonNullElseGet(lastRead, this::unreported);
  }

  /** Returns the Node as it is now, if the server tells. It fails only if it never has. */
  Node read() {
    try {
      return Objects.requireNonNullElseGet(client.nodes().withName(name).get(), this::unreported);
    } catch (KubernetesClientException e) {
      return Optional.ofNullable(lastRead).orElseThrow(() -> Calls.failure(e));
    }
  }

  /** NodeRestriction wants this on every mirror pod. */
  OwnerReference asOwner() {
    Node known = lastRead;
    if (known == null) {
      throw new PortException("the node is not registered yet");
    }
    return new OwnerReferenceBuilder()
        .withApiVersion("v1")
        .withKind("Node")
        .withName(name)
        .withUid(known.getMetadata().getUid())
        .withController(true)
        .build();
  }

  /**
   * Registers the node if it is absent, mends its status if that is wrong, and renews its lease.
   */
  void report(Optional<String> trouble, String runtimeVersion, Instant now) {
    Node node = client.nodes().withName(name).get();
    if (node == null) {
      node = client.nodes().resource(unreported()).create();
    }
    lastRead = node;
    NodeStatus old = Objects.requireNonNullElseGet(node.getStatus(), NodeStatus::new);
    Condition ready =
        trouble
            .map(why -> new Condition("Ready", "False", "KubeletNotReady", why))
            .orElse(new Condition("Ready", "True", "KubeletReady", "podrace is ready"));
    List<NodeCondition> ours =
        Stream.concat(NO_PRESSURE.stream(), Stream.of(ready))
            .map(condition -> dated(condition, old, now))
            .toList();
    if (!status(old, ours, runtimeVersion).equals(old)
        || now.isAfter(reported.plus(REPORT_PERIOD))) {
      ours.forEach(condition -> condition.setLastHeartbeatTime(Stamps.format(now)));
      Node mended = node.edit().withStatus(status(old, ours, runtimeVersion)).build();
      client.nodes().resource(mended).updateStatus();
      reported = now;
    }
    renewLease(now);
  }

  /** As with the kubelet, labels and taints are the cluster's to change once the node exists. */
  private Node unreported() {
    return new NodeBuilder()
        .withNewMetadata()
        .withName(name)
        .addToLabels("kubernetes.io/hostname", name)
        .addToLabels(Placement.OS_LABEL, Placement.OS)
        .addToLabels("beta.kubernetes.io/os", Placement.OS)
        .addToLabels("kubernetes.io/arch", architecture())
        .addToLabels("beta.kubernetes.io/arch", architecture())
        .endMetadata()
        .withNewSpec()
        .withTaints(tainted ? List.of(TAINT) : List.of())
        .endSpec()
        .build();
  }

  private NodeStatus status(NodeStatus old, List<NodeCondition> ours, String runtimeVersion) {
    Map<String, Quantity> offered =
        Map.of(
            "cpu", new Quantity(capacity.milliCpu() + "m"),
            "memory", new Quantity(Long.toString(capacity.memoryBytes())),
            "pods", new Quantity(MOST_PODS));
    return new NodeStatusBuilder(old)
        .withCapacity(offered)
        .withAllocatable(offered)
        .withAddresses(new NodeAddress(ip, "InternalIP"), new NodeAddress(name, "Hostname"))
        .removeMatchingFromConditions(
            each -> ours.stream().anyMatch(our -> our.getType().equals(each.getType())))
        .addAllToConditions(ours)
        .editOrNewNodeInfo()
        .withOperatingSystem(Placement.OS)
        .withArchitecture(architecture())
        .withContainerRuntimeVersion(runtimeVersion)
        .withKubeletVersion("v1.34.0-podrace")
        .endNodeInfo()
        .build();
  }

  private static NodeCondition dated(Condition condition, NodeStatus old, Instant now) {
    NodeCondition was =
        old.getConditions().stream()
            .filter(each -> condition.type().equals(each.getType()))
            .findFirst()
            .orElseGet(NodeCondition::new);
    return new NodeConditionBuilder()
        .withType(condition.type())
        .withStatus(condition.status())
        .withReason(condition.reason())
        .withMessage(condition.message())
        .withLastHeartbeatTime(was.getLastHeartbeatTime())
        .withLastTransitionTime(
            condition.status().equals(was.getStatus())
                ? was.getLastTransitionTime()
                : Stamps.format(now))
        .build();
  }

  private void renewLease(Instant now) {
    Lease old = client.leases().inNamespace(LEASES).withName(name).get();
    Lease lease =
        (old == null ? new LeaseBuilder() : old.edit())
            .editOrNewMetadata()
            .withNamespace(LEASES)
            .withName(name)
            .withOwnerReferences(asOwner())
            .endMetadata()
            .editOrNewSpec()
            .withHolderIdentity(name)
            .withLeaseDurationSeconds(LEASE_SECONDS)
            .withRenewTime(now.atZone(ZoneOffset.UTC))
            .endSpec()
            .build();
    if (old == null) {
      client.leases().resource(lease).create();
    } else {
      client.leases().resource(lease).update();
    }
  }

  private static String architecture() {
    String java = System.getProperty("os.arch");
    return switch (java) {
      case "aarch64" -> "arm64";
      case "x86_64" -> "amd64";
      default -> java;
    };
  }
}
