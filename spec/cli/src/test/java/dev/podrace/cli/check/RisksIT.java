package dev.podrace.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.Ran;
import dev.podrace.cli.Toys;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Screen;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.risk.Hazard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The risks are searched on the real code. A toy stands for the check of the kubelet's rules. */
class RisksIT {
  private static final Library LIBRARY =
      new Library(List.of(), List.of(), List.of(), pod -> Toys.seat(true), 32);
  private static final String EXAMPLES = "../../examples/pods/";
  private static final List<String> NOT_OBJECTS =
      List.of("name", "risks", "says", "mend", "pod", "job", "cron");

  @TempDir Path folder;

  private static Ran check(String in, String... args) {
    return Ran.run(
        LIBRARY,
        Map.of(),
        false,
        in,
        Lists.concat(List.of("check"), List.of(args)).toArray(String[]::new));
  }

  @TestFactory
  Stream<DynamicTest> eachManifestHasItsRisksAndTheAdviceRemovesThem() throws IOException {
    String text =
        Files.readString(Path.of("../cli/src/test/resources/dev/podrace/cli/risks/cases.yaml"));
    JsonNode all = Json.MAPPER.readTree(Trees.parseYaml("cases", text).get(0).toString());
    return all.get("cases")
        .valueStream()
        .filter(
            each -> Boolean.getBoolean("podrace.nightly") || each.has("mend") || each.size() == 1)
        .map(
            each ->
                DynamicTest.dynamicTest(
                    each.get("name").asText(),
                    () -> {
                      JsonNode chart = merged(all.get("base"), each);
                      Ran ran = check(manifest(chart), "-f", "-", "--full");
                      assertThat(ran.status()).as(ran.err()).isZero();
                      assertThat(idsIn(ran))
                          .as(ran.out())
                          .isEqualTo(
                              each.path("risks").valueStream().map(JsonNode::asText).toList());
                      each.path("says")
                          .forEach(words -> assertThat(ran.words()).contains(words.asText()));
                      if (!each.has("says")) {
                        assertThat(ran.out()).doesNotContain("Not judged");
                      }
                      if (each.has("mend")) {
                        Ran mended =
                            check(
                                manifest(merged(chart, each.get("mend"))),
                                "-f",
                                "-",
                                "--fail-on-risk");
                        assertThat(mended.status()).as(mended.out() + mended.err()).isZero();
                        assertThat(mended.out()).doesNotContain("not judged");
                      }
                    }));
  }

  private static List<String> idsIn(Ran ran) {
    return Pattern.compile("(?m)^  ([a-z]+(?:-[a-z]+)+): ")
        .matcher(ran.out())
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private static JsonNode merged(JsonNode base, JsonNode patch) {
    if (!patch.isObject()) {
      return patch;
    }
    ObjectNode result = base.isObject() ? base.deepCopy() : Json.MAPPER.createObjectNode();
    for (Map.Entry<String, JsonNode> field : patch.properties()) {
      if (field.getValue().isNull()) {
        result.remove(field.getKey());
      } else {
        result.set(field.getKey(), merged(result.path(field.getKey()), field.getValue()));
      }
    }
    return result;
  }

  private static String manifest(JsonNode chart) throws IOException {
    if (chart.has("job")) {
      JsonNode plain =
          Json.MAPPER.readTree(
              "{\"restartPolicy\": \"Never\", \"containers\": {\"main\": {\"image\": \"a\"}}}");
      String spec = "{template: " + template(merged(plain, chart.get("job"))) + "}";
      return "apiVersion: batch/v1\nmetadata: {name: work}\n"
          + (chart.has("cron")
              ? "kind: CronJob\nspec: {jobTemplate: {spec: " + spec + "}}"
              : "kind: Job\nspec: " + spec);
    }
    ObjectNode objects = chart.deepCopy();
    objects.withObject("/web/spec").set("template", template(chart.get("pod")));
    ObjectNode list = Json.MAPPER.createObjectNode().put("apiVersion", "v1").put("kind", "List");
    objects.remove(NOT_OBJECTS).forEach(list.putArray("items")::add);
    return list.toString();
  }

  private static JsonNode template(JsonNode pod) {
    ObjectNode spec = pod.deepCopy();
    for (String key : List.of("containers", "initContainers")) {
      ArrayNode list = spec.putArray(key);
      pod.path(key)
          .properties()
          .forEach(
              each -> list.add(each.getValue().<ObjectNode>deepCopy().put("name", each.getKey())));
    }
    ObjectNode template = Json.MAPPER.createObjectNode().set("spec", spec);
    template.withObject("/metadata/labels").put("app", "web");
    return template;
  }

  @Test
  void theExamplesHaveAllSixAndNone() throws IOException {
    Ran risky = check("", "-f", EXAMPLES + "risky.yaml", "--json");
    JsonNode risks = risky.json().get("risks");
    assertThat(risky.status()).isZero();
    assertThat(risks.findValuesAsText("id"))
        .containsExactlyInAnyOrderElementsOf(Stream.of(Hazard.values()).map(Hazard::id).toList());
    assertThat(risks.findValuesAsText("workload")).containsOnly("shop", "indexer", "migrate");
    assertThat(risks)
        .allSatisfy(
            risk -> {
              assertThat(risk.get("steps").size()).isBetween(2, 6);
              assertThat(risk.get("message").asText()).endsWith(risk.get("advice").asText());
            });
    assertThat(check("", "-f", EXAMPLES + "risky.yaml", "--fail-on-risk").status()).isEqualTo(1);
    Ran sound = check("", "-f", EXAMPLES + "sound.yaml", "--fail-on-risk", "--json");
    assertThat(sound.json().get("risks")).isEmpty();
    assertThat(sound.status()).isZero();
  }

  @Test
  void aServiceMayHaveAFileOfItsOwnButSomeFileNeedsAPod() throws IOException {
    String service =
        "{apiVersion: v1, kind: Service, metadata: {name: peers}, spec: {selector: {app: shop},"
            + " publishNotReadyAddresses: true}}";
    Ran ran = check(service, "-f", "-", "-f", EXAMPLES + "sound.yaml");
    assertThat(idsIn(ran)).containsExactly("traffic-after-stop", "traffic-before-ready");
    assertThat(ran.err()).isEmpty();
    assertThat(check(service, "-f", "-").err()).contains("has no pod");
  }

  @Test
  void anObjectThatCannotBeReadIsNoPass() {
    String budget =
        "{apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: most}}";
    Ran ran = check(budget, "-f", "-", "-f", EXAMPLES + "sound.yaml", "--fail-on-risk");
    assertThat(ran.words())
        .contains("standard input:1: spec.minAvailable: must be a count or a percentage");
    assertThat(ran.status()).isEqualTo(3);
  }

  @Test
  void theStoredRisksReachThePageAsText() throws IOException {
    String manifest =
        Files.readString(Path.of(EXAMPLES, "risky.yaml"))
            .replace("Service\nmetadata:\n  name: shop", "Service\nmetadata:\n  name: <img>");
    check(manifest, "-f", "-", "--report=" + folder);
    Files.delete(folder.resolve("index.html"));
    assertThat(Ran.run(LIBRARY, folder, "report", folder.toString()).status()).isZero();

    Document page = Jsoup.parse(folder.resolve("index.html"));
    assertThat(page.select(".risk-count").eachText())
        .containsExactly("3 risks", "2 risks", "1 risk");
    assertThat(page.select(".risk:has(li)")).hasSize(6);
    assertThat(page.select(".risks").text())
        .contains("Service <img> still sends", "Change: Move container db-proxy");
    assertThat(page.select(".risks img")).isEmpty();
  }

  @Test
  void aLargeChartFitsOnAScreenUnlessAllIsAskedFor() throws IOException {
    StringBuilder chart = new StringBuilder();
    for (int i = 0; i < 40; i++) {
      chart.append(
          "---\n{apiVersion: v1, kind: Pod, metadata: {name: p%d, labels: {a: b}}, spec: {odd: 1, containers: [{name: a, image: a}]}}\n"
              .formatted(i));
      chart.append("---\n{apiVersion: v1, kind: ConfigMap}\n");
    }
    chart.append("---\n{apiVersion: v1, kind: Service, spec: {selector: {a: b}}}\n");
    Ran ran = check(chart.toString(), "-f", "-");
    assertThat(ran.status()).as(ran.err()).isZero();
    assertThat((ran.out() + ran.err()).lines()).hasSizeLessThanOrEqualTo(Screen.LINES);
    assertThat(ran.words())
        .contains("more workloads, which --full shows", "Your 40 workloads: 80 risks");
    assertThat(check(chart.toString(), "-f", "-", "--json").json().get("risks")).hasSize(80);
  }
}
