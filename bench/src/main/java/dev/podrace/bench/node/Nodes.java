package dev.podrace.bench.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.component.Concurrency;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code bench/run node [--locking]}. */
public final class Nodes {
  private static final int LARGEST = 10_000;
  private static final int WARM_UP_ROUNDS = 1;
  private static final int ROUNDS = 5;

  private Nodes() {}

  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length > 0 && !List.of(arguments).equals(List.of("--locking"))) {
      System.err.println("usage: bench/run node [--locking]");
      System.exit(2);
    }
    Concurrency kind = arguments.length > 0 ? Concurrency.LOCKING : Concurrency.LOCK_FREE;

    print("A first node and its first Ready pod: %.0f ms in a cold JVM", firstPod(kind));
    measure(kind, WARM_UP_ROUNDS);
    List<Trial> trials = measure(kind, ROUNDS);
    List<Double> warm = Stream.generate(() -> firstPod(kind)).limit(51).toList();
    print(", %.1f ms in a warm one%n%n", Samples.median(warm));
    table(trials);
  }

  private static double firstPod(Concurrency kind) {
    long start = System.nanoTime();
    try (Kubelet kubelet = Fleet.nodeFor(1, kind).start()) {
      Fleet.create(kubelet, "pod-", 1).awaitReady();
      return Trial.millisSince(start);
    }
  }

  /** The sizes take turns, so that a change in the machine's speed touches them all. */
  private static List<Trial> measure(Concurrency kind, int rounds) throws InterruptedException {
    List<Trial> trials =
        Stream.of(110, 1_000, LARGEST).map(pods -> new Trial(pods, kind, new Samples())).toList();
    for (int round = 0; round < rounds; round++) {
      for (Trial trial : trials) {
        for (int i = 0; i < (trial.pods() == LARGEST ? 1 : 3); i++) {
          trial.burst();
          trial.atRest();
        }
        trial.full();
      }
    }
    return trials;
  }

  private static void table(List<Trial> trials) {
    Trial middle = trials.get(1);
    Trial largest = trials.get(2);
    print("%-44s", "pods");
    trials.forEach(trial -> print("%,10d", trial.pods()));
    print("   for each pod, %,d to %,d%n", largest.pods(), middle.pods());
    for (Cost cost : Cost.values()) {
      print("%-44s", cost.label);
      trials.forEach(trial -> print(cost.format, trial.samples().median(cost)));
      print("   %.2f%n", eachPod(largest, cost) / eachPod(middle, cost));
    }
    print("%-44s", "lifecycles a second");
    trials.forEach(trial -> print("%,10.0f", 1_000 / eachPod(trial, Cost.LIFECYCLES)));
    print("%n%-44s", "heap for each pod, bytes");
    trials.forEach(trial -> print("%,10.0f", 1_000 * eachPod(trial, Cost.HEAP)));
    print("%n");
  }

  private static double eachPod(Trial trial, Cost cost) {
    return trial.samples().median(cost) / trial.pods();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void print(String format, Object... values) {
    System.out.printf(Locale.ROOT, format, values);
  }
}
