package dev.podrace.model.api.tree;

/** Reads and sets the conditions of a status. */
public final class Conditions {
  private Conditions() {}

  /** Returns the object's condition of this type, if it has one. */
  public static Tree of(Tree object, String type) {
    return object.get("status").get("conditions").find("type", type);
  }

  public static boolean isTrue(Tree object, String type) {
    return of(object, type).get("status").is("True");
  }

  /** Returns a condition with no time. An empty reason or message is left out. */
  public static Tree of(String type, boolean holds, String reason, String message) {
    return Tree.map(
        "type",
        type,
        "status",
        holds ? "True" : "False",
        "reason",
        Tree.of(reason).unlessZero(),
        "message",
        Tree.of(message).unlessZero());
  }

  /** Returns the status with this condition, whose transition is now unless it held before. */
  public static Tree set(Tree status, Tree condition, long now) {
    Tree all = status.get("conditions");
    Tree old = all.find("type", condition.get("type").text());
    Tree dated =
        condition.with(
            "lastTransitionTime",
            old.get("status").equals(condition.get("status"))
                ? old.get("lastTransitionTime")
                : Times.format(now));
    return status.with(
        "conditions",
        old.exists() ? all.mapItems(each -> each.equals(old) ? dated : each) : all.plus(dated));
  }

  public static Tree remove(Tree status, String type) {
    return status.edit("conditions", all -> all.filter(each -> !each.get("type").is(type)));
  }
}
