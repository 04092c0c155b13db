package dev.podrace.stress.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A real one-node cluster with podrace in the kubelet's place, through the scripts in lab/. */
final class Lab implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();
  static final Path SCRIPTS = Path.of("lab").toAbsolutePath();
  static final Path ROOT = SCRIPTS.getParent().getParent();

  /** Not bin/podrace, which may rebuild the jars that this JVM has open. */
  static final String JAR = ROOT.resolve("spec/cli/target/podrace.jar").toString();

  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final String LAB = SCRIPTS.resolve("lab").toString();

  private final String name;

  record Ran(int status, String output) {}

  private Lab(String name) {
    this.name = name;
  }

  /** Where the machine cannot run the lab, it says why and skips the caller. */
  static Lab up(String purpose, String... options) {
    Lab lab = new Lab(purpose + "-" + ProcessHandle.current().pid());
    String obstacle = lab.lab("obstacle");
    if (!obstacle.isEmpty()) {
      System.out.println("Skipping the lab's " + purpose + ": " + obstacle);
    }
    assumeTrue(obstacle.isEmpty(), obstacle);
    lab.succeed(words(List.of(LAB, "up"), options), "");
    return lab;
  }

  String lab(String... arguments) {
    return succeed(words(List.of(LAB), arguments), "");
  }

  String exec(String... command) {
    return succeed(words(List.of(LAB, "exec"), command), "");
  }

  /** Creates a pod on the lab's node, from the fields of its spec in YAML. */
  void create(String pod, String spec) {
    String yaml =
        "{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {nodeName: lab-node, %s}}";
    succeed(
        List.of(LAB, "exec", "kubectl", "create", "--validate=false", "-f", "-"),
        "---\n" + yaml.formatted(pod, spec));
  }

  Map<String, JsonNode> pods() throws IOException {
    Map<String, JsonNode> byName = new TreeMap<>();
    JSON.readTree(exec("kubectl", "get", "pods", "-o", "json"))
        .path("items")
        .forEach(pod -> byName.put(pod.at("/metadata/name").asText(), pod));
    return byName;
  }

  Ran run(List<String> command, String input) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("LAB_NAME", name);
    builder
        .environment()
        .put("LAB_KUBELET", quote(JAVA) + " -XX:TieredStopAtLevel=1 -jar " + quote(JAR) + " node");
    try {
      Process process = builder.start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      return new Ran(process.waitFor(), output);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("cannot run " + command, e);
    }
  }

  private String succeed(List<String> command, String input) {
    Ran ran = run(command, input);
    assertThat(ran.status()).as("%s: %s", command, ran.output()).isZero();
    return ran.output();
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  private static List<String> words(List<String> first, String... rest) {
    return Stream.concat(first.stream(), Stream.of(rest)).toList();
  }

  @Override
  public void close() {
    lab("down");
  }
}
