package dev.podrace.explorer;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Keeps what is known of the order of deadlines, and no time.
 *
 * @param clocks the armed timers of each clock that has any, in the order of their names
 */
record OrderedTimerTable(
    Map<String, List<TimerTable.Armed>> clocks,
    UnaryOperator<String> clockOf,
    Consumer<String> onFired)
    implements TimerTable {
  @Override
  public void arm(String timer, Duration duration) {
    cancel(timer);
    List<Armed> others = beside(timer);
    List<String> shorter =
        others.stream()
            .filter(other -> other.duration().compareTo(duration) < 0)
            .map(Armed::name)
            .toList();
    store(
        timer,
        Stream.concat(others.stream(), Stream.of(new Armed(timer, duration, shorter)))
            .sorted(Comparator.comparing(Armed::name)));
  }

  @Override
  public void cancel(String timer) {
    store(
        timer,
        beside(timer).stream()
            .filter(other -> !other.name().equals(timer))
            .map(
                other ->
                    new Armed(
                        other.name(),
                        other.duration(),
                        other.after().stream().filter(first -> !first.equals(timer)).toList())));
  }

  @Override
  public void fire(String timer) {
    if (beside(timer).stream()
        .noneMatch(due -> due.name().equals(timer) && due.after().isEmpty())) {
      throw new WouldBlock();
    }
    cancel(timer);
    onFired.accept(timer);
  }

  private List<Armed> beside(String timer) {
    return clocks.getOrDefault(clockOf.apply(timer), List.of());
  }

  private void store(String timer, Stream<Armed> armed) {
    List<Armed> all = armed.toList();
    clocks.compute(clockOf.apply(timer), (clock, old) -> all.isEmpty() ? null : all);
  }
}
