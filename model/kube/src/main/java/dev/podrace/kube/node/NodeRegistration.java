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
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Node object and its lease. One thread at a time may write them. */
final class NodeRegistration {
  private static final String LEASES = "kube-node-lease";
  private static final int LEASE_SECONDS = 40;
  private static final Duration REPORT_PERIOD = Duration.ofMinutes(5);
  private static final String MOST_PODS = "110";

  /** What a node without a limit offers a scheduler: 1,000 cores and 4 TiB. */
  private static final Resources PLENTY = new Resources(1_000_000, 4L << 40);

  private final KubernetesClient client;
  private final String name;
  private final String ip;
  private final Resources capacity;
  private volatile @Nullable String uid;
  private Instant reported = Instant.EPOCH;

  NodeRegistration(KubernetesClient client, String name, String ip, Resources capacity) {
    this.client = client;
    this.name = name;
    this.ip = ip;
    this.capacity = capacity.equals(Resources.UNLIMITED) ? PLENTY : capacity;
  }

  String name() {
    return name;
  }

  /** NodeRestriction wants this on every mirror pod. */
  OwnerReference asOwner() {
    String known = uid;
    if (known == null) {
      throw new PortException("the node is not registered yet");
    }
    return new OwnerReferenceBuilder()
        .withApiVersion("v1")
        .withKind("Node")
        .withName(name)
        .withUid(known)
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
    uid = node.getMetadata().getUid();
    NodeStatus old = Objects.requireNonNullElseGet(node.getStatus(), NodeStatus::new);
    NodeCondition was =
        old.getConditions().stream()
            .filter(NodeRegistration::isReadiness)
            .findFirst()
            .orElseGet(NodeCondition::new);
    NodeCondition ready = readiness(trouble, was, now);
    NodeStatus status = status(old, ready, runtimeVersion);
    if (!status.equals(old) || now.isAfter(reported.plus(REPORT_PERIOD))) {
      ready.setLastHeartbeatTime(Stamps.format(now));
      node.setStatus(status(old, ready, runtimeVersion));
      client.nodes().resource(node).updateStatus();
      reported = now;
    }
    renewLease(now);
  }

  private Node unreported() {
    return new NodeBuilder()
        .withNewMetadata()
        .withName(name)
        .addToLabels("kubernetes.io/hostname", name)
        .addToLabels("kubernetes.io/os", "linux")
        .addToLabels("kubernetes.io/arch", architecture())
        .endMetadata()
        .build();
  }

  private NodeStatus status(NodeStatus old, NodeCondition ready, String runtimeVersion) {
    Map<String, Quantity> offered =
        Map.of(
            "cpu", new Quantity(capacity.milliCpu() + "m"),
            "memory", new Quantity(Long.toString(capacity.memoryBytes())),
            "pods", new Quantity(MOST_PODS));
    return new NodeStatusBuilder(old)
        .withCapacity(offered)
        .withAllocatable(offered)
        .withAddresses(new NodeAddress(ip, "InternalIP"), new NodeAddress(name, "Hostname"))
        .removeMatchingFromConditions(each -> "Ready".equals(each.getType()))
        .addToConditions(ready)
        .editOrNewNodeInfo()
        .withOperatingSystem("linux")
        .withArchitecture(architecture())
        .withContainerRuntimeVersion(runtimeVersion)
        .withKubeletVersion("v1.34.0-podrace")
        .endNodeInfo()
        .build();
  }

  private static NodeCondition readiness(Optional<String> trouble, NodeCondition was, Instant now) {
    String status = trouble.isEmpty() ? "True" : "False";
    return new NodeConditionBuilder()
        .withType("Ready")
        .withStatus(status)
        .withReason(trouble.isEmpty() ? "KubeletReady" : "KubeletNotReady")
        .withMessage(trouble.orElse("podrace is ready"))
        .withLastHeartbeatTime(was.getLastHeartbeatTime())
        .withLastTransitionTime(
            status.equals(was.getStatus()) ? was.getLastTransitionTime() : Stamps.format(now))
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

  private static boolean isReadiness(NodeCondition condition) {
    return "Ready".equals(condition.getType());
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
