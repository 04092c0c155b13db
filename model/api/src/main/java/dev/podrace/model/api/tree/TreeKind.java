package dev.podrace.model.api.tree;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Stamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A kind whose objects are trees. A new object keeps the status that it brings.
 *
 * @param name as in {@link Resources}
 * @param splitsStatus whether it has the status subresource
 */
public record TreeKind(String name, boolean splitsStatus, boolean hasGeneration, Origin origin)
    implements Kind.WithStatus<Tree> {
  /** A namespace is also held by the finalizers in its spec, which the store sees behind this. */
  private static final String IN_SPEC = "spec:";

  private static final long USUAL_GRACE = 30;
  private static final long LONGEST_GRACE = 1L << 34;

  @Override
  public Metadata metadataOf(Tree object) {
    Tree meta = object.get("metadata");
    Map<String, String> labels = new HashMap<>();
    meta.get("labels").keys().forEach(key -> labels.put(key, meta.get("labels").get(key).text()));
    List<String> finalizers = new ArrayList<>(meta.get("finalizers").texts());
    if (name.equals(Resources.NAMESPACES)) {
      object.at("spec.finalizers").texts().forEach(each -> finalizers.add(IN_SPEC + each));
    }
    Optional<Duration> deletion =
        Meta.isDeleting(object)
            ? Optional.of(Duration.ofSeconds(meta.get("deletionGracePeriodSeconds").number()))
            : Optional.empty();
    return new Metadata(
        Meta.key(object),
        meta.get("generateName").text(),
        labels,
        meta.get("ownerReferences").stream().map(owner -> owner.get("uid").text()).toList(),
        finalizers,
        new Stamp(
            Meta.uid(object), 0, Meta.version(object), meta.get("generation").number(), deletion));
  }

  /** Labels and owners stay as the tree has them, since no rule of the store changes those. */
  @Override
  public Tree withMetadata(Tree object, Metadata metadata) {
    Stamp stamp = metadata.stamp();
    Tree meta =
        object
            .get("metadata")
            .with("name", metadata.name().name())
            .with("uid", stamp.uid())
            .with("resourceVersion", Tree.when(stamp.version() > 0, Long.toString(stamp.version())))
            .with("generation", Tree.when(hasGeneration, stamp.generation()))
            .with(
                "finalizers",
                Tree.of(metadata.finalizers()).filter(each -> !each.text().startsWith(IN_SPEC)));
    if (stamp.deletion().isEmpty()) {
      return object.with(
          "metadata", meta.without("deletionTimestamp", "deletionGracePeriodSeconds"));
    }
    long grace = stamp.deletion().get().toSeconds();
    long asked =
        meta.has("deletionTimestamp")
            ? Times.parse(meta.get("deletionTimestamp"))
                - meta.get("deletionGracePeriodSeconds").number()
            : origin.now();
    boolean isNamespace = name.equals(Resources.NAMESPACES);
    Tree deleting =
        object.with(
            "metadata",
            meta.with("deletionTimestamp", Times.format(asked + grace))
                .with("deletionGracePeriodSeconds", Tree.when(!isNamespace, grace)));
    return isNamespace ? deleting.withAt("status.phase", "Terminating") : deleting;
  }

  @Override
  public Duration graceFor(Tree object, Duration asked) {
    if (!name.equals(Resources.PODS)
        || !object.get("spec").has("nodeName")
        || Meta.isTerminal(object)) {
      return Duration.ZERO;
    }
    long seconds =
        asked.equals(Deletion.OWN_GRACE)
            ? object.at("spec.terminationGracePeriodSeconds").number(USUAL_GRACE)
            : asked.toSeconds();
    return Duration.ofSeconds(Math.min(seconds, LONGEST_GRACE));
  }

  @Override
  public long versionAfter(long version) {
    return origin.versionAfter(version);
  }

  /** A deployment's annotations are copied to its replica sets, so they count as its spec does. */
  @Override
  public boolean sameGeneration(Tree old, Tree next) {
    return old.without("metadata", "apiVersion").equals(next.without("metadata", "apiVersion"))
        ? !name.equals(Resources.DEPLOYMENTS)
            || old.at(Meta.ANNOTATIONS).equals(next.at(Meta.ANNOTATIONS))
        : isBinding(old, next);
  }

  @Override
  public List<String> keysOf(Tree object) {
    return Keys.of(object, name.equals(Resources.PODS));
  }

  @Override
  public Tree withStatusOf(Tree object, Optional<Tree> source) {
    if (!splitsStatus || source.isEmpty()) {
      return object;
    }
    Tree status = source.get().get("status");
    if (isBinding(source.get(), object)) {
      status = Conditions.set(status, Conditions.of("PodScheduled", true, "", ""), origin.now());
    }
    return object.with("status", status);
  }

  /** A write of the status also says who wrote it, and a built-in kind's may set annotations. */
  @Override
  public Tree statusWritten(Tree old, Tree wanted) {
    return old.with("status", wanted.get("status"))
        .withAt("metadata.managedFields", wanted.at("metadata.managedFields"))
        .withAt(Meta.ANNOTATIONS, wanted.at(Meta.ANNOTATIONS));
  }

  private boolean isBinding(Tree old, Tree next) {
    return name.equals(Resources.PODS)
        && !old.get("spec").has("nodeName")
        && next.get("spec").has("nodeName");
  }
}
