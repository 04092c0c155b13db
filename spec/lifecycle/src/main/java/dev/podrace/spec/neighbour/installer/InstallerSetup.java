package dev.podrace.spec.neighbour.installer;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.installer.InMemoryOperator;
import dev.podrace.model.controlplane.installer.Installer;
import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorApi;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.controlplane.installer.WatchStatus;
import dev.podrace.spec.neighbour.Rig;
import java.util.List;
import java.util.function.UnaryOperator;

/** The installer in a model, under all its rules, to which a scenario adds the nodes. */
final class InstallerSetup {
  /**
   * What a variant puts in place of shipped code.
   *
   * @param cache wraps the cache, inside its atomic step
   */
  record Substitutes(UnaryOperator<StatusCache> cache, UnaryOperator<Installer> parts) {
    static final Substitutes NONE =
        new Substitutes(UnaryOperator.identity(), UnaryOperator.identity());

    static Substitutes ofCache(UnaryOperator<StatusCache> cache) {
      return new Substitutes(cache, UnaryOperator.identity());
    }

    static Substitutes ofHealth(Member.HealthCheck health) {
      return new Substitutes(
          UnaryOperator.identity(),
          real ->
              new Installer(
                  real.operand(),
                  real.pods(),
                  real.operator(),
                  real.cache(),
                  health,
                  real.wakeups()));
    }
  }

  final Shared<OperatorApi, OperatorStatus> operator;
  final Shared<StatusCache, StatusCache.View> cache;
  final InstallerStory story;

  InstallerSetup(
      Rig<Installer> rig,
      Concurrency concurrency,
      ClusterPods api,
      OperatorStatus status,
      Substitutes substitutes) {
    Model model = rig.model();
    this.operator =
        model.share(
            "operator",
            OperatorApi.class,
            status,
            stored -> {
              InMemoryOperator server = new InMemoryOperator(stored);
              Installer.listen(server, rig.wakeups());
              return server;
            },
            InMemoryOperator::get);
    this.cache =
        model.share(
            "installer cache",
            StatusCache.class,
            StatusCache.View.EMPTY,
            view -> substitutes.cache().apply(StatusCache.create(concurrency, view)),
            StatusCache::snapshot);
    rig.process().add(cache);
    Installer parts =
        Installer.of(ControlPlane.ETCD, api, operator.proxy(), cache.proxy(), rig.wakeups());
    rig.cast(
        Installer.WIRING,
        substitutes.parts().apply(parts),
        pass -> pass instanceof WatchStatus ? "installer's cache" : "installer",
        List.of());
    List<String> nodes = status.nodes().stream().map(NodeStatus::node).toList();
    new InstallerRules(api, operator, nodes).require(model);
    this.story = new InstallerStory(rig, api, operator, cache);
  }
}
