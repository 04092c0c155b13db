package dev.podrace.model.api.tree;

import java.util.ArrayList;
import java.util.List;

/** The keys under which a view finds trees. */
public final class Keys {
  private Keys() {}

  public static String namespace(String namespace) {
    return "namespace " + namespace;
  }

  public static String owner(String uid) {
    return "owner " + uid;
  }

  /** Finds the objects of a namespace that have no controller. */
  public static String uncontrolled(String namespace) {
    return "uncontrolled " + namespace;
  }

  /** Finds the pods of a node, or for the empty name those that have none. */
  public static String node(String node) {
    return "node " + node;
  }

  /** Finds pods alone. */
  public static String label(String namespace, String key, String value) {
    return "label " + namespace + " " + key + "=" + value;
  }

  /** Returns a key that finds at least the pods of the namespace that have all these labels. */
  public static String pods(String namespace, Tree labels) {
    return labels.isEmpty()
        ? namespace(namespace)
        : label(namespace, labels.keys().get(0), labels.get(0).text());
  }

  static List<String> of(Tree object, boolean isPod) {
    String namespace = Meta.namespace(object);
    List<String> keys = new ArrayList<>(List.of(namespace(namespace)));
    object.at(Meta.OWNERS).items().forEach(each -> keys.add(owner(each.get("uid").text())));
    if (!Meta.controller(object).exists()) {
      keys.add(uncontrolled(namespace));
    }
    if (isPod) {
      keys.add(node(object.at("spec.nodeName").text()));
      Tree labels = Meta.labels(object);
      labels.keys().forEach(key -> keys.add(label(namespace, key, labels.get(key).text())));
    }
    return keys;
  }
}
