package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.cel.Cel;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Faults;
import dev.podrace.model.api.tree.Tree;

/** A definition's validation rules, which are in CEL. */
final class CelRules {
  private CelRules() {}

  /**
   * Judges a value that is new or has changed. A rule on a change has nothing to say of a new one.
   */
  static void check(Faults faults, Tree rule, String path, Tree old, Tree value) {
    String text = rule.get("rule").text();
    if (text.matches("(?s).*\\boldSelf\\b.*")
        && !old.isSet()
        && !rule.get("optionalOldSelf").isTrue()) {
      return;
    }
    // Each is in a list, which is empty for an optional that has no value.
    Tree variables = Tree.map("self", Tree.list(value), "oldSelf", Tree.list(old));
    String field = (path + rule.get("fieldPath").text()).replaceFirst("^\\.", "");
    try {
      if (!Cel.parse(text).evaluate(variables).isTrue()) {
        String sort = rule.get("reason").orElse("Invalid").text().replace("FieldValue", "");
        faults.add(
            sort,
            field,
            sort.equals("Forbidden")
                ? sort
                : sort + " value" + (value.isEmpty() ? ": " + value : ""),
            messageOf(rule, variables));
      }
    } catch (Cel.Failure e) {
      faults.invalid(
          path,
          Tree.MISSING,
          e.getMessage() + " evaluating rule: " + rule.get("message").orElse(text).text());
    } catch (ApiError e) {
      throw ApiError.of(
          501,
          "NotImplemented",
          e.getMessage() + ", which the rule at '" + path + "' needs: " + text);
    }
  }

  private static String messageOf(Tree rule, Tree variables) {
    try {
      if (rule.has("messageExpression")) {
        return Cel.parse(rule.get("messageExpression").text()).evaluate(variables).text();
      }
    } catch (Cel.Failure | ApiError e) {
      // The plain message stands in, as on a real server.
    }
    return rule.get("message").orElse("failed rule: " + rule.get("rule").text()).text();
  }
}
