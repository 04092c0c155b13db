package dev.podrace.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.io.Console;
import dev.podrace.explorer.Verdict;
import dev.podrace.kube.Manifests;
import dev.podrace.spec.scenario.Order;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pods of the size that real charts have, on the shipped kubelet. */
class LargePodsIT {
  private static final String EVERYTHING =
      ", startupProbe: {tcpSocket: {port: 1}}, readinessProbe: {tcpSocket: {port: 1}}, livenessProbe: {tcpSocket: {port: 1}}"
          + ", lifecycle: {postStart: {exec: {command: [a]}}, preStop: {exec: {command: [b]}}}";

  @ParameterizedTest
  @ValueSource(strings = {"mesh", "build", "database"})
  void anExampleHoldsWithADisturbance(String name) throws IOException {
    Ran ran = run(example(name), "check -f - --json --budget 1 --order calm");

    assertThat(ran.json().at("/results/0/verdict").asText()).isEqualTo("holds");
    assertThat(ran.json().at("/results/0/bounds").toString()).contains("only when all");
  }

  @Test
  void aPodComesEquallyFarOnAnyNumberOfThreads() throws IOException {
    Outcome alone = climb(example("database"), 1);
    Outcome together = climb(example("database"), 3);

    assertThat(alone.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(alone.rung().budget()).isOne();
    assertThat(alone.rung().order()).isLessThan(Order.PROMPT);
    assertThat(together.rung()).isEqualTo(alone.rung());
    assertThat(together.size())
        .usingRecursiveComparison()
        .ignoringFields("elapsed")
        .isEqualTo(alone.size());
  }

  @Test
  void theLimitIs32Containers() throws IOException {
    String smallest = " -f - --json --budget 0 --order calm";

    assertThat(run(pod(0, 32, EVERYTHING), "check" + smallest).status()).isZero();
    assertThat(run(pod(0, 32, ""), "histories" + smallest).json().get("nodes").toString())
        .contains("app-31");
    assertThat(run(pod(1, 32, ""), "check" + smallest).err())
        .contains("has 33 containers", "the most that can be checked is 32");
  }

  static Stream<Named<String>> largePods() throws IOException {
    return Stream.of(
        Named.of("mesh", example("mesh")),
        Named.of("build", example("build")),
        Named.of("database", example("database")),
        Named.of("ten apps", pod(0, 10, EVERYTHING)),
        Named.of("nine sidecars", pod(9, 1, EVERYTHING)),
        Named.of("32 apps", pod(0, 32, EVERYTHING)));
  }

  @ParameterizedTest
  @MethodSource("largePods")
  @EnabledIfSystemProperty(named = "podrace.nightly", matches = "true")
  void withNoOptionItMeetsADisturbance(String manifest) throws IOException {
    JsonNode result = run(manifest, "check -f - --json").json().at("/results/0");

    assertThat(result.get("verdict").asText()).isEqualTo("holds");
    assertThat(result.get("budget").asInt()).isPositive();
  }

  private static Outcome climb(String manifest, int threads) {
    Manifests read = Manifests.read("pod", new ByteArrayInputStream(manifest.getBytes(UTF_8)));
    SearchOptions options = new SearchOptions();
    options.threads = threads;
    return options.climb(
        Check.of(read.pods().get(0), Library.shipped()),
        options.ladder(null, 20),
        Library.shipped(),
        new ProgressLine(Console.ofProcess(), ""));
  }

  private static String pod(int sidecars, int apps, String fields) {
    return "{apiVersion: v1, kind: Pod, metadata: {name: large}, spec: {initContainers: ["
        + containers("sidecar", sidecars, fields + ", restartPolicy: Always")
        + "], containers: ["
        + containers("app", apps, fields)
        + "]}}";
  }

  private static String containers(String name, int count, String fields) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{name: " + name + "-" + i + ", image: 'a:1'" + fields + "}")
        .collect(Collectors.joining(", "));
  }

  private static String example(String name) throws IOException {
    return Files.readString(Path.of("../../examples/pods", name + ".yaml"));
  }

  private static Ran run(String manifest, String line) {
    return Ran.run(Library.shipped(), Map.of(), false, manifest, line.split(" ", -1));
  }
}
