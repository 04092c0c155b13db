package dev.podrace.stress.verdict;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The results of one JVM, of any tool. When it ends they are printed, and join those of the run.
 */
public final class Verdicts implements AutoCloseable {
  /** Where a run leaves its files. */
  public static final Path OUTPUT =
      Path.of(System.getProperty("stress.output", "target")).toAbsolutePath();

  private static final Comparator<Result> ORDER =
      Comparator.comparing(Result::test).thenComparing(Result::variant);
  private static final String ROW = "%-52s %-9s %-10s %-10s %9s%n";

  /** Hands the run's one instance to each test that has a parameter of this type. */
  public static final class Resolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Verdicts.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Verdicts.class, key -> new Verdicts(), Verdicts.class);
    }
  }

  /** {@code run} tells the file of this run's other JVM from that of an earlier run. */
  record Document(int version, String run, List<Result> results) {}

  private final List<Result> results = new ArrayList<>();

  Verdicts() {}

  /** Adds a row. Call it before asserting, so that a failure is on record too. */
  public synchronized void add(Result result) {
    results.add(result);
  }

  @Override
  public synchronized void close() throws IOException {
    if (results.isEmpty()) {
      return; // Only listed, not run: an earlier run's file is worth more.
    }
    results.sort(ORDER);
    save(
        OUTPUT.resolve("verdicts.json"),
        System.getProperty("stress.run", Instant.now().toString()));
    StringBuilder table =
        new StringBuilder(ROW.formatted("test", "tool", "variant", "verdict", "runs"));
    for (Result row : results) {
      table.append(ROW.formatted(row.test(), row.tool(), row.variant(), row.verdict(), row.runs()));
    }
    System.out.print(table);
  }

  synchronized void save(Path file, String run) throws IOException {
    ObjectMapper json =
        new ObjectMapper()
            .enable(
                SerializationFeature.INDENT_OUTPUT,
                SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
            .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING);
    try (FileChannel lock =
        FileChannel.open(
            file.resolveSibling("verdicts.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock(); // Closing the channel releases it.
      List<Result> all = new ArrayList<>(results);
      if (Files.exists(file) && json.readTree(file.toFile()).path("run").asText().equals(run)) {
        all.addAll(json.readValue(file.toFile(), Document.class).results());
      }
      all.sort(ORDER);
      json.writeValue(file.toFile(), new Document(1, run, all));
    }
  }
}
