package dev.podrace.spec.controlplane;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.StoreView;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Origin;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.api.tree.TreeKind;
import dev.podrace.model.controlplane.cluster.Wiring;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The embedded cluster's passes and their wiring in a model, over some kinds of the store. */
final class ClusterRig implements Kinds {
  static final String NAMESPACE = "default";

  /** Long after every time that an object has, so that no wait is still running. */
  private static final long NOW = 1_000_000;

  final Rig<Manager> rig;
  final Model model;
  private final UnaryOperator<Tree> misread;
  private final List<Class<?>> passes;
  private final Map<String, Shared<View<Tree>, Table<Tree>>> views = new LinkedHashMap<>();
  private final Map<String, Home> homes = new HashMap<>();

  /** Only these passes run, with those that are declared in them. */
  ClusterRig(Effort effort, int budget, UnaryOperator<Tree> misread, Class<?>... passes) {
    this.rig = new Rig<>("controller manager", effort, budget);
    this.model = rig.model;
    this.misread = misread;
    this.passes = List.of(passes);
    rig.story.words(
        Tree.class,
        object ->
            Meta.name(object).isEmpty()
                ? object.at("metadata.generateName").text()
                : Meta.name(object));
  }

  /** Returns an object whose UID is its name. */
  static Tree object(String apiVersion, String kind, String name, Tree spec) {
    return Tree.map(
        "apiVersion",
        apiVersion,
        "kind",
        kind,
        "spec",
        spec,
        "metadata",
        Tree.map(
            "namespace",
            Tree.when(!kind.matches("Node|Namespace"), NAMESPACE),
            "name",
            name,
            "uid",
            name));
  }

  /** Adds a kind, which has these objects at first. */
  ClusterRig holds(String resource, Tree... objects) {
    TreeKind kind = new TreeKind(resource, true, resource.endsWith(".apps"), Origin.NONE);
    var shared =
        rig.view(
            resource,
            kind,
            List.of(objects),
            (view, wakeups) ->
                ((StoreView<Tree>) view)
                    .observe(
                        (old, now) ->
                            changed(passes, resource, Tree.of(old), Tree.of(now), wakeups::wake)));
    views.put(resource, shared);
    rig.story.say(shared.calls("patch", "patchStatus"), "changes %s");
    for (Tree object : objects) {
      homes.put(object.get("kind").text(), new Home(resource, !Meta.namespace(object).isEmpty()));
    }
    return this;
  }

  /** Says where owners of a kind are, of which there is none at first. */
  ClusterRig knows(String kind, String resource) {
    homes.put(kind, new Home(resource, true));
    return this;
  }

  /** A manager that starts takes every object for new, as its informers list them. */
  private record LookAtAll(List<Class<?>> passes) implements Sync {
    @Override
    public void sync(Manager parts) {
      parts
          .kinds()
          .resources()
          .forEach(
              resource ->
                  parts
                      .view(resource)
                      .list()
                      .forEach(
                          each ->
                              changed(
                                  passes, resource, Tree.MISSING, each, parts.wakeups()::wake)));
    }

    @Override
    public String toString() {
      return "";
    }
  }

  private static void changed(
      List<Class<?>> passes, String resource, Tree old, Tree now, Consumer<Stage<Manager>> wake) {
    Wiring.changed(
        resource,
        old,
        now,
        pass -> {
          if (passes.contains(pass.getClass()) || passes.contains(pass.getClass().getNestHost())) {
            wake.accept(pass);
          }
        });
  }

  Shared<View<Tree>, Table<Tree>> shared(String resource) {
    return requireNonNull(views.get(resource), resource);
  }

  List<Tree> all(State state, String resource) {
    return state.get(shared(resource)).list();
  }

  List<Tree> pods(State state) {
    return all(state, Resources.PODS);
  }

  long readyPods(State state) {
    return pods(state).stream().filter(Pods::isReady).count();
  }

  /** Lets the user change an object once. */
  void userMay(String what, String resource, String name, Patch<Tree> change) {
    rig.once("user", what, () -> shared(resource).proxy().patch(named(resource, name), change));
  }

  void userMayDelete(String resource, String name, Deletion how) {
    rig.once(
        "user",
        name + " is deleted",
        () -> shared(resource).proxy().delete(named(resource, name), how));
  }

  private static Target named(String resource, String name) {
    return Target.of(new Name(resource.equals(Resources.NAMESPACES) ? "" : NAMESPACE, name));
  }

  /** Stands for the kubelets: it gives this status to one pod at a time that has none. */
  void podsBecome(Tree status) {
    rig.bystander(
        "kubelet",
        () -> {
          try {
            reportOnOnePod(status);
          } catch (PortException e) {
            // It is periodic, so its next run is its retry.
          }
        });
  }

  void reportOnOnePod(Tree status) {
    View<Tree> pods = shared(Resources.PODS).proxy();
    pods.list().stream()
        .filter(pod -> !pod.has("status"))
        .findFirst()
        .ifPresent(pod -> pods.patchStatus(Meta.target(pod), new Edit.Set("status", status)));
  }

  World world(String setting) {
    rig.cast(
        List.of(new LookAtAll(passes)),
        new Manager(this, () -> NOW, (object, warning, reason, message) -> {}, rig.wakeups),
        Rig::actorOf,
        List.of());
    return rig.world(
        setting,
        () -> {},
        List.of(
            "the controllers read the store live",
            "no wait is running, and no object has a version or an age",
            "the kubelets are one stand-in, which only reports"));
  }

  @Override
  @SuppressWarnings("unchecked") // A class literal cannot name View<Tree>.
  public View<Tree> view(String resource) {
    View<Tree> real = shared(resource).proxy();
    View<Tree> gets =
        Overriding.of(
            View.class,
            real,
            "get",
            given -> real.get((Name) given[0]).map(misread).filter(Tree::exists));
    View<Tree> lists =
        Overriding.of(
            View.class,
            gets,
            "list",
            given -> real.list().stream().map(misread).filter(Tree::exists).toList());
    return Overriding.of(
        View.class,
        lists,
        "find",
        given -> real.find((String) given[0]).stream().map(misread).filter(Tree::exists).toList());
  }

  @Override
  public List<String> resources() {
    return List.copyOf(views.keySet());
  }

  @Override
  public Optional<Home> homeOf(String apiVersion, String kind) {
    return Optional.ofNullable(homes.get(kind));
  }
}
