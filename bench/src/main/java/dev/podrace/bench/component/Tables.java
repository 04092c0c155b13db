package dev.podrace.bench.component;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Prints comparisons. */
final class Tables {
  private static final String LOAD = "%-17s %6s %5s";
  private static final String THREADS = " | %11s %5s %11s %13s";
  private static final String ALONE = "%-17s %9s %11s %11s %12s %13s %14s%n";

  private static final double QUIET = 0.1;

  /** The aims for the lock-free form, as multiples of the lock-based one. */
  private static final double LEAST_THROUGHPUT = 0.9;

  private static final double LONGEST_TAIL = 2;

  private final PrintStream out;

  Tables(PrintStream out) {
    this.out = out;
  }

  void mixedHeading() {
    out.println("Each pair is locking/lock-free, and the ratio is lock-free to locking.");
    print(LOAD, "", "", "");
    Load.THREADS.forEach(count -> print(" | %-43s", count + (count == 1 ? " thread" : " threads")));
    print(" |%n" + LOAD, "component", "writes", "pods");
    Load.THREADS.forEach(count -> print(THREADS, "ops/us", "ratio", "p99 ns", "p99.9 ns"));
    print(" | bytes/op%n");
  }

  void mixed(Comparison both) {
    List<Load> loads = Load.mixed(both.subject());
    for (int row = 0; row < loads.size(); row += Load.THREADS.size()) {
      Load first = loads.get(row);
      print(LOAD, both.subject().label(), first.writePercent() + "%", first.pods());
      for (Load load : loads.subList(row, row + Load.THREADS.size())) {
        print(
            THREADS,
            pair(both, load, "%.1f", Figures::opsPerMicro),
            String.format(Locale.ROOT, "%.2f", both.ratio(load)),
            pair(both, load, "%.0f", Figures::p99Nanos),
            pair(both, load, "%.0f", Figures::p999Nanos));
      }
      print(" | %s%n", pair(both, first, "%.0f", Figures::bytesPerOp));
    }
  }

  void alone(List<Comparison> all) {
    print("%nOne thread, reads or writes alone. Writes are in ns, by which pods they go to.%n");
    print(
        ALONE,
        "component",
        "read ns",
        "read bytes",
        "1 of 1",
        "1 of 1,000",
        "1 of 10,000",
        "any of 10,000");
    for (Comparison both : all) {
      Load reads = Load.readsAlone(both.subject());
      List<String> row = new ArrayList<>(List.of(both.subject().label()));
      row.add(pair(both, reads, "%.0f", Figures::nanosPerOp));
      row.add(pair(both, reads, "%.0f", Figures::bytesPerOp));
      for (Load writes : Load.writesAlone(both.subject())) {
        row.add(pair(both, writes, "%.0f", Figures::nanosPerOp));
      }
      row.addAll(List.of("", "", ""));
      print(ALONE, row.toArray());
    }
  }

  void summary(List<Comparison> all) {
    out.println();
    for (Comparison both : all) {
      List<Load> loads = Load.mixed(both.subject());
      double mean =
          Math.exp(
              loads.stream()
                  .mapToDouble(load -> Math.log(both.ratio(load)))
                  .average()
                  .orElseThrow());
      DoubleSummaryStatistics ratios = loads.stream().mapToDouble(both::ratio).summaryStatistics();
      print(
          "%-17s throughput %.2f (%.2f to %.2f), under %.1f in %d of %d loads; p99 at most %.1f, over %.0f in %d%n",
          both.subject().label(),
          mean,
          ratios.getMin(),
          ratios.getMax(),
          LEAST_THROUGHPUT,
          loads.stream().filter(load -> both.ratio(load) < LEAST_THROUGHPUT).count(),
          loads.size(),
          loads.stream().mapToDouble(both::tailRatio).max().orElseThrow(),
          LONGEST_TAIL,
          loads.stream().filter(load -> both.tailRatio(load) > LONGEST_TAIL).count());
    }
    double others =
        all.stream()
            .flatMap(both -> Stream.of(both.locking(), both.lockFree()))
            .flatMap(byLoad -> byLoad.values().stream())
            .mapToDouble(Figures::interference)
            .average()
            .orElseThrow();
    print(
        "Other processes took %.0f%% of the CPUs%s%n",
        100 * others, others > QUIET ? ": too much to rely on these figures." : ".");
  }

  private static String pair(
      Comparison both, Load load, String format, ToDoubleFunction<Figures> figure) {
    return String.format(
        Locale.ROOT,
        format + "/" + format,
        figure.applyAsDouble(both.locking(load)),
        figure.applyAsDouble(both.lockFree(load)));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void print(String format, Object... values) {
    out.printf(Locale.ROOT, format, values);
  }
}
