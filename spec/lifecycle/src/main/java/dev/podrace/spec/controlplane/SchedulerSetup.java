package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.Shared;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.FailedScheduling;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulePods;
import dev.podrace.model.controlplane.scheduler.Scheduler;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.controlplane.scheduler.SchedulingQueue;
import dev.podrace.model.controlplane.scheduler.WatchNodes;
import dev.podrace.model.controlplane.scheduler.WatchPods;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The scheduler in a model, under all its rules, to which a scenario adds what users do. */
final class SchedulerSetup {
  final Rig<Scheduler> rig;
  final Shared<View<Node>, Table<Node>> nodes;
  final Shared<View<PodInfo>, Table<PodInfo>> pods;
  final Shared<SchedulerCache, Map<String, NodeInfo>> cache;
  final Predicate<Call> binds;
  final Predicate<Call> refusals;

  SchedulerSetup(
      Rig<Scheduler> rig,
      List<Node> firstNodes,
      List<PodInfo> firstPods,
      SchedulerScenarios variant,
      List<Stage<Scheduler>> leftOut) {
    this.rig = rig;
    nodes = rig.view("nodes", Node.KIND, firstNodes, Scheduler::listenToNodes);
    pods = rig.view("pods", PodInfo.KIND, firstPods, Scheduler::listenToPods);
    var events = rig.view("events", FailedScheduling.KIND, List.of(), (view, nobody) -> {});
    cache =
        rig.component(
            "cache",
            SchedulerCache.class,
            Map.of(),
            (how, entries) -> variant.cache().apply(SchedulerCache.create(how, entries)));
    Shared<SchedulingQueue, Map<PodUid, PodInfo>> queue =
        rig.component("queue", SchedulingQueue.class, Map.of(), SchedulingQueue::create);
    binds = Rig.patches(pods, PodInfo.Bind.class);
    refusals = events.calls("put");
    rig.cast(
        Scheduler.AT_START,
        new Scheduler(
            nodes.proxy(),
            pods.proxy(),
            events.proxy(),
            cache.proxy(),
            queue.proxy(),
            variant.placement(),
            rig.wakeups),
        SchedulerSetup::laneOf,
        leftOut);
    rig.model.startSettled();
    new SchedulerRules(this).require();
    narrate(rig.story);
    rig.story.say(queue.calls("put"), "queues %s for scheduling");
  }

  /** Ends the building. */
  World world(String setting, List<String> bounds) {
    return rig.world(
        setting,
        () -> List.of(nodes, pods).forEach(view -> view.proxy().closeWatch(Scheduler.WATCH)),
        Lists.concat(bounds, List.of("one scheduler", "a watch lags, but loses no event")));
  }

  /** Says whether this is the scheduler's look at its cache, from which it chooses a node. */
  boolean startsChoice(Event event) {
    return cache.calls("snapshot").test(event.call())
        && event.actor().equals(Rig.actorOf(new SchedulePods()));
  }

  private void narrate(Story story) {
    story.words(Node.class, Node::name);
    story.words(
        PodInfo.class, pod -> pod.uid() + pod.node().map(node -> " (on " + node + ")").orElse(""));
    story.words(PodInfo.Bind.class, PodInfo.Bind::node);
    story.words(FailedScheduling.class, event -> event.pod() + ": " + event.message());
    story.words(
        NodeInfo.class,
        entry ->
            (entry.node().isEmpty() ? "node gone, " : "")
                + (entry.pods().isEmpty()
                    ? "no pods"
                    : "holds " + story.told(entry.pods().keySet())));
    story.say(binds, "binds %s to %s");
    story.say(refusals, "fails to schedule %s");
    story.say(cache.calls("putNode"), "puts %s in the cache");
    story.say(cache.calls("removeNode"), "removes %s from the cache");
    story.say(cache.calls("putPod"), "puts %2$s in the cache");
    story.say(cache.calls("removePod"), "removes %2$s from the cache");
    story.say(cache.calls("assumePod"), "chooses %s for %s");
    story.say(cache.calls("forgetPod"), "takes back its choice of %s for %s");
    story.sayIf(this::startsChoice, "reads the cache:");
    story.show("scheduler's cache", state -> state.get(cache));
    story.atParty(cache, "cache");
  }

  private static String laneOf(Stage<Scheduler> pass) {
    if (pass instanceof WatchNodes) {
      return "node watch";
    }
    return pass instanceof WatchPods ? "pod watch" : "scheduler";
  }
}
