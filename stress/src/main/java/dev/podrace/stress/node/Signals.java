package dev.podrace.stress.node;

import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.port.EventRecorder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Writes down a pass's wake-ups, timers and events, and acts on none. For one thread. */
final class Signals implements Wakeups<KubeletParts>, EventRecorder {
  private record Signal(String kind, Object pass) {}

  private final List<Object> given = new ArrayList<>();

  /** Returns them in order, as values. An event stands for itself. */
  List<Object> given() {
    return List.copyOf(given);
  }

  @Override
  public void wake(Stage<KubeletParts> pass) {
    given.add(new Signal("wake", pass));
  }

  @Override
  public void wakeWithin(Duration delay, Stage<KubeletParts> pass) {
    given.add(new Signal("wake later", pass));
  }

  @Override
  public void armTimer(Duration duration, Stage<KubeletParts> pass) {
    given.add(new Signal("arm", pass));
  }

  @Override
  public void cancelTimer(Stage<KubeletParts> pass) {
    given.add(new Signal("cancel", pass));
  }

  @Override
  public void record(PodEvent event) {
    given.add(event);
  }
}
