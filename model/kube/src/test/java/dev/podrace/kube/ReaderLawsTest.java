package dev.podrace.kube;

import static dev.podrace.kube.Samples.pods;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

class ReaderLawsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Property(tries = 60, seed = "1")
  void aPodIsReadAsItWasWrittenInEitherSyntax(@ForAll("manifests") PodManifest pod)
      throws IOException {
    assertThat(pods(JSON.writeValueAsString(write(pod)))).containsExactly(pod);
    assertThat(pods(yaml(write(pod)))).containsExactly(pod);
  }

  @Property(tries = 30, seed = "2")
  void documentsAndListsKeepTheirOrder(
      @ForAll("manifests") PodManifest a, @ForAll("manifests") PodManifest b) {
    Object list = Map.of("apiVersion", "v1", "kind", "List", "items", List.of(write(b), write(a)));
    assertThat(pods(yaml(write(a)) + "---\n" + yaml(list))).containsExactly(a, b, a);
  }

  @Property(tries = 400, seed = "3")
  void damagedTextIsReadOrRefusedByName(
      @ForAll("manifests") PodManifest pod,
      @ForAll int where,
      @ForAll("junk") String junk,
      @ForAll boolean json)
      throws IOException {
    String text = json ? JSON.writeValueAsString(write(pod)) : yaml(write(pod));
    int at = Math.floorMod(where, text.length());
    assertReadOrRefused(text.substring(0, at) + junk + text.substring(at + 1));
  }

  @Property(tries = 400, seed = "4")
  void aValueOfAnyTypeIsReadOrRefusedByName(
      @ForAll("manifests") PodManifest pod, @ForAll int where, @ForAll("values") String value)
      throws IOException {
    JsonNode tree = JSON.valueToTree(write(pod));
    List<Consumer<JsonNode>> places = new ArrayList<>();
    collect(tree, places);
    places.get(Math.floorMod(where, places.size())).accept(JSON.readTree(value));
    assertReadOrRefused(tree.toString());
  }

  private static void assertReadOrRefused(String text) {
    try {
      assertThat(pods(text)).isNotEmpty();
    } catch (ManifestException e) {
      assertThat(e.getMessage())
          .startsWith("pod.yaml:")
          .doesNotContain("io.fabric8", "Exception", "REDACTED");
    }
  }

  private static void collect(JsonNode node, List<Consumer<JsonNode>> places) {
    if (node instanceof ObjectNode object) {
      object.fieldNames().forEachRemaining(key -> places.add(value -> object.set(key, value)));
    } else if (node instanceof ArrayNode array && !array.isEmpty()) {
      places.add(value -> array.set(0, value));
    }
    node.forEach(child -> collect(child, places));
  }

  @Provide
  Arbitrary<String> junk() {
    return Arbitraries.strings().withChars("{}[]:,-&*!|>'\"%#?\\\n\t 0x.U\u0000").ofMaxLength(3);
  }

  @Provide
  Arbitrary<String> values() {
    return Arbitraries.of(
        "null",
        "true",
        "-1",
        "0",
        "1.5",
        "1e400",
        "\"\"",
        "\" \"",
        "\"x\"",
        "[]",
        "[null]",
        "[[]]",
        "{}",
        "{\"a\": {}}");
  }

  @Provide
  Arbitrary<PodManifest> manifests() {
    Arbitrary<Integer> small = Arbitraries.integers().between(1, 99);
    Arbitrary<Probe> probes =
        Combinators.combine(small, small, small)
            .as(
                (delay, period, failures) ->
                    new Probe(Duration.ofSeconds(delay), Duration.ofSeconds(period), 1, failures));
    Arbitrary<Container> containers =
        Combinators.combine(
                Arbitraries.strings().withCharRange('a', 'm').ofMinLength(1).ofMaxLength(4),
                Arbitraries.longs().greaterOrEqual(0),
                Arbitraries.maps(Arbitraries.of(ProbeType.class), probes).ofMaxSize(3))
            .as(
                (name, amount, probed) ->
                    new Container(
                        name,
                        "repo/" + name + ":1",
                        PullPolicy.IF_NOT_PRESENT,
                        false,
                        new Resources(amount, amount),
                        probed,
                        List.of()));
    return Combinators.combine(
            containers.list().ofMinSize(1).ofMaxSize(3).uniqueElements(Container::name),
            Arbitraries.of(RestartPolicy.class),
            small)
        .as(
            (all, policy, grace) ->
                PodManifest.of(
                    "p" + grace,
                    new PodSpec(
                        all.stream().skip(2).map(Container::asSidecar).toList(),
                        all.stream().limit(2).toList(),
                        policy,
                        Duration.ofSeconds(grace),
                        grace % 2 == 0,
                        List.of("v" + grace),
                        Optional.empty(),
                        List.of())));
  }

  private static String yaml(Object value) {
    return new Dump(DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build())
        .dumpToString(value);
  }

  /** Sorted maps keep the text, and so what a seed tries, the same from run to run. */
  private static Map<String, Object> map(Object... keysAndValues) {
    Map<String, Object> map = new TreeMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  private static Object write(PodManifest pod) {
    PodSpec spec = pod.spec();
    Map<String, Object> written = map("hostNetwork", spec.hostNetwork());
    written.put(
        "initContainers", spec.initContainers().stream().map(ReaderLawsTest::write).toList());
    written.put("containers", spec.containers().stream().map(ReaderLawsTest::write).toList());
    written.put("volumes", spec.volumes().stream().map(name -> map("name", name)).toList());
    written.put("terminationGracePeriodSeconds", spec.terminationGracePeriod().toSeconds());
    written.put(
        "restartPolicy",
        switch (spec.restartPolicy()) {
          case ALWAYS -> "Always";
          case ON_FAILURE -> "OnFailure";
          case NEVER -> "Never";
        });
    return map(
        "apiVersion",
        "v1",
        "kind",
        "Pod",
        "metadata",
        map("name", pod.name().name()),
        "spec",
        written);
  }

  private static Object write(Container container) {
    Resources wanted = container.requests();
    Map<String, Object> written = map("name", container.name(), "image", container.image());
    written.put(
        "resources",
        map("requests", map("cpu", wanted.milliCpu() + "m", "memory", wanted.memoryBytes())));
    if (container.sidecar()) {
      written.put("restartPolicy", "Always");
    }
    container
        .probes()
        .forEach(
            (type, probe) ->
                written.put(type.name().toLowerCase(Locale.ROOT) + "Probe", write(probe)));
    return written;
  }

  private static Object write(Probe probe) {
    Map<String, Object> written = map("tcpSocket", map("port", 80));
    written.put("initialDelaySeconds", probe.initialDelay().toSeconds());
    written.put("periodSeconds", probe.period().toSeconds());
    written.put("failureThreshold", probe.failureThreshold());
    return written;
  }
}
