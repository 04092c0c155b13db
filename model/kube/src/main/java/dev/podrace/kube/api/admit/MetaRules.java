package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.Faults;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules for names, and for the metadata that every kind has. */
final class MetaRules {
  private static final Pattern LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?");
  private static final Pattern VALUE =
      Pattern.compile("[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?");
  private static final String VALUE_RULE =
      "must have up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
  private static final int MOST_ANNOTATED = 256 * 1024;

  private MetaRules() {}

  static boolean isLabel(String name) {
    return name.length() <= 63 && LABEL.matcher(name).matches();
  }

  static boolean isSubdomain(String name) {
    return name.length() <= 253
        && Arrays.stream(name.split("\\.", -1)).allMatch(LABEL.asMatchPredicate());
  }

  private static boolean isQualified(String key) {
    int slash = key.indexOf('/');
    return (slash < 0 || isSubdomain(key.substring(0, slash)))
        && VALUE.matcher(key.substring(slash + 1)).matches();
  }

  /** Notes a name that is missing, or is no DNS label. */
  static void label(Faults faults, String field, Tree name) {
    if (name.text().isEmpty()) {
      faults.required(field, "");
    } else if (!isLabel(name.text())) {
      faults.invalid(
          field,
          name,
          "must be a lowercase RFC 1123 label: up to 63 letters, digits and '-', with a letter or digit at each end");
    }
  }

  static void check(Faults faults, ResourceType type, Tree old, Tree object) {
    Tree meta = object.get("metadata");
    if (!old.exists()) {
      name(faults, type, meta.get("name"));
    }
    labels(faults, "metadata.labels", meta.get("labels"));
    annotations(faults, "metadata.annotations", meta.get("annotations"));
    for (Tree owner : meta.get("ownerReferences").items()) {
      Stream.of("apiVersion", "kind", "name", "uid")
          .filter(key -> owner.get(key).text().isEmpty())
          .forEach(
              key ->
                  faults.invalid(
                      "metadata.ownerReferences." + key, Tree.of(""), "must not be empty"));
    }
    if (meta.get("ownerReferences").filter(each -> each.get("controller").isTrue()).size() > 1) {
      faults.invalid(
          Meta.OWNERS,
          meta.get("ownerReferences"),
          "Only one reference can have Controller set to true");
    }
    for (int i = 0; i < meta.get("finalizers").size(); i++) {
      Tree finalizer = meta.get("finalizers").get(i);
      if (!isQualified(finalizer.text())) {
        faults.invalid(Meta.FINALIZERS, finalizer, "the name " + VALUE_RULE);
      } else if (!type.isCustom()
          && type.group().isEmpty()
          && !finalizer.text().contains("/")
          && !List.of("kubernetes", Deletion.ORPHAN, Deletion.FOREGROUND)
              .contains(finalizer.text())) {
        faults.invalid(
            Meta.FINALIZERS + "[" + i + "]",
            finalizer,
            "must be a standard finalizer, or have a domain and a slash before its name");
      }
    }
    if (Meta.isDeleting(old)
        && !old.at(Meta.FINALIZERS).items().containsAll(meta.get("finalizers").items())) {
      faults.forbidden(
          Meta.FINALIZERS, "no new finalizers can be added if the object is being deleted");
    }
  }

  private static void name(Faults faults, ResourceType type, Tree name) {
    String field = "metadata.name";
    String text = name.text();
    if (text.isEmpty()) {
      faults.required(field, "name or generateName is required");
    } else if (List.of(Resources.NAMESPACES, Resources.SERVICES, Resources.STATEFUL_SETS)
        .contains(type.resource())) {
      label(faults, field, name);
      if (type.resource().equals(Resources.SERVICES)
          && isLabel(text)
          && Character.isDigit(text.charAt(0))) {
        faults.invalid(field, name, "must begin with a letter");
      }
    } else if (!type.isCustom()
        && (type.group().matches("(rbac.authorization|certificates|apiregistration).k8s.io|policy")
            || type.resource().equals(Resources.EVENTS)
            || type.plural().equals("ipaddresses"))) {
      if (text.matches("\\.\\.?|.*[/%].*")) {
        faults.invalid(field, name, "may not be '.' or '..', or contain '/' or '%'");
      }
    } else if (!isSubdomain(text)) {
      faults.invalid(
          field,
          name,
          "must be a lowercase RFC 1123 subdomain: up to 253 letters, digits, '-' and '.', with a letter or digit at each end");
    }
  }

  static void labels(Faults faults, String field, Tree labels) {
    for (String key : labels.keys()) {
      if (!isQualified(key)) {
        faults.invalid(field, Tree.of(key), "the name " + VALUE_RULE);
      }
      if (!labels.get(key).is("") && !VALUE.matcher(labels.get(key).text()).matches()) {
        faults.invalid(field, labels.get(key), "a label's value " + VALUE_RULE);
      }
    }
  }

  static void annotations(Faults faults, String field, Tree annotations) {
    annotations.keys().stream()
        .filter(key -> !isQualified(key.toLowerCase(Locale.ROOT)))
        .forEach(key -> faults.invalid(field, Tree.of(key), "the name " + VALUE_RULE));
    if (annotations.keys().stream()
            .mapToLong(key -> key.length() + annotations.get(key).text().length())
            .sum()
        > MOST_ANNOTATED) {
      faults.add("TooLong", field, "Too long", "may not be more than " + MOST_ANNOTATED + " bytes");
    }
  }

  static void selector(Faults faults, String field, Tree selector) {
    labels(faults, field + ".matchLabels", selector.get("matchLabels"));
    for (int i = 0; i < selector.get("matchExpressions").size(); i++) {
      Tree each = selector.get("matchExpressions").get(i);
      String at = field + ".matchExpressions[" + i + "]";
      switch (each.get("operator").text()) {
        case "In", "NotIn" -> {
          if (each.get("values").isEmpty()) {
            faults.required(at + ".values", "this operator needs values");
          }
        }
        case "Exists", "DoesNotExist" -> {
          if (!each.get("values").isEmpty()) {
            faults.forbidden(at + ".values", "this operator takes no values");
          }
        }
        default ->
            faults.invalid(at + ".operator", each.get("operator"), "not a valid selector operator");
      }
    }
  }
}
