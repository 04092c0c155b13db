package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import dev.podrace.model.controlplane.workload.SyncDaemonSet;
import dev.podrace.model.controlplane.workload.SyncDeployment;
import dev.podrace.model.controlplane.workload.SyncJob;
import dev.podrace.model.controlplane.workload.SyncReplicaSet;
import dev.podrace.model.controlplane.workload.SyncStatefulSet;
import dev.podrace.model.controlplane.workload.UntrackPods;
import dev.podrace.model.driver.Stage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Says which passes a change of the store wakes. The embedded cluster and the explorer share it.
 */
public final class Wiring {
  private record Workload(
      String resource, String apiVersion, String kind, Function<Name, Sync> pass) {}

  private static final List<Workload> WORKLOADS =
      List.of(
          new Workload(Resources.DEPLOYMENTS, "apps/v1", "Deployment", SyncDeployment::new),
          new Workload(Resources.REPLICA_SETS, "apps/v1", "ReplicaSet", SyncReplicaSet::new),
          new Workload(Resources.STATEFUL_SETS, "apps/v1", "StatefulSet", SyncStatefulSet::new),
          new Workload(Resources.DAEMON_SETS, "apps/v1", "DaemonSet", SyncDaemonSet::new),
          new Workload(Resources.JOBS, "batch/v1", "Job", SyncJob::new));

  private Wiring() {}

  /** Wakes the workloads of a kind in a namespace, or for the empty one in all. */
  public record WakeAll(String resource, String namespace) implements Sync {
    @Override
    public void sync(Manager parts) {
      View<Tree> view = parts.view(resource);
      for (Tree each : namespace.isEmpty() ? view.list() : view.find(Keys.namespace(namespace))) {
        ownPass(resource, each).ifPresent(parts.wakeups()::wake);
      }
    }
  }

  /** Wakes the owner of a replica set that has lost a pod: a recreation waits for the last. */
  public record WakeDeployment(Name set) implements Sync {
    @Override
    public void sync(Manager parts) {
      parts
          .view(Resources.REPLICA_SETS)
          .get(set)
          .flatMap(Wiring::controllerPass)
          .ifPresent(parts.wakeups()::wake);
    }
  }

  /** Wakes what must see this change. Either side is missing if the object is new, or gone. */
  public static void changed(String resource, Tree old, Tree now, Consumer<Stage<Manager>> wake) {
    Tree object = now.exists() ? now : old;
    String namespace = Meta.namespace(object);
    Stream.of(ownPass(resource, now), controllerPass(old), controllerPass(now))
        .forEach(pass -> pass.ifPresent(wake));
    owners(resource, old, now, wake);
    if (!now.exists()) {
      if (!namespace.isEmpty()) {
        wake.accept(new SyncNamespace(namespace));
      }
      if (resource.contains(".")) {
        wake.accept(new SyncDefinition(resource));
      }
    }
    switch (resource) {
      case Resources.PODS -> pod(old, now, wake);
      case Resources.NODES -> {
        Stream.of(
                new SyncNode(Meta.name(object)),
                new EvictPods(Meta.name(object)),
                new Schedule(),
                new WakeAll(Resources.DAEMON_SETS, ""))
            .forEach(wake);
      }
      case Resources.REPLICA_SETS -> {
        if (isStray(old, now)) {
          wake.accept(new WakeAll(Resources.DEPLOYMENTS, namespace));
        }
        wake.accept(new SyncBudgets(namespace));
      }
      case Resources.DEPLOYMENTS, Resources.STATEFUL_SETS, Resources.BUDGETS ->
          wake.accept(new SyncBudgets(namespace));
      case Resources.JOBS -> {
        if (!now.exists()) {
          wake.accept(new UntrackPods(Keys.owner(Meta.uid(old))));
        }
      }
      case Resources.SERVICES ->
          wake.accept(
              now.exists()
                  ? new SyncServices(namespace)
                  : new SyncServices.ServiceGone(Meta.key(old)));
      case Resources.SLICES, Resources.ENDPOINTS -> {
        if (!now.exists()) {
          wake.accept(new SyncServices(namespace));
        }
      }
      case Resources.NAMESPACES -> wake.accept(new SyncNamespace(Meta.name(object)));
      case Resources.DEFINITIONS -> wake.accept(new SyncDefinition(Meta.name(object)));
      case Resources.VOLUMES, Resources.STORAGE_CLASSES -> {
        if (!old.exists()) {
          wake.accept(new WakeAll(Resources.CLAIMS, ""));
        }
      }
      case Resources.CLAIMS -> {
        wake.accept(new Schedule());
        if (!now.exists()) {
          Stream.of(
                  new SyncClaims.ClaimGone(Meta.uid(old), old.at("spec.volumeName").text()),
                  new WakeAll(Resources.STATEFUL_SETS, namespace))
              .forEach(wake);
        }
      }
      default -> {}
    }
  }

  private static void owners(String resource, Tree old, Tree now, Consumer<Stage<Manager>> wake) {
    boolean newOwners = !old.at(Meta.OWNERS).equals(now.at(Meta.OWNERS));
    boolean held =
        Meta.isDeleting(now)
            && (Meta.hasFinalizer(now, Deletion.ORPHAN)
                || Meta.hasFinalizer(now, Deletion.FOREGROUND));
    if (held || (newOwners && !now.at(Meta.OWNERS).isEmpty())) {
      wake.accept(new CollectObject(resource, Meta.key(now)));
    }
    if (newOwners) {
      old.at(Meta.OWNERS).stream()
          .filter(each -> each.get("blockOwnerDeletion").isTrue())
          .forEach(each -> wake.accept(new CollectObject.DependentGone(Meta.namespace(old), each)));
    }
    if (!now.exists() && !resource.equals(Resources.EVENTS)) {
      wake.accept(new CollectObject.OwnerGone(Meta.uid(old)));
    }
  }

  private static void pod(Tree old, Tree now, Consumer<Stage<Manager>> wake) {
    String namespace = Meta.namespace(now.exists() ? now : old);
    wake.accept(new SyncServices(namespace));
    wake.accept(new SyncBudgets(namespace));
    boolean left = !now.exists() || (Meta.isTerminal(now) && !Meta.isTerminal(old));
    boolean respecified = !old.get("spec").equals(now.get("spec"));
    if (left || respecified || !Meta.labels(old).equals(Meta.labels(now))) {
      wake.accept(new Schedule());
    }
    if (respecified && !Pods.node(now).isEmpty()) {
      wake.accept(new EvictPods(Pods.node(now)));
    }
    if (left && Meta.controller(old).get("kind").is("ReplicaSet")) {
      wake.accept(new WakeDeployment(new Name(namespace, Meta.controller(old).get("name").text())));
    }
    if (left && !SyncClaims.claimsOf(old).isEmpty()) {
      wake.accept(new SyncClaims(namespace));
    }
    if (isStray(old, now)) {
      WORKLOADS.stream()
          .skip(1)
          .forEach(each -> wake.accept(new WakeAll(each.resource(), namespace)));
    }
    if (Meta.hasFinalizer(now, SyncJob.TRACKING)
        && (Meta.isDeleting(now) || !Meta.controller(now).exists())) {
      Tree owner = Meta.controller(now);
      wake.accept(
          new UntrackPods(
              owner.exists() ? Keys.owner(owner.get("uid").text()) : Keys.uncontrolled(namespace)));
    }
  }

  /** Says whether the object has newly become one that some workload might adopt. */
  private static boolean isStray(Tree old, Tree now) {
    return !Meta.labels(now).isEmpty()
        && !Meta.controller(now).exists()
        && (Meta.controller(old).exists() || !Meta.labels(old).equals(Meta.labels(now)));
  }

  private static Optional<Sync> ownPass(String resource, Tree object) {
    if (object.exists() && resource.equals(Resources.CLAIMS)) {
      return Optional.of(new SyncClaims(Meta.namespace(object)));
    }
    return WORKLOADS.stream()
        .filter(each -> object.exists() && each.resource().equals(resource))
        .findFirst()
        .map(each -> each.pass().apply(Meta.key(object)));
  }

  private static Optional<Sync> controllerPass(Tree object) {
    Tree owner = Meta.controller(object);
    return WORKLOADS.stream()
        .filter(
            each ->
                owner.get("kind").is(each.kind()) && owner.get("apiVersion").is(each.apiVersion()))
        .findFirst()
        .map(each -> each.pass().apply(new Name(Meta.namespace(object), owner.get("name").text())));
  }
}
