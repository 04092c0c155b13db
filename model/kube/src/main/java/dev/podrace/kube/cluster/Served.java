package dev.podrace.kube.cluster;

import dev.podrace.kube.api.Registry;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Shape;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The store as the cluster's own controllers and kubelets see it: each write is one to the API. */
public record Served(Object monitor, Registry registry, String manager) implements Kinds {
  @Override
  public View<Tree> view(String resource) {
    return new One(this, resource);
  }

  @Override
  public List<String> resources() {
    return call(() -> registry.stored().resources());
  }

  @Override
  public Optional<Home> homeOf(String apiVersion, String kind) {
    return call(() -> registry.stored().homeOf(apiVersion, kind));
  }

  private <T> T call(Supplier<T> work) {
    synchronized (monitor) {
      try {
        return work.get();
      } catch (ApiError e) {
        throw new PortException(
            e.code() == 404
                ? PortException.Kind.NOT_FOUND
                : e.code() == 409 ? PortException.Kind.CONFLICT : PortException.Kind.FAILED,
            e.getMessage());
      }
    }
  }

  private record One(Served served, String resource) implements View<Tree> {
    private View<Tree> stored() {
      return served.registry().stored().view(resource);
    }

    private Registry.Write write(String subresource) {
      return new Registry.Write(
          served.registry().catalog().ofResource(resource).orElseThrow(ApiError::noRoute),
          subresource,
          served.manager(),
          false);
    }

    @Override
    public List<Tree> list() {
      return served.call(() -> stored().list());
    }

    @Override
    public List<Tree> find(String key) {
      return served.call(() -> stored().find(key));
    }

    @Override
    public Optional<Tree> get(Name name) {
      return served.call(() -> stored().get(name));
    }

    @Override
    public Tree create(Tree object) {
      return served.call(() -> put(write(""), Tree.MISSING, object));
    }

    @Override
    public Tree update(Tree object) {
      return patch(Meta.ifUnchanged(object), any -> object);
    }

    @Override
    public Tree put(Tree object) {
      return served.call(() -> get(Meta.key(object)).isPresent() ? update(object) : create(object));
    }

    @Override
    public Tree patch(Target target, Patch<Tree> patch) {
      return change(resource.equals(Resources.NAMESPACES) ? "finalize" : "", target, patch);
    }

    @Override
    public Tree patchStatus(Target target, Patch<Tree> patch) {
      return change("status", target, patch);
    }

    private Tree change(String subresource, Target target, Patch<Tree> patch) {
      return served.call(
          () -> {
            Tree old = require(target);
            // A binding is no update: it has no manager, and no spec may change so otherwise.
            return patch instanceof Edit.Bind
                ? stored().patch(target, patch)
                : put(write(subresource), old, patch.applyTo(old));
          });
    }

    private Tree put(Registry.Write write, Tree old, Tree object) {
      return served.registry().put(write, old, Shape.whole().of(write.type(), object, old));
    }

    @Override
    public Tree delete(Target target, Deletion how) {
      return served.call(
          () -> {
            Tree old = require(target);
            return served.registry().delete(write(""), old, how).orElse(old);
          });
    }

    private Tree require(Target target) {
      ResourceType type = write("").type();
      Tree old = served.registry().get(type, target.name());
      Registry.require(type, old, Tree.of(target.uid()), Tree.of(Long.toString(target.version())));
      return old;
    }

    @Override
    public Optional<WatchEvent<Tree>> nextEvent(String watch) {
      throw noWatch();
    }

    @Override
    public void closeWatch(String watch) {
      throw noWatch();
    }

    @Override
    public void onChanged(Runnable listener) {
      throw noWatch();
    }

    @Override
    public void onEvent(String watch, Runnable listener) {
      throw noWatch();
    }

    private static UnsupportedOperationException noWatch() {
      return new UnsupportedOperationException("the cluster wakes its passes itself");
    }
  }
}
