package dev.podrace.bench.component;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.podrace.model.component.Concurrency;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/**
 * A JVM that puts one implementation of one component under every load. JMH's own forks would start
 * and warm a JVM for each of over 600 runs.
 *
 * @param millis the length of an iteration
 * @param alone whether to measure reads and writes alone too
 */
record Fork(Subject subject, Concurrency concurrency, int millis, boolean alone) {
  private static final int ITERATIONS = 3;
  private static final int FIRST_WARM_UPS = 6;

  /** Starts the JVM, and waits for its figures. */
  Map<Load, Figures> run() throws IOException, InterruptedException {
    Path figures = Files.createTempFile("podrace-bench", ".ser");
    try {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      CompilerHints.addCompilerHints(command);
      // A thread waits for the compiler, so a short warm-up ends in compiled code on any machine.
      command.add("-Xbatch");
      // Touched ahead, or the first runs would pay for the pages.
      command.addAll(List.of("-XX:+UseParallelGC", "-Xms384m", "-Xmx384m", "-XX:+AlwaysPreTouch"));
      command.addAll(List.of("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages"));
      command.addAll(List.of("-cp", System.getProperty("java.class.path"), Fork.class.getName()));
      command.addAll(
          List.of(subject.name(), concurrency.name(), "" + millis, "" + alone, figures.toString()));
      int status = new ProcessBuilder(command).inheritIO().start().waitFor();
      if (status != 0) {
        throw new IOException("the JVM for " + subject.label() + " exited with " + status);
      }
      try (var in = new ObjectInputStream(Files.newInputStream(figures))) {
        return Stream.of((Figures[]) in.readObject()).collect(toMap(Figures::load, each -> each));
      }
    } catch (ClassNotFoundException e) {
      throw new LinkageError("both JVMs have one class path", e);
    } finally {
      Files.delete(figures);
    }
  }

  public static void main(String[] arguments) throws RunnerException, IOException {
    Fork fork =
        new Fork(
            Subject.valueOf(arguments[0]),
            Concurrency.valueOf(arguments[1]),
            Integer.parseInt(arguments[2]),
            Boolean.parseBoolean(arguments[3]));
    try (var out = new ObjectOutputStream(Files.newOutputStream(Path.of(arguments[4])))) {
      out.writeObject(fork.measure().toArray(Figures[]::new));
    }
  }

  private List<Figures> measure() throws RunnerException {
    // The compiler must have met contention, or it would start again in the first measurement.
    int pods = Load.readsAlone(subject).pods();
    jmh(Mode.Throughput, new Load(1, 0, Load.WRITE_HEAVY, 2), 1, 1);
    jmh(Mode.Throughput, new Load(pods, 0, Load.WRITE_HEAVY, 1), FIRST_WARM_UPS, 1);

    List<Figures> all = new ArrayList<>();
    List<Load> mixed = Load.mixed(subject);
    for (Load load : mixed) {
      all.add(throughput(load));
    }
    if (alone) {
      all.add(throughput(Load.readsAlone(subject)));
      for (Load load : Load.writesAlone(subject)) {
        all.add(throughput(load));
      }
    }
    jmh(Mode.SampleTime, new Load(pods, 0, Load.WRITE_HEAVY, 1), FIRST_WARM_UPS / 2, 1);
    jmh(Mode.SampleTime, new Load(1, 0, Load.WRITE_HEAVY, 2), 1, 1);
    for (int i = 0; i < mixed.size(); i++) {
      all.set(i, all.get(i).with(times(mixed.get(i))));
    }
    return all;
  }

  private Figures throughput(Load load) throws RunnerException {
    Interference.sinceLastCall();
    RunResult run = jmh(Mode.Throughput, load, 1, ITERATIONS);
    return new Figures(
        load,
        run.getPrimaryResult().getStatistics().getPercentile(50),
        Double.NaN,
        Double.NaN,
        requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm")).getScore(),
        Interference.sinceLastCall());
  }

  private Statistics times(Load load) throws RunnerException {
    return jmh(Mode.SampleTime, load, 0, 2).getPrimaryResult().getStatistics();
  }

  private RunResult jmh(Mode mode, Load load, int warmUps, int iterations) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(ComponentBenchmark.class.getName())
                .param("subject", subject.name())
                .param("concurrency", concurrency.name())
                .param("pods", String.valueOf(load.pods()))
                .param("idlePods", String.valueOf(load.idlePods()))
                .param("writePercent", String.valueOf(load.writePercent()))
                .threads(load.threads())
                .mode(mode)
                .timeUnit(mode == Mode.Throughput ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS)
                .warmupIterations(warmUps)
                .warmupTime(TimeValue.milliseconds(millis))
                .measurementIterations(iterations)
                .measurementTime(TimeValue.milliseconds(millis))
                .addProfiler(GCProfiler.class)
                .forks(0)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }
}
