package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.driver.Stage;

/** Moves the node watch's events into the cache, until it has no more. */
public record WatchNodes() implements Stage<Scheduler> {
  @Override
  public Stage<Scheduler> run(Scheduler parts) {
    return parts
        .retry(this)
        .orEnd(
            () ->
                parts
                    .nodes()
                    .nextEvent(Scheduler.WATCH)
                    .map(e -> apply(e, parts))
                    .orElse(Stage.done()));
  }

  private Stage<Scheduler> apply(WatchEvent<Node> event, Scheduler parts) {
    if (event instanceof WatchEvent.Listed<Node> listed) {
      listed.objects().forEach(parts.cache()::putNode);
      parts.wakeups().wake(new WatchPods());
      return this;
    }
    if (event instanceof WatchEvent.Changed<Node> changed) {
      parts.cache().putNode(changed.object());
    } else if (event instanceof WatchEvent.Deleted<Node> deleted) {
      parts.cache().removeNode(deleted.object().name());
    }
    // Even a deletion can make room: the node's pods no longer occupy its topology domains.
    parts.wakeups().wake(new SchedulePods());
    return this;
  }
}
