package dev.podrace.explorer;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Keeps what is known of the order of deadlines, and no time. */
final class OrderedTimerTable implements TimerTable {
  private final TreeMap<String, Armed> armed = new TreeMap<>();
  private final Consumer<String> onFired;

  OrderedTimerTable(List<Armed> armed, Consumer<String> onFired) {
    armed.forEach(timer -> this.armed.put(timer.name(), timer));
    this.onFired = onFired;
  }

  List<Armed> armed() {
    return List.copyOf(armed.values());
  }

  @Override
  public void arm(Map<String, Duration> durations) {
    durations.keySet().forEach(this::cancel);
    durations.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEachOrdered(timer -> armOne(timer.getKey(), timer.getValue()));
  }

  @Override
  public void cancel(String timer) {
    armed.remove(timer);
    armed.replaceAll(
        (name, other) ->
            new Armed(
                name,
                other.duration(),
                other.after().stream().filter(first -> !first.equals(timer)).toList()));
  }

  @Override
  public boolean fire(String timer) {
    Armed due = armed.get(timer);
    if (due == null || !due.after().isEmpty()) {
      return false;
    }
    cancel(timer);
    onFired.accept(timer);
    return true;
  }

  private void armOne(String timer, Duration duration) {
    List<String> shorter =
        armed.values().stream()
            .filter(other -> other.duration().compareTo(duration) < 0)
            .map(Armed::name)
            .toList();
    armed.put(timer, new Armed(timer, duration, shorter));
  }
}
