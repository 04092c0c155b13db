package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.driver.Stage;

/**
 * Gives unschedulable pods another try although nothing has changed. It is a pass of its own so
 * that a check can leave it out, and show that no wake-up depends on it.
 */
public record RetryUnschedulable() implements Stage<Scheduler> {
  @Override
  public Stage<Scheduler> run(Scheduler parts) {
    parts.wakeups().wake(new SchedulePods());
    return Stage.done();
  }
}
