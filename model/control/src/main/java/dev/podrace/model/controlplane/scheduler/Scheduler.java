package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Parts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.util.List;

/** What the scheduler's passes are handed, which passes there are, and what wakes them. */
public record Scheduler(
    View<Node> nodes,
    View<PodInfo> pods,
    View<FailedScheduling> events,
    SchedulerCache cache,
    SchedulingQueue queue,
    Placement placement,
    Wakeups<Scheduler> wakeups)
    implements Parts<Scheduler> {
  /** The name of its watch of either kind. Each may run ahead of the other. */
  public static final String WATCH = "scheduler";

  /** The pod watch opens only once the nodes are in, so that no pod is placed on half a view. */
  public static final List<Stage<Scheduler>> AT_START = List.of(new WatchNodes());

  /** Makes the nodes' events wake their watch. */
  public static void listenToNodes(View<Node> nodes, Wakeups<Scheduler> wakeups) {
    nodes.onEvent(WATCH, () -> wakeups.wake(new WatchNodes()));
  }

  /** Makes the pods' events wake their watch. */
  public static void listenToPods(View<PodInfo> pods, Wakeups<Scheduler> wakeups) {
    pods.onEvent(WATCH, () -> wakeups.wake(new WatchPods()));
  }
}
