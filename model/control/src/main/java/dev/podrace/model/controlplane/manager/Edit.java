package dev.podrace.model.controlplane.manager;

import dev.podrace.model.api.Patch;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.port.PortException;

/** The changes that the controllers ask for. Each touches only what it names. */
public final class Edit {
  private Edit() {}

  /** Sets what is at a path. */
  public record Set(String path, Tree value) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree object) {
      return object.withAt(path, value);
    }
  }

  /** Lays a tree over the object: maps are merged, and all else is replaced. */
  public record Merge(Tree changes) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree object) {
      if (!changes.isMap()) {
        return changes;
      }
      Tree merged = object;
      for (String key : changes.keys()) {
        merged = merged.with(key, new Merge(changes.get(key)).applyTo(object.get(key)));
      }
      return merged;
    }
  }

  /** Takes an item off the list at a path. */
  public record Remove(String path, String item) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree object) {
      return object.edit(path, all -> all.filter(each -> !each.is(item)));
    }
  }

  /** Takes an owner reference off. */
  public record Release(String owner) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree object) {
      return object.edit(Meta.OWNERS, all -> all.filter(each -> !each.get("uid").is(owner)));
    }
  }

  /** Adds a controller to an object, and fails if it has one. */
  public record Adopt(Tree reference) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree object) {
      if (Meta.controller(object).exists()) {
        throw new PortException(
            PortException.Kind.CONFLICT, Meta.name(object) + " has a controller");
      }
      return new Release(reference.get("uid").text())
          .applyTo(object)
          .edit(Meta.OWNERS, all -> all.plus(reference));
    }
  }

  /** Sets one condition of the status. */
  public record Condition(Tree condition, long now) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree object) {
      return object.edit("status", status -> Conditions.set(status, condition, now));
    }
  }

  /** Gives a pod its node, and fails if it has one. */
  public record Bind(String node) implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree pod) {
      if (pod.get("spec").has("nodeName")) {
        throw new PortException(
            PortException.Kind.CONFLICT,
            "pod " + Meta.name(pod) + " is already assigned to node " + pod.at("spec.nodeName"));
      }
      return pod.withAt("spec.nodeName", node);
    }
  }
}
