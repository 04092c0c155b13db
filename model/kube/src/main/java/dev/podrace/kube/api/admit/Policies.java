package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Refuses a write that a webhook or a policy would have had a say in, since none is run here. */
public final class Policies {
  private static final String GROUP = "admissionregistration.k8s.io";
  private static final Set<String> INERT =
      Set.of(
          Resources.CRON_JOBS,
          "replicationcontrollers",
          "horizontalpodautoscalers.autoscaling",
          "resourcequotas",
          "limitranges",
          "apiservices.apiregistration.k8s.io");

  private Policies() {}

  /** Returns a warning for a kind that a real cluster acts on, and this one only stores. */
  public static Optional<String> warningFor(ResourceType type) {
    return Optional.of("podrace's cluster stores a " + type.kind() + ", but nothing acts on it")
        .filter(any -> INERT.contains(type.resource()));
  }

  /** The operation is CREATE, UPDATE or DELETE. */
  public static void refuseIfAny(
      Kinds kinds, ResourceType type, String subresource, String operation, Tree object) {
    if (type.group().equals(GROUP)) {
      return;
    }
    Predicate<Tree> covers =
        hook ->
            hook.get("rules").orElse(hook.get("resourceRules")).stream()
                    .anyMatch(rule -> covers(rule, type, subresource, operation))
                && Selector.matches(
                    hook.get("objectSelector").orElse(Tree.EMPTY), Meta.labels(object))
                && (!type.isNamespaced()
                    || Selector.matches(
                        hook.get("namespaceSelector").orElse(Tree.EMPTY),
                        Meta.labels(
                            Tree.of(
                                kinds
                                    .view(Resources.NAMESPACES)
                                    .get(Name.of(Meta.namespace(object)))))));
    for (String sort : List.of("mutating", "validating")) {
      for (Tree configuration : kinds.view(sort + "webhookconfigurations." + GROUP).list()) {
        if (configuration.get("webhooks").stream().anyMatch(covers)) {
          throw ApiError.notImplemented(
              "admission webhooks, and " + Meta.name(configuration) + " has one for this request");
        }
      }
    }
    for (Tree binding : kinds.view("validatingadmissionpolicybindings." + GROUP).list()) {
      if (kinds
          .view("validatingadmissionpolicies." + GROUP)
          .get(Name.of(binding.at("spec.policyName").text()))
          .map(policy -> policy.at("spec.matchConstraints"))
          .filter(covers)
          .isPresent()) {
        throw ApiError.notImplemented(
            "admission policies, and " + Meta.name(binding) + " binds one for this request");
      }
    }
  }

  private static boolean covers(
      Tree rule, ResourceType type, String subresource, String operation) {
    BiPredicate<String, String> has =
        (key, value) -> rule.get(key).stream().anyMatch(each -> each.is("*") || each.is(value));
    List<String> names =
        subresource.isEmpty()
            ? List.of("*", "*/*", type.plural())
            : List.of(
                "*/*", "*/" + subresource, type.plural() + "/*", type.plural() + "/" + subresource);
    return has.test("operations", operation)
        && has.test("apiGroups", type.group())
        && rule.get("resources").texts().stream().anyMatch(names::contains);
  }
}
