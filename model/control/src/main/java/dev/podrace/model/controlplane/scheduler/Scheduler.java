package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.Wiring;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.util.List;

/** What the scheduler's passes are handed, which passes there are, and what wakes them. */
public record Scheduler(
    ClusterApi api,
    SchedulerCache cache,
    SchedulingQueue queue,
    Placement placement,
    Wakeups<Scheduler> wakeups) {
  /** The pod watch opens only once the nodes are in, so that no pod is placed on half a view. */
  public static final Wiring<Scheduler> WIRING =
      new Wiring<>(
          List.of(new WatchNodes()),
          List.of(new WatchPods(), new SchedulePods(), new BindPods(), new RetryUnschedulable()));

  /** Returns the shipped scheduler. */
  public static Scheduler of(
      ClusterApi api, SchedulerCache cache, SchedulingQueue queue, Wakeups<Scheduler> wakeups) {
    return new Scheduler(api, cache, queue, NodeChoice::choose, wakeups);
  }

  /** Makes the API's events wake the watches. */
  public static void listen(ClusterApi api, Wakeups<Scheduler> wakeups) {
    api.onNodeEvent(() -> wakeups.wake(new WatchNodes()));
    api.onPodEvent(() -> wakeups.wake(new WatchPods()));
  }

  Retry<Scheduler> retry(Stage<Scheduler> pass) {
    return new Retry<>(wakeups, pass);
  }
}
