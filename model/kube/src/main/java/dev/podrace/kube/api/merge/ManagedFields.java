package dev.podrace.kube.api.merge;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Schema;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps an object's record of who owns which field, through one manager's write.
 *
 * @param subresource empty for the object itself
 */
public record ManagedFields(ResourceType type, String manager, String subresource, long now) {
  private static final String PATH = "metadata.managedFields";
  private static final String FIELDS = "fieldsV1";
  private static final Tree METADATA = Tree.map("f:metadata", Tree.EMPTY);
  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
  private static final String[] UNOWNED = {
    "name",
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "selfLink",
    "managedFields"
  };
  private static final Comparator<Tree> ORDER =
      Comparator.comparing((Tree entry) -> entry.get("operation").text())
          .thenComparing(entry -> entry.get("time").text())
          .thenComparing(entry -> entry.get("manager").text())
          .thenComparing(entry -> entry.get("subresource").text());

  /**
   * Returns {@code next}, whose manager has taken over what it changed. A new object has no old.
   */
  public Tree updated(Tree old, Tree next) {
    Tree given = next.at(PATH);
    if (subresource.isEmpty() && given.equals(Tree.list(Tree.EMPTY))) {
      return next.withAt(PATH, Tree.MISSING);
    }
    Tree entries =
        subresource.isEmpty()
                && !given.isEmpty()
                && given.stream().allMatch(each -> each.has("operation") && each.has(FIELDS))
            ? given
            : old.at(PATH);
    // One whose record has been cleared has none until somebody applies.
    return next.withAt(
        PATH, old.exists() && entries.isEmpty() ? Tree.MISSING : afterUpdate(entries, old, next));
  }

  private Tree afterUpdate(Tree entries, Tree old, Tree next) {
    Tree before = ownable(old.exists() ? old : blank());
    Tree written = Fields.written(type.schema(), before, ownable(next), true);
    Tree lost =
        FieldSets.union(written, Fields.written(type.schema(), ownable(next), before, false));
    Tree own = own(entries, "Update");
    Tree fields = FieldSets.union(FieldSets.minus(own.get(FIELDS), lost), written);
    return listed(
        entries, own, lost, written.exists() ? entry("Update", fields) : own.with(FIELDS, fields));
  }

  /** Returns the object that results from applying. It is new if there is no live one. */
  public Tree applied(Tree live, Tree intent, boolean force) {
    Schema schema = type.schema();
    Tree entries =
        live.exists() && live.at(PATH).isEmpty()
            ? new ManagedFields(type, "before-first-apply", "", now)
                .afterUpdate(Tree.MISSING, Tree.MISSING, live)
            : live.at(PATH);
    Tree own = own(entries, "Apply");
    Tree claimed = FieldSets.minus(Fields.claimed(schema, ownable(intent), false, ""), METADATA);
    List<Tree> others = entries.stream().filter(each -> !each.equals(own)).toList();
    Tree owned =
        others.stream()
            .map(each -> each.get(FIELDS))
            .reduce(FieldSets.union(claimed, METADATA), FieldSets::union);
    Tree base = live.exists() ? live : blank();
    Tree next = Fields.pruned(schema, Fields.merged(schema, base, intent), own.get(FIELDS), owned);
    Tree written = Fields.written(schema, ownable(base), ownable(next), true);
    if (!force) {
      refuseConflicts(others, FieldSets.minus(written, handedOver(live)));
    }
    if (manager.equals("kubectl") && Meta.annotation(live, LAST_APPLIED).isSet()) {
      next =
          next.edit(
              Meta.ANNOTATIONS,
              all ->
                  all.with(
                      LAST_APPLIED,
                      intent.edit(
                              Meta.ANNOTATIONS, given -> given.without(LAST_APPLIED).unlessZero())
                          + "\n"));
    }
    Tree lost =
        FieldSets.union(written, Fields.written(schema, ownable(next), ownable(base), false));
    return next.withAt(PATH, listed(entries, own, lost, entry("Apply", claimed)));
  }

  /**
   * Returns {@code next}, or else the old object if no more than the times of the record differ.
   */
  public static Tree unlessOnlyRedated(Tree old, Tree next) {
    Function<Tree, Set<Tree>> undated =
        object ->
            object.at(PATH).stream().map(each -> each.without("time")).collect(Collectors.toSet());
    return next.withAt(PATH, old.at(PATH)).equals(old)
            && undated.apply(old).equals(undated.apply(next))
        ? old
        : next;
  }

  /** What kubectl last applied on the client's side passes to its server-side apply unopposed. */
  private Tree handedOver(Tree live) {
    Tree text = Meta.annotation(live, LAST_APPLIED);
    if (!manager.equals("kubectl") || !text.text().startsWith("{")) {
      return Tree.MISSING;
    }
    Tree last = ownable(Trees.parse(text.text()));
    return FieldSets.minus(
        Fields.claimed(type.schema(), last, false, ""),
        Fields.written(type.schema(), ownable(live), last, true));
  }

  private static void refuseConflicts(List<Tree> others, Tree written) {
    List<Tree> causes = new ArrayList<>();
    for (Tree other : others) {
      String who =
          "conflict with "
              + other.get("manager")
              + (other.has("subresource") ? " with subresource " + other.get("subresource") : "")
              + (other.get("operation").is("Update")
                  ? " using " + other.get("apiVersion").text()
                  : "");
      FieldSets.paths(FieldSets.common(other.get(FIELDS), written), "")
          .forEach(
              path ->
                  causes.add(
                      Tree.map("reason", "FieldManagerConflict", "message", who, "field", path)));
    }
    if (!causes.isEmpty()) {
      throw new ApiError(
          409,
          "Conflict",
          causes.stream()
              .map(each -> each.get("message").text() + ": " + each.get("field").text())
              .collect(
                  Collectors.joining(
                      "\n",
                      "Apply failed with "
                          + causes.size()
                          + (causes.size() == 1 ? " conflict: " : " conflicts: "),
                      "")),
          Tree.map("causes", causes));
    }
  }

  private Tree blank() {
    return Shape.whole().of(type, Tree.EMPTY, Tree.MISSING);
  }

  /** Returns the part of an object that this write can own. */
  private Tree ownable(Tree object) {
    Tree metadata = object.get("metadata").without(UNOWNED).unlessZero();
    Tree part =
        subresource.equals("status")
            ? Tree.map(
                "status",
                object.get("status"),
                "metadata",
                type.isCustom()
                    ? Tree.MISSING
                    : Tree.map("annotations", metadata.get("annotations")).unlessZero())
            : object
                .without("apiVersion", "kind")
                .with("metadata", metadata)
                .with(
                    "status", Tree.when(!type.subresources().has("status"), object.get("status")));
    return part.withDefault("metadata", Tree.EMPTY);
  }

  private Tree own(Tree entries, String operation) {
    return entries
        .filter(
            each ->
                each.get("manager").text().equals(manager)
                    && each.get("operation").is(operation)
                    && each.get("subresource").text().equals(subresource))
        .get(0);
  }

  private Tree entry(String operation, Tree fields) {
    return Tree.map(
        "manager",
        manager,
        "operation",
        operation,
        "apiVersion",
        type.apiVersion(),
        "time",
        Times.format(now),
        "fieldsType",
        "FieldsV1",
        FIELDS,
        fields,
        "subresource",
        Tree.of(subresource).unlessZero());
  }

  private static Tree listed(Tree entries, Tree replaced, Tree lost, Tree entry) {
    return Tree.of(
            Stream.concat(
                    entries.stream()
                        .filter(each -> !each.equals(replaced))
                        .map(each -> each.edit(FIELDS, fields -> FieldSets.minus(fields, lost))),
                    Stream.of(entry))
                .filter(each -> !each.get(FIELDS).isEmpty())
                .sorted(ORDER)
                .toList())
        .unlessZero();
  }
}
