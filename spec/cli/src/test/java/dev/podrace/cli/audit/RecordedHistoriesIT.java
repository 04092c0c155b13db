package dev.podrace.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Json;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.StatusMapping;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.StatusGraph;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.Ladder;
import dev.podrace.spec.scenario.Order;
import dev.podrace.spec.scenario.WatchedNode;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The default histories have the statuses that kubelet 1.34.3 has published. */
class RecordedHistoriesIT {
  private static final List<String> CONDITIONS =
      List.of(
          "PodReadyToStartContainers",
          "Initialized",
          "ContainersReady",
          "Ready",
          "DisruptionTarget");

  private static final Ladder ONE_FAULT = Ladder.of(1, Order.ANY, false, Ladder.WORK);

  /** That of {@code PodHistories}. */
  private static final Ladder DEFAULT = Ladder.of(null, null, false, Ladder.WORK);

  private record Shape(PodSpec spec, Exposure exposure) {}

  @Test
  void forPodsOfOneContainerWithOneDisturbance() {
    assertThat(
            percentFound(
                spec ->
                    spec.allContainers().size() == 1 && spec.containers().get(0).probes().isEmpty(),
                List.of(ONE_FAULT)))
        .isGreaterThanOrEqualTo(84);
  }

  @Test
  @EnabledIfSystemProperty(named = "podrace.nightly", matches = "true")
  void forEveryPod() {
    assertThat(percentFound(any -> true, List.of(ONE_FAULT, DEFAULT))).isGreaterThanOrEqualTo(95);
  }

  /** A later search runs only for a pod of which some status is still missing. */
  private static double percentFound(Predicate<PodSpec> chosen, List<Ladder> searches) {
    Map<Shape, List<String>> recorded = new LinkedHashMap<>();
    for (Recording recording : Recording.allCurrent()) {
      Map<String, Shape> shapes = new HashMap<>();
      for (ObjectNode event : recording.pods()) {
        JsonNode pod = event.get("object");
        recorded
            .computeIfAbsent(
                shapes.computeIfAbsent(pod.at("/metadata/uid").asText(), any -> shapeOf(pod)),
                any -> new ArrayList<>())
            .add(
                digest(
                    pod.path("status"),
                    pod.get("metadata").has("deletionTimestamp"),
                    event.get("type").asText().equals("DELETED")));
      }
    }
    recorded.keySet().removeIf(shape -> !chosen.test(shape.spec()));
    int all = recorded.values().stream().mapToInt(List::size).sum();
    recorded.forEach(
        (shape, missing) -> {
          for (int i = 0; i < searches.size() && !missing.isEmpty(); i++) {
            missing.removeAll(statusesOf(shape, searches.get(i)));
          }
          missing.stream()
              .distinct()
              .forEach(status -> System.out.println("beyond the bounds: " + status));
        });
    int found = all - recorded.values().stream().mapToInt(List::size).sum();
    System.out.println(
        found + " of " + all + " statuses of " + recorded.size() + " shapes are found");
    return 100.0 * found / all;
  }

  private static Shape shapeOf(JsonNode pod) {
    Manifests.Entry read =
        Manifests.read(
                "pod", new ByteArrayInputStream(pod.toString().getBytes(StandardCharsets.UTF_8)))
            .pods()
            .get(0);
    PodSpec spec =
        WatchedNode.untimed(read.manifest().spec())
            .withTerminationGracePeriod(Duration.ofSeconds(30))
            .withVolumes();
    return new Shape(spec, read.exposure());
  }

  private static Set<String> statusesOf(Shape shape, Ladder ladder) {
    Histories histories =
        Histories.largest(
                ladder,
                PodManifest.of("p", shape.spec()),
                shape.exposure(),
                Profile.KUBELET_1_34,
                Histories.MAX_STATES)
            .result();
    return StatusGraph.of(histories).nodes().stream()
        .map(
            node ->
                digest(
                    Json.tree(StatusMapping.toApi(shape.spec(), node.status())),
                    node.deleting(),
                    node.gone()))
        .collect(Collectors.toSet());
  }

  private static String digest(JsonNode status, boolean deleting, boolean gone) {
    List<Object> parts =
        new ArrayList<>(
            List.of(
                status.path("phase"), status.path("reason"), status.has("podIP"), deleting, gone));
    for (String type : CONDITIONS) {
      status
          .path("conditions")
          .valueStream()
          .filter(each -> each.get("type").asText().equals(type))
          .forEach(each -> parts.add(type + each.get("status") + each.path("reason")));
    }
    Stream.concat(
            status.path("initContainerStatuses").valueStream(),
            status.path("containerStatuses").valueStream())
        .forEach(
            each ->
                parts.add(
                    List.of(
                        each.get("name"),
                        digest(each.path("state")),
                        digest(each.path("lastState")),
                        each.path("started").asBoolean(),
                        each.get("ready"),
                        each.get("restartCount"))));
    return parts.toString();
  }

  /** In a history, a container that fails by itself exits with 1, whatever the real code was. */
  private static String digest(JsonNode state) {
    return state
        .propertyStream()
        .map(kind -> kind.getKey() + kind.getValue().path("reason"))
        .collect(Collectors.joining());
  }
}
