package dev.podrace.stress.jcstress;

import dev.podrace.stress.process.ChildJvm;
import dev.podrace.stress.verdict.Verdicts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jcstress.Main;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.GradingResult;

/** One launch of jcstress. Its exit status says too little, so its results are read. */
final class Launch {
  private static final boolean ALL_COMPILERS = Boolean.getBoolean("stress.allCompilers");

  private Launch() {}

  /** Samples each test for this long in each JVM, and adds what was seen to the tally. */
  static void run(List<String> tests, int millis, boolean yielding, Tally tally)
      throws IOException, InterruptedException, ClassNotFoundException {
    Path directory = Files.createTempDirectory(Verdicts.OUTPUT, "jcstress-");
    Path log = directory.resolve("jcstress.log");
    int status = ChildJvm.run(arguments(tests, millis, yielding), directory, log);
    if (status != 0) {
      tally.addError("jcstress exited with " + status + ": see " + log);
    }
    for (TestResult result : resultsIn(directory)) {
      if (result.status() != Status.NORMAL) {
        tally.addError(result.getName() + " ended as " + result.status() + result.getMessages());
      }
      long graded = 0;
      for (GradingResult each : result.grading().gradingResults.values()) {
        tally.add(new Tally.Seen(result.getName(), each.id, each.expect, each.count));
        graded += each.count;
      }
      // jcstress grades an outcome that is declared twice as never seen.
      if (graded != result.getTotalCount()) {
        tally.addError(result.getName() + " has samples that jcstress did not grade");
      }
    }
  }

  private static List<String> arguments(List<String> tests, int millis, boolean yielding) {
    List<String> arguments =
        new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", Main.class.getName()));
    arguments.addAll(
        List.of(
            "-t", tests.stream().map(Pattern::quote).collect(Collectors.joining("|", "^(", ")$"))));
    arguments.addAll(List.of("-time", String.valueOf(millis)));
    arguments.addAll(List.of("-jvmArgsPrepend", "-D" + Sample.YIELDING + "=" + yielding));
    // Short strides keep the actors abreast, though one may have far more to do than the other.
    String flags = "-v -f 1 -fsm 1 -iters 1 -strideSize 16 -strideCount 16 -pth false ";
    flags += ALL_COMPILERS ? "-sc true" : "-sc false -jvmArgs -XX:TieredStopAtLevel=1";
    arguments.addAll(List.of(flags.split(" ", -1)));
    return arguments;
  }

  private static List<TestResult> resultsIn(Path directory)
      throws IOException, ClassNotFoundException {
    InProcessCollector all = new InProcessCollector();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".bin.gz")).toList()) {
        DiskReadCollector reader = new DiskReadCollector(file.toString(), all);
        try {
          reader.dump();
        } finally {
          reader.close();
        }
      }
    }
    return List.copyOf(all.getTestResults());
  }
}
