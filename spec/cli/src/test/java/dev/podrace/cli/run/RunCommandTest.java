package dev.podrace.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  private static final String EXAMPLE = "../../examples/pods/scripted.yaml";
  private static final String POD =
      "{apiVersion: v1, kind: Pod, metadata: {name: web, annotations: {%s}}, spec: {containers: [{name: app, image: 'app:1'}]}}";

  @Test
  void theTableEndsWhenEveryPodHasFinished() {
    Ran ran = run("", "run", "-f", EXAMPLE, "--speed-up", "10");

    assertThat(ran.status()).isZero();
    assertThat(ran.words())
        .contains("job Succeeded no 1 work: exited 0", "web Failed no 0")
        .contains("(DeadlineExceeded)");
  }

  @Test
  void auditReadsTheWatchOfAPodThatIsDeleted() throws IOException {
    Ran ran =
        run(POD.formatted(""), "run", "-f", "-", "-o", "json", "--for", "5s", "--speed-up", "10");

    List<String> lines = ran.out().lines().toList();
    assertThat(Json.MAPPER.readTree(lines.get(lines.size() - 1)).path("type").asText())
        .isEqualTo("DELETED");
    JsonNode audit = run(ran.out(), "audit", "--json", "-").json();
    assertThat(audit.get("pods").asInt()).isEqualTo(1);
    assertThat(audit.get("findings")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          podrace.dev/script: run 2 | --for=1s | standard input:1: metadata.annotations.podrace.dev/script: unknown step 'run 2'
          script.podrace.dev/ap: exit 1 | --for=1s | the pod has no container of that name
          a: b | --for=soon | --for: 'soon' must be like 30s
          a: b | --output=yaml | unknown format 'yaml'
          a: b | --speed-up=0 | at least 1
          """)
  void badInputStartsNothing(String annotation, String option, String message) {
    Ran ran = run(POD.formatted(annotation), "run", "-f", "-", option);

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(message);
    assertThat(ran.out()).isEmpty();
  }

  private static Ran run(String in, String... args) {
    return Ran.run(Library.shipped(), Map.of(), false, in, args);
  }
}
