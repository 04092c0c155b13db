package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Faults;
import dev.podrace.model.api.tree.Tree;

/** A definition's validation rules, which are in CEL. */
final class CelRules {
  private CelRules() {}

  /** A rule on a change has nothing to judge in a new value. No other can be judged here. */
  static void check(Faults faults, Tree rule, String path, Tree old, Tree value) {
    String text = rule.get("rule").text();
    if (text.contains("oldSelf") && !old.isSet() && !rule.get("optionalOldSelf").isTrue()) {
      return;
    }
    if (!text.matches("\\s*(self\\s*==\\s*oldSelf|oldSelf\\s*==\\s*self)\\s*")) {
      throw ApiError.notImplemented(
          "CEL, which the rule " + rule.get("rule") + " at '" + path + "' is in");
    }
    faults.invalid(path, value, rule.get("message").orElse("failed rule: " + text).text());
  }
}
