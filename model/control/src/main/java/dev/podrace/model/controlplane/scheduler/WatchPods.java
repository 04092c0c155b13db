package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.driver.Stage;
import java.util.Comparator;

/** Moves the pod watch's events into the cache and the queue, until it has no more. */
public record WatchPods() implements Stage<Scheduler> {
  @Override
  public Stage<Scheduler> run(Scheduler parts) {
    return parts
        .retry(this)
        .orEnd(
            () ->
                parts
                    .pods()
                    .nextEvent(Scheduler.WATCH)
                    .map(e -> apply(e, parts))
                    .orElse(Stage.done()));
  }

  private Stage<Scheduler> apply(WatchEvent<PodInfo> event, Scheduler parts) {
    if (event instanceof WatchEvent.Listed<PodInfo> listed) {
      // Bound pods go first, so that no queued pod is placed without regard to them.
      listed.objects().stream()
          .sorted(Comparator.comparing(pod -> pod.node().isEmpty()))
          .forEachOrdered(pod -> put(pod, parts));
    } else if (event instanceof WatchEvent.Changed<PodInfo> changed) {
      put(changed.object(), parts);
    } else if (event instanceof WatchEvent.Deleted<PodInfo> deleted) {
      remove(deleted.object(), parts);
    }
    parts.wakeups().wake(new SchedulePods());
    return this;
  }

  private static void put(PodInfo pod, Scheduler parts) {
    if (pod.node().isPresent()) {
      parts.cache().putPod(pod.node().get(), pod);
      parts.queue().remove(pod.uid());
    } else {
      parts.queue().put(pod);
    }
  }

  /** An unbound pod that is assumed stays in the cache until its binding is refused. */
  private static void remove(PodInfo pod, Scheduler parts) {
    if (pod.node().isPresent()) {
      parts.cache().removePod(pod.node().get(), pod.uid());
    } else {
      parts.queue().remove(pod.uid());
    }
  }
}
