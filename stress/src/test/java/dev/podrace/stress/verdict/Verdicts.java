package dev.podrace.stress.verdict;

import dev.podrace.cli.report.Origin;
import dev.podrace.cli.report.ReportFolder;
import dev.podrace.cli.report.StressResults;
import dev.podrace.cli.report.StressResults.Failure;
import dev.podrace.cli.report.StressResults.Row;
import dev.podrace.stress.shard.DryRun;
import dev.podrace.stress.shard.Shard;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestWatcher;

/** The results of one JVM, of any tool. When it ends they are printed, and join the report. */
public final class Verdicts implements AutoCloseable {
  /** Where a run leaves its files. */
  public static final Path OUTPUT =
      Path.of(System.getProperty("stress.output", "target")).toAbsolutePath();

  /** The folder of the build's report. */
  public static final Path REPORT = Path.of("../target/report").toAbsolutePath().normalize();

  private static final Comparator<Result> ORDER =
      Comparator.comparing(Result::test).thenComparing(Result::variant);
  private static final String ROW = "%-52s %-9s %-10s %-10s %9s%n";

  /**
   * Hands the run's one instance to each test that has a parameter of this type, and notes the
   * tests that fail.
   */
  public static final class Resolver implements ParameterResolver, TestWatcher {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Verdicts.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      // A listing must not replace the results of a run, and only what is stored is closed.
      return DryRun.isAskedFor(context) ? new Verdicts(Shard.chosenIn(context)) : of(context);
    }

    @Override
    public void testFailed(ExtensionContext context, Throwable cause) {
      Class<?> type = context.getRequiredTestClass();
      String test =
          "%s.%s %s"
              .formatted(
                  type.getSimpleName(),
                  context.getRequiredTestMethod().getName(),
                  context.getDisplayName());
      of(context)
          .addFailure(test, type.getPackageName().endsWith(".jcstress") ? "jcstress" : "lincheck");
    }

    private static Verdicts of(ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(
              Verdicts.class, key -> new Verdicts(Shard.chosenIn(context)), Verdicts.class);
    }
  }

  private final Shard shard;
  private final List<Result> results = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();

  Verdicts(Shard shard) {
    this.shard = shard;
  }

  /** Adds a row. Call it before asserting, so that a failure is on record too. */
  public synchronized void add(Result result) {
    results.add(result);
  }

  synchronized void addFailure(String test, String tool) {
    failures.add(new Failure(test, tool));
  }

  /** Stores even an empty table, or the report would call this shard missing. */
  @Override
  public synchronized void close() throws IOException {
    results.sort(ORDER);
    StringBuilder table =
        new StringBuilder(ROW.formatted("test", "tool", "variant", "verdict", "runs"));
    for (Result row : results) {
      table.append(ROW.formatted(row.test(), row.tool(), row.variant(), row.verdict(), row.runs()));
    }
    System.out.print(table);
    try (FileChannel lock =
        FileChannel.open(
            OUTPUT.resolve("verdicts.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock(); // Closing the channel releases it.
      save(REPORT, System.getProperty("stress.run", Instant.now().toString()));
    }
  }

  /** Adds to what the run's other JVMs have stored, and drops what an earlier run has. */
  synchronized void save(Path folder, String run) throws IOException {
    ReportFolder report = new ReportFolder(folder);
    Origin origin = Origin.now(shard.index(), shard.count());
    Optional<StressResults> stored =
        report.stressResults(origin).filter(each -> each.run().equals(run));
    if (stored.isEmpty()) {
      deleteResults(folder, "stress");
    }
    List<Row> rows = new ArrayList<>(stored.map(StressResults::results).orElse(List.of()));
    List<Failure> failed = new ArrayList<>(stored.map(StressResults::failures).orElse(List.of()));
    for (Result row : results) {
      rows.add(
          new Row(
              row.test(),
              row.tool(),
              row.variant().toString(),
              row.verdict().toString(),
              row.runs()));
    }
    failed.addAll(failures);
    report.store(new StressResults(origin, run, rows, failed));
  }

  /** Deletes the result files of "check" or of "stress", which may be of other shards. */
  public static void deleteResults(Path folder, String kind) throws IOException {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(Files.createDirectories(folder), kind + "-*-of-*.json")) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
  }
}
