package dev.podrace.model.driver;

import dev.podrace.model.component.Concurrency;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** Runs passes one at a time on a {@link Timeline}, which other drivers may share. */
public final class ManualDriver<P> implements Driver<P> {
  private final Timeline timeline;
  private final Map<Stage<P>, Duration> periodic;
  private final PassScheduler<P> scheduler;

  /** Creates a driver whose periodic passes first run in the map's order. */
  public ManualDriver(
      Concurrency concurrency, Timeline timeline, Map<Stage<P>, Duration> periodic) {
    this.timeline = timeline;
    this.periodic = new LinkedHashMap<>(periodic);
    this.scheduler =
        new PassScheduler<>(
            concurrency, pass -> task -> timeline.execute(this, task), timeline.alarmsOf(this));
  }

  @Override
  public Wakeups<P> wakeups() {
    return scheduler;
  }

  @Override
  public void start(P parts, BiFunction<Stage<P>, P, Stage<P>> runner) {
    timeline.atOnce(() -> scheduler.start(parts, periodic, runner));
  }

  @Override
  public void close() {
    scheduler.stop();
    timeline.retire(this);
  }
}
