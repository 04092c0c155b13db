package dev.podrace.stress.lincheck;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Names of calls: those that set up, those of each thread, and those that look at the outcome. */
public record Scenario(List<String> before, List<List<String>> threads, List<String> after) {
  /** A scenario that sets nothing up. */
  public static final Scenario FRESH = given();

  /** Begins a scenario with these calls, made on one thread. */
  public static Scenario given(String... calls) {
    return new Scenario(List.of(calls), List.of(), List.of());
  }

  /** Returns a copy with these threads. A thread's calls are separated by semicolons. */
  public Scenario race(String... scripts) {
    return new Scenario(
        before,
        Arrays.stream(scripts).map(script -> List.of(script.split("; ", -1))).toList(),
        after);
  }

  /** Returns a copy that ends with these calls, made once all threads have finished. */
  public Scenario then(String... calls) {
    return new Scenario(before, threads, List.of(calls));
  }

  /** Says whether it is one call against one, and neither is a snapshot, which takes many steps. */
  public boolean isPair() {
    return threads.size() == 2
        && threads.stream().allMatch(calls -> calls.size() == 1 && !calls.contains("snapshot"));
  }

  /** Returns a copy whose threads make calls that are drawn at random. */
  public Scenario drawn(Calls<?> calls, int threadCount, int callsEach, Random random) {
    List<String> names = calls.all().stream().map(Call::name).toList();
    List<List<String>> drawn =
        Stream.generate(() -> random.ints(callsEach, 0, names.size()).mapToObj(names::get).toList())
            .limit(threadCount)
            .toList();
    return new Scenario(before, drawn, after);
  }
}
