package dev.podrace.model.controlplane;

import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.collection.PersistentMap;
import java.util.Map;

/**
 * A node as the API shows it.
 *
 * @param unschedulable whether it is cordoned
 */
public record Node(String name, Map<String, String> labels, boolean ready, boolean unschedulable) {
  /** The label whose value is the node's name. */
  public static final String HOSTNAME = "kubernetes.io/hostname";

  public static final Kind<Node> KIND =
      Kind.of(
          "node",
          node -> Metadata.of(Name.of(node.name())).withLabels(node.labels()),
          (node, all) -> new Node(all.name().name(), all.labels(), node.ready, node.unschedulable));

  /** Copies the labels. */
  public Node {
    labels = PersistentMap.copyOf(labels);
  }

  /** Returns a ready, schedulable node whose only label is {@link #HOSTNAME}. */
  public static Node of(String name) {
    return new Node(name, Map.of(HOSTNAME, name), true, false);
  }

  /** Returns a copy with this label. */
  public Node withLabel(String key, String value) {
    return new Node(name, PersistentMap.copyOf(labels).with(key, value), ready, unschedulable);
  }

  /** Returns a copy with this Ready condition. */
  public Node withReady(boolean condition) {
    return new Node(name, labels, condition, unschedulable);
  }

  /** Returns a copy that is cordoned. */
  public Node cordoned() {
    return new Node(name, labels, ready, true);
  }
}
