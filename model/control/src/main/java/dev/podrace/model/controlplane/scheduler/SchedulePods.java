package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.controlplane.InTurn;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Tries each queued pod once. A pod that fits is assumed, so the next one already sees it. */
public record SchedulePods() implements Stage<Scheduler> {
  private static final Duration MAX_UNSCHEDULABLE = Duration.ofMinutes(5);

  @Override
  public Stage<Scheduler> run(Scheduler parts) {
    return InTurn.of(parts.queue().snapshot().keySet().stream().map(Choose::new).toList());
  }

  private record Choose(PodUid uid) implements Stage<Scheduler> {
    @Override
    public Stage<Scheduler> run(Scheduler parts) {
      Map<String, NodeInfo> entries = parts.cache().snapshot();
      // The queue is read after the cache. The watch takes a bound pod out of the queue before it
      // can take it out of the cache, so no pod is assumed again after it was bound and deleted.
      Optional<PodInfo> pod = parts.queue().get(uid);
      return pod.isEmpty() || entries.values().stream().anyMatch(e -> e.pods().containsKey(uid))
          ? Stage.done()
          : new Act(pod.get(), parts.placement().choose(pod.get(), entries));
    }
  }

  private record Act(PodInfo pod, Placement.Choice choice) implements Stage<Scheduler> {
    @Override
    public Stage<Scheduler> run(Scheduler parts) {
      if (choice instanceof Placement.Fits fits) {
        parts.cache().assumePod(fits.node(), pod);
        parts.wakeups().wake(new BindPods());
      } else if (choice instanceof Placement.Unschedulable refusal) {
        FailedScheduling event = new FailedScheduling(pod.uid(), refusal.message());
        parts.retry(new SchedulePods()).attempt(() -> parts.events().put(event));
        parts.wakeups().wakeWithin(MAX_UNSCHEDULABLE, new RetryUnschedulable());
      }
      return Stage.done();
    }
  }
}
