package dev.podrace.spec.neighbour.scheduler;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Variable;
import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.scheduler.InMemoryCluster;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulePods;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.neighbour.Story;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells of nodes, pods and the scheduler's cache. A pod's UID is its name. */
final class SchedulerStory extends Story {
  private final Variable<InMemoryCluster.Contents> api;
  private final Variable<Map<String, NodeInfo>> cache;

  SchedulerStory(
      Rig<?> rig, Variable<InMemoryCluster.Contents> api, Variable<Map<String, NodeInfo>> cache) {
    super(rig);
    this.api = api;
    this.cache = cache;
  }

  @Override
  protected @Nullable String action(Event event) {
    Call call = event.call();
    List<String> names = call.arguments().stream().map(SchedulerStory::nameOf).toList();
    return switch (call.target() + "." + call.method()) {
      case "API.nextNodeEvent", "API.nextPodEvent" ->
          Optional.empty().equals(event.reply()) ? null : "takes the next event";
      case "API.getPod" -> "reads " + names.get(0);
      case "API.bind" -> "binds " + names.get(0) + " to " + names.get(1);
      case "API.markUnschedulable" -> "fails to schedule " + names.get(0) + ": " + names.get(1);
      case "API.putNode", "API.createPod" -> "creates " + names.get(0);
      case "API.deleteNode", "API.deletePod" -> "deletes " + names.get(0);
      case "API.labelPod" -> "changes a label of " + names.get(0);
      case "cache.putNode" -> "puts " + names.get(0) + " in the cache";
      case "cache.removeNode" -> "removes " + names.get(0) + " from the cache";
      case "cache.putPod" -> "caches " + names.get(1) + " as on " + names.get(0);
      case "cache.removePod" -> "removes " + names.get(1) + " from the cache";
      case "cache.assumePod" -> "chooses " + names.get(0) + " for " + names.get(1);
      case "cache.forgetPod" -> "takes back its choice of " + names.get(0) + " for " + names.get(1);
      case "cache.snapshot" ->
          event.actor().equals(Rig.actorOf(new SchedulePods())) ? "reads the cache" : null;
      case "queue.put" -> "queues " + names.get(0) + " for scheduling";
      default -> null;
    };
  }

  @Override
  protected @Nullable String reply(Event event) {
    return switch (event.call().method()) {
      case "nextNodeEvent", "nextPodEvent" ->
          listed(replied(event, WatchEvent.class).map(SchedulerStory::news));
      case "getPod" -> listed(replied(event, PodInfo.class).map(SchedulerStory::brief));
      case "snapshot" -> entries((Map<?, ?>) requireNonNull(event.reply()));
      default -> null;
    };
  }

  @Override
  public List<String> describe(State state) {
    InMemoryCluster.Contents cluster = state.get(api);
    return List.of(
        "nodes in the API: " + listed(cluster.nodes().objects().keySet().stream()),
        "pods in the API: "
            + listed(cluster.pods().objects().values().stream().map(SchedulerStory::brief)),
        "scheduler's cache: " + entries(state.get(cache)));
  }

  private static String news(Object event) {
    if (event instanceof WatchEvent.Listed<?> all) {
      return "the full list, " + listed(all.objects().stream().map(SchedulerStory::brief));
    }
    return event instanceof WatchEvent.Changed<?> changed
        ? brief(changed.object()) + " is new or changed"
        : nameOf(((WatchEvent.Deleted<?>) event).object()) + " is deleted";
  }

  private static String entries(Map<?, ?> entries) {
    return entries.isEmpty()
        ? "empty"
        : listed(
            entries.entrySet().stream()
                .map(entry -> entry.getKey() + " (" + contents((NodeInfo) entry.getValue()) + ")"));
  }

  private static String contents(NodeInfo entry) {
    return (entry.node().isEmpty() ? "node gone, " : "")
        + (entry.pods().isEmpty() ? "no pods" : "holds " + listed(entry.pods().keySet().stream()));
  }

  private static String brief(Object object) {
    return object instanceof PodInfo pod
        ? pod.uid() + pod.node().map(node -> " (on " + node + ")").orElse(" (unscheduled)")
        : nameOf(object);
  }

  private static String nameOf(Object object) {
    if (object instanceof Node node) {
      return node.name();
    }
    return String.valueOf(object instanceof PodInfo pod ? pod.uid() : object);
  }
}
