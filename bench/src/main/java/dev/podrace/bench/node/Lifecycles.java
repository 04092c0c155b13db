package dev.podrace.bench.node;

import dev.podrace.model.component.Concurrency;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** {@code bench/run forms [--forks=N]}. */
public final class Lifecycles {
  private static final String FORKS_OPTION = "--forks=";
  private static final int FORKS = 3;

  /** The compiler shares the cores with the kubelet, and needs this many seconds. */
  private static final int WARM_UPS = 8;

  private static final int ITERATIONS = 4;

  private Lifecycles() {}

  public static void main(String[] arguments) throws RunnerException {
    if (!String.join(" ", arguments).matches("(" + FORKS_OPTION + "[1-9]\\d?)?")) {
      System.err.println("usage: bench/run forms [--forks=N]");
      System.exit(2);
    }
    int forks =
        arguments.length == 0
            ? FORKS
            : Integer.parseInt(arguments[0].substring(FORKS_OPTION.length()));
    System.out.println("users form      lifecycles/s   median us   p99 us");
    for (int users : List.of(1, 2, 8)) {
      for (Concurrency kind : Concurrency.values()) {
        Statistics micros = measure(users, kind, forks).getPrimaryResult().getStatistics();
        // Each user is always in a lifecycle, so the mean time gives the rate.
        System.out.printf(
            Locale.ROOT,
            "%5d %-9s %12.0f %11.0f %8.0f%n",
            users,
            kind,
            users * 1e6 / micros.getMean(),
            micros.getPercentile(50),
            micros.getPercentile(99));
      }
    }
  }

  private static RunResult measure(int users, Concurrency kind, int forks) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(LifecycleBenchmark.class.getName())
                .param("concurrency", kind.name())
                .threads(users)
                .mode(Mode.SampleTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .warmupIterations(WARM_UPS)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(ITERATIONS)
                .measurementTime(TimeValue.seconds(1))
                .forks(forks)
                .jvmArgs("-XX:+UseParallelGC", "-Xms384m", "-Xmx384m", "-XX:+AlwaysPreTouch")
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }
}
