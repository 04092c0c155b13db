package dev.podrace.kube.api.type;

import dev.podrace.model.api.tree.Origin;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.api.tree.TreeKind;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One version of a kind, as it is served.
 *
 * @param discovery its entry in the group's list of resources
 * @param subresources the entries of its subresources, by their own names
 * @param definition the definition of a custom kind, and otherwise missing
 */
public record ResourceType(
    String group,
    String version,
    Tree discovery,
    Tree subresources,
    Tree definition,
    Supplier<Schema> schemas) {
  private static final String EVENTS = "events.events.k8s.io";

  /** The two groups of events are one kind, with other names for these fields. */
  private static final Map<String, String> EVENT_FIELDS =
      Map.of(
          "regarding",
          "involvedObject",
          "note",
          "message",
          "reportingController",
          "reportingComponent",
          "deprecatedSource",
          "source",
          "deprecatedCount",
          "count",
          "deprecatedFirstTimestamp",
          "firstTimestamp",
          "deprecatedLastTimestamp",
          "lastTimestamp");

  private static final Set<String> WITH_GENERATION =
      Set.of(
          "Pod",
          "PodTemplate",
          "ReplicationController",
          "Deployment",
          "ReplicaSet",
          "StatefulSet",
          "DaemonSet",
          "Job",
          "CronJob",
          "Ingress",
          "IngressClass",
          "NetworkPolicy",
          "PodDisruptionBudget",
          "EndpointSlice",
          "CustomResourceDefinition",
          "PriorityClass",
          "ValidatingWebhookConfiguration",
          "MutatingWebhookConfiguration");

  public String plural() {
    return discovery.get("name").text();
  }

  public String kind() {
    return discovery.get("kind").text();
  }

  public String apiVersion() {
    return group.isEmpty() ? version : group + "/" + version;
  }

  public String qualified() {
    return group.isEmpty() ? plural() : plural() + "." + group;
  }

  /** Returns the store's name for it, as in {@link Resources}. */
  public String resource() {
    return qualified().equals(EVENTS) ? Resources.EVENTS : qualified();
  }

  public boolean isNamespaced() {
    return discovery.get("namespaced").isTrue();
  }

  public boolean isCustom() {
    return definition.exists();
  }

  public boolean allows(String verb) {
    return discovery.get("verbs").texts().contains(verb);
  }

  public Schema schema() {
    return schemas.get();
  }

  /** Returns what the definition of a custom kind says of this version. */
  public Tree served() {
    return definition.at("spec.versions").find("name", version);
  }

  public TreeKind storeKind(Origin origin) {
    return new TreeKind(
        resource(),
        subresources.has("status"),
        isCustom() || WITH_GENERATION.contains(kind()),
        origin);
  }

  /** Returns how a Status names one object. */
  public Tree details(String name) {
    return Tree.map(
        "name", Tree.of(name).unlessZero(), "group", Tree.of(group).unlessZero(), "kind", plural());
  }

  /** Returns a stored object in this version. */
  public Tree fromStored(Tree stored) {
    requireConvertible(stored.get("apiVersion"));
    Tree object = stored;
    if (qualified().equals(EVENTS)) {
      for (Map.Entry<String, String> field : EVENT_FIELDS.entrySet()) {
        object =
            object.with(field.getKey(), stored.get(field.getValue())).without(field.getValue());
      }
    }
    return object.with("apiVersion", apiVersion());
  }

  /** Returns an object of this version as it is stored. */
  public Tree toStored(Tree object) {
    Tree stored = object;
    if (qualified().equals(EVENTS)) {
      for (Map.Entry<String, String> field : EVENT_FIELDS.entrySet()) {
        stored = stored.with(field.getValue(), object.get(field.getKey())).without(field.getKey());
      }
      return stored.with("apiVersion", "v1");
    }
    if (isCustom()) {
      stored =
          object.with(
              "apiVersion",
              group
                  + "/"
                  + definition
                      .at("spec.versions")
                      .filter(each -> each.get("storage").isTrue())
                      .get(0)
                      .get("name")
                      .text());
      requireConvertible(stored.get("apiVersion"));
    }
    return stored;
  }

  private void requireConvertible(Tree other) {
    if (!other.is(apiVersion())
        && (definition.at("spec.conversion.strategy").is("Webhook")
            || (!isCustom() && !resource().equals(Resources.EVENTS)))) {
      throw ApiError.notImplemented(
          "the conversion of " + qualified() + " between " + other.text() + " and " + apiVersion());
    }
  }
}
