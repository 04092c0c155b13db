package dev.podrace.junit.internal.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server.Change;
import dev.podrace.junit.internal.store.Server.Outcome;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells steps in a user's terms. It names the fields that change, and gives only values that can be
 * no secret.
 */
public final class Words {
  static final String CONTROL_PLANE = "control plane";
  static final String KUBELET = "kubelet";
  static final String SOMEBODY = "somebody";

  private static final int MOST_FIELDS = 4;
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "metadata\\.(resourceVersion|managedFields|generation|deletionGracePeriodSeconds)");
  private static final Pattern PLAIN =
      Pattern.compile("metadata\\.finalizers|status\\.(phase|state|reason)|.*\\.image");

  private Words() {}

  /** Returns an object's kind and name, and how it stands. */
  public static String standing(Text object) {
    Tree tree = object.tree();
    List<String> facts = new ArrayList<>();
    if (tree.get("kind").is("Pod")) {
      facts.add(
          tree.at("status.phase").text() + (Conditions.isTrue(tree, "Ready") ? ", Ready" : ""));
    } else if (!tree.get("status").isEmpty()) {
      facts.add(differences(Tree.MISSING, Tree.map("status", tree.get("status"))));
      facts.remove("");
    }
    facts.remove("");
    if (Meta.isDeleting(tree)) {
      facts.add("being deleted");
    }
    tree.at(Meta.FINALIZERS).texts().forEach(each -> facts.add("finalizer " + each));
    return named(tree) + (facts.isEmpty() ? "" : " (" + String.join("; ", facts) + ")");
  }

  static String plural(String resource) {
    return resource.replaceFirst("\\..*", "");
  }

  private static String named(Tree object) {
    String namespace = Meta.namespace(object);
    return object.get("kind").text()
        + " "
        + (namespace.matches("|default") ? "" : namespace + "/")
        + Meta.name(object);
  }

  static String of(Change change) {
    if (change.old() == null) {
      return "creates " + named(requireNonNull(change.now()).tree());
    }
    Tree old = change.old().tree();
    if (change.now() == null) {
      return (Meta.isDeleting(old) && !old.at(Meta.FINALIZERS).isEmpty()
              ? "removes the last finalizer, and so deletes "
              : "deletes ")
          + named(old);
    }
    Tree now = change.now().tree();
    if (Meta.isDeleting(now) && !Meta.isDeleting(old)) {
      return "asks for the deletion of " + named(now);
    }
    String fields = differences(old, now);
    return "changes "
        + named(now)
        + ": "
        + (fields.isEmpty() ? "only a time, or who manages its fields" : fields);
  }

  static String ofRequest(Http request, Outcome outcome, boolean fails) {
    int code = outcome.reply().code();
    if (!fails && !outcome.changes().isEmpty()) {
      return outcome.changes().stream().map(Words::of).collect(Collectors.joining("; "));
    }
    List<String> subject = request.subject();
    String what =
        subject.get(0).isEmpty()
            ? request.target()
            : Stream.of(plural(subject.get(0)), subject.get(1), subject.get(2))
                .filter(each -> !each.isEmpty())
                .collect(Collectors.joining("/"));
    String verb =
        switch (request.method()) {
          case "GET" -> subject.get(1).isEmpty() ? "list" : "get";
          case "POST" -> "create one of the";
          case "DELETE" -> "delete";
          default -> "change";
        };
    if (fails) {
      return "tries to " + verb + " " + what + ", and the call fails (" + Allowed.API_FAILURE + ")";
    }
    Tree body =
        outcome.reply().toString().startsWith("{", 3)
            ? outcome.reply().body().tree()
            : Tree.MISSING;
    if (code >= 400) {
      String fields =
          body.at("details.causes").stream()
              .map(each -> each.get("field").text())
              .filter(each -> !each.isEmpty())
              .collect(Collectors.joining(", "));
      return "tries to "
          + verb
          + " "
          + what
          + ", and gets "
          + code
          + (" " + body.get("reason").text()).stripTrailing()
          + (fields.isEmpty() ? "" : " for " + fields);
    }
    if (!request.isRead()) {
      return "writes " + what + ", which changes nothing";
    }
    return body.has("items")
        ? "lists "
            + what
            + ": "
            + (body.get("items").isEmpty()
                ? "none"
                : body.get("items").stream().map(Meta::name).collect(Collectors.joining(", ")))
        : "gets " + what;
  }

  /** The primary object is given if the look begins a pass for it. */
  static String ofLook(
      @Nullable Name primary, boolean isRetry, List<String> resources, Mind mind, Store store) {
    List<String> stale = new ArrayList<>();
    for (String resource : resources) {
      Shelf seen = mind.withOwnWrites(resource);
      for (Text live : store.shelf(resource).objects()) {
        Text cached = seen.get(live.name());
        if (cached == null) {
          stale.add("lacks " + named(live.tree()));
        } else if (!cached.equals(live)) {
          String missed = differences(cached.tree(), live.tree());
          stale.add(
              "has an old " + named(live.tree()) + (missed.isEmpty() ? "" : ", without " + missed));
        }
      }
      seen.objects().stream()
          .filter(each -> store.shelf(resource).get(each.name()) == null)
          .forEach(each -> stale.add("still has " + named(each.tree())));
    }
    return (primary == null
            ? "reads its cache of " + plural(resources.get(0))
            : "reconciles " + primary.name())
        + (stale.isEmpty()
            ? ""
            : (primary == null ? ", which is stale: it " : " from a stale cache, which ")
                + String.join(", and ", stale));
  }

  private static String differences(Tree old, Tree now) {
    List<String> fields = new ArrayList<>();
    addDifferences("", old, now, fields);
    fields.sort(Comparator.comparing(field -> !field.contains(" = ")));
    return fields.stream().limit(MOST_FIELDS).collect(Collectors.joining(", "))
        + (fields.size() > MOST_FIELDS ? " and " + (fields.size() - MOST_FIELDS) + " more" : "");
  }

  private static void addDifferences(String path, Tree old, Tree now, List<String> fields) {
    if (old.equals(now) || BOOKKEEPING.matcher(path).matches()) {
      return;
    }
    if (old.isMap() || now.isMap()) {
      new TreeSet<>(Lists.concat(old.keys(), now.keys()))
          .forEach(
              key ->
                  addDifferences(
                      path.isEmpty() ? key : path + "." + key, old.get(key), now.get(key), fields));
    } else if (path.endsWith("ontainers") && old.size() == now.size()) {
      IntStream.range(0, now.size())
          .forEach(i -> addDifferences(path + "[" + i + "]", old.get(i), now.get(i), fields));
    } else {
      boolean isPlain =
          now.type() == Tree.Type.BOOLEAN
              || Math.abs(now.number(1_000)) < 1_000
              || PLAIN.matcher(path).matches();
      fields.add(path + (!now.exists() ? " removed" : isPlain ? " = " + now : ""));
    }
  }
}
