package dev.podrace.spec.neighbour.scheduler;

import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.scheduler.ClusterApi;
import dev.podrace.model.controlplane.scheduler.InMemoryCluster;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.Scheduler;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.controlplane.scheduler.SchedulingQueue;
import dev.podrace.model.controlplane.scheduler.WatchNodes;
import dev.podrace.model.controlplane.scheduler.WatchPods;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The scheduler in a model, under all its rules, to which a scenario adds what users do. */
final class SchedulerSetup {
  /**
   * What a variant puts in place of shipped code.
   *
   * @param cache wraps the cache, inside its atomic step
   */
  record Substitutes(UnaryOperator<SchedulerCache> cache, UnaryOperator<Scheduler> parts) {
    static final Substitutes NONE =
        new Substitutes(UnaryOperator.identity(), UnaryOperator.identity());

    static Substitutes ofCache(UnaryOperator<SchedulerCache> cache) {
      return new Substitutes(cache, UnaryOperator.identity());
    }

    static Substitutes ofPlacement(Placement placement) {
      return new Substitutes(
          UnaryOperator.identity(),
          real -> new Scheduler(real.api(), real.cache(), real.queue(), placement, real.wakeups()));
    }
  }

  final Rig<Scheduler> rig;
  final Shared<ClusterApi, InMemoryCluster.Contents> api;
  final Shared<SchedulerCache, Map<String, NodeInfo>> cache;

  SchedulerSetup(
      Effort effort,
      int usualBudget,
      InMemoryCluster.Contents cluster,
      Substitutes substitutes,
      List<Stage<Scheduler>> leftOut) {
    Rig<Scheduler> rig = new Rig<>("scheduler", effort, usualBudget);
    Model model = rig.model();
    this.rig = rig;
    this.api =
        model.share(
            "API",
            ClusterApi.class,
            cluster,
            contents -> {
              InMemoryCluster server = new InMemoryCluster(contents);
              Scheduler.listen(server, rig.wakeups());
              return server;
            },
            InMemoryCluster::snapshot);
    this.cache =
        model.share(
            "cache",
            SchedulerCache.class,
            PersistentMap.<String, NodeInfo>empty(),
            (Map<String, NodeInfo> entries) ->
                substitutes.cache().apply(SchedulerCache.create(effort.concurrency(), entries)),
            SchedulerCache::snapshot);
    Shared<SchedulingQueue, Map<PodUid, PodInfo>> queue =
        model.share(
            "queue",
            SchedulingQueue.class,
            PersistentMap.<PodUid, PodInfo>empty(),
            (Map<PodUid, PodInfo> pods) -> SchedulingQueue.create(effort.concurrency(), pods),
            SchedulingQueue::snapshot);
    rig.process().add(cache);
    rig.process().add(queue);
    Scheduler parts = Scheduler.of(api.proxy(), cache.proxy(), queue.proxy(), rig.wakeups());
    rig.cast(Scheduler.WIRING, substitutes.parts().apply(parts), SchedulerSetup::laneOf, leftOut);
    model.startSettled();
    new SchedulerRules(api, cache).require(model, rig.process());
  }

  /** Adds failing calls and a restart, and ends the building. */
  World world(String setting, List<String> bounds) {
    rig.callsFail(
        api.calls("nextNodeEvent", "nextPodEvent", "getPod"),
        api.calls("bind", "markUnschedulable"));
    rig.restarts(api.proxy()::closeWatches);
    List<String> always = List.of("one scheduler", "a watch lags, but loses no event");
    return new World(
        rig.model(),
        setting,
        rig.bounds(Lists.concat(bounds, always)),
        new SchedulerStory(rig, api, cache));
  }

  private static String laneOf(Stage<Scheduler> pass) {
    if (pass instanceof WatchNodes) {
      return "node watch";
    }
    return pass instanceof WatchPods ? "pod watch" : "scheduler";
  }
}
