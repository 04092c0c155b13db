package dev.podrace.bench.component;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Prints comparisons. */
final class Tables {
  private static final String LOAD = "%-17s %6s %5s";
  private static final String THREADS = " | %11s %5s %11s";
  private static final String ALONE = "%-17s %9s %11s %11s %12s %13s %14s%n";

  private final PrintStream out;

  Tables(PrintStream out) {
    this.out = out;
  }

  void mixedHeading() {
    out.println("Each pair is locking/lock-free, and the ratio is lock-free to locking.");
    print(LOAD, "", "", "");
    Load.THREADS.forEach(count -> print(" | %-29s", count + (count == 1 ? " thread" : " threads")));
    print(" |%n" + LOAD, "component", "writes", "pods");
    Load.THREADS.forEach(count -> print(THREADS, "ops/us", "ratio", "p99 ns"));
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
            pair(both, load, "%.0f", Figures::p99Nanos));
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
    against(
        2,
        "Contended reads (5% writes, one pod, several threads)",
        all,
        load -> load.writePercent() == Load.READ_HEAVY && load.pods() == 1 && load.threads() > 1);
    against(0.8, "All loads", all, load -> true);
  }

  private void against(double aim, String title, List<Comparison> all, Predicate<Load> which) {
    List<String> misses = new ArrayList<>();
    double logs = 0;
    int count = 0;
    for (Comparison both : all) {
      for (Load load : Load.mixed(both.subject()).stream().filter(which).toList()) {
        double ratio = both.ratio(load);
        logs += Math.log(ratio);
        count++;
        if (ratio < aim) {
          misses.add(
              String.format(
                  Locale.ROOT,
                  "  %.2f %s: writes %d%%, pods %d, threads %d",
                  ratio,
                  both.subject().label(),
                  load.writePercent(),
                  load.pods(),
                  load.threads()));
        }
      }
    }
    print(
        "%s: geometric mean %.2f; %d of %d ratios under %.1f%n",
        title, Math.exp(logs / count), misses.size(), count, aim);
    misses.forEach(out::println);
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
