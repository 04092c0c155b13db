package dev.podrace.model.api.tree;

import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches labels against the API's selectors. */
public final class Selector {
  private Selector() {}

  /** Says whether a label selector matches. An empty one matches all, and a missing one nothing. */
  public static boolean matches(Tree selector, Tree labels) {
    return selector.isSet()
        && hasAll(selector.get("matchLabels"), labels)
        && meetsAll(selector.get("matchExpressions"), labels);
  }

  public static boolean hasAll(Tree wanted, Tree labels) {
    for (String key : wanted.keys()) {
      if (!wanted.get(key).equals(labels.get(key))) {
        return false;
      }
    }
    return true;
  }

  /** Says whether the labels meet each requirement of a list. */
  public static boolean meetsAll(Tree requirements, Tree labels) {
    for (Tree each : requirements.items()) {
      if (!meets(each, labels.get(each.get("key").text()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean meets(Tree requirement, Tree value) {
    Tree values = requirement.get("values");
    return switch (requirement.get("operator").text()) {
      case "In" -> values.items().contains(value);
      case "NotIn" -> !values.items().contains(value);
      case "Exists" -> value.exists();
      case "DoesNotExist" -> !value.exists();
      case "Gt" -> isLess(values.get(0).text(), value.text());
      case "Lt" -> isLess(value.text(), values.get(0).text());
      default -> false;
    };
  }

  private static boolean isLess(String one, String other) {
    return one.matches("-?\\d{1,18}")
        && other.matches("-?\\d{1,18}")
        && Long.parseLong(one) < Long.parseLong(other);
  }

  /** Returns a label selector as a query spells it. */
  public static String format(Tree selector) {
    Tree labels = selector.get("matchLabels");
    return Stream.concat(
            labels.keys().stream().map(key -> key + "=" + labels.get(key).text()),
            selector.get("matchExpressions").stream().map(Selector::formatOne))
        .collect(Collectors.joining(","));
  }

  private static String formatOne(Tree requirement) {
    String key = requirement.get("key").text();
    String values = " (" + String.join(",", new TreeSet<>(requirement.get("values").texts())) + ")";
    return switch (requirement.get("operator").text()) {
      case "In" -> key + " in" + values;
      case "NotIn" -> key + " notin" + values;
      case "Exists" -> key;
      default -> "!" + key;
    };
  }
}
