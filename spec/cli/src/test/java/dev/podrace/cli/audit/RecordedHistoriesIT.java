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
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.history.StatusGraph;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.WatchedNode;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every status that kubelet 1.34.3 published within two disturbances is in its pod's graph. */
class RecordedHistoriesIT {
  private static final int BUDGET = 2;
  private static final List<String> CONDITIONS =
      List.of("PodReadyToStartContainers", "Initialized", "ContainersReady", "Ready");

  private final Map<PodSpec, Set<String>> graphs = new HashMap<>();

  @Test
  void holdsForEveryRecording() {
    List<String> missing = new ArrayList<>();
    int all = 0;
    int within = 0;
    for (Recording recording : Recording.allCurrent()) {
      Map<String, List<ObjectNode>> pods =
          recording.pods().stream()
              .collect(Collectors.groupingBy(event -> event.at("/object/metadata/uid").asText()));
      for (List<ObjectNode> watch : pods.values()) {
        all += watch.size();
        int end = withinBounds(watch);
        within += end;
        Set<String> graph = end == 0 ? Set.of() : graphOf(watch.get(0).get("object"));
        for (ObjectNode event : watch.subList(0, end)) {
          String status =
              digest(
                  event.at("/object/status"),
                  event.at("/object/metadata").has("deletionTimestamp"),
                  event.get("type").asText().equals("DELETED"));
          if (!graph.contains(status)) {
            missing.add(recording + ": " + status);
          }
        }
      }
    }
    System.out.println(within + " of " + all + " recorded statuses lie within the bounds");
    assertThat(missing).isEmpty();
    assertThat(within).isGreaterThan(all * 2 / 3);
  }

  /**
   * Returns how many updates come before the third disturbance. The graph is of an admitted pod
   * from the API.
   */
  private static int withinBounds(List<ObjectNode> watch) {
    if (watch.toString().contains("config.mirror") || watch.toString().contains("OutOfcpu")) {
      return 0;
    }
    // What the recording's end needs is charged from the start, which can only leave out more.
    Conforming explained = Conforming.of(watch);
    Set<String> causes = new HashSet<>();
    IntStream.range(0, explained.total("faults") + explained.total("restarts"))
        .forEach(i -> causes.add("mishap " + i));
    for (int at = 1; at < watch.size(); at++) {
      causes.addAll(causesOf(watch.get(at - 1).get("object"), watch.get(at).get("object"), at));
      if (causes.size() > BUDGET) {
        return at;
      }
    }
    return watch.size();
  }

  private static List<String> causesOf(JsonNode before, JsonNode pod, int at) {
    List<String> causes = new ArrayList<>();
    boolean deleting = pod.get("metadata").has("deletionTimestamp");
    if (deleting) {
      causes.add("deletion");
    }
    if (!gates(before).equals(gates(pod))) {
      causes.add("gate " + at);
    }
    for (String list : List.of("initContainerStatuses", "containerStatuses")) {
      for (int i = 0; i < pod.at("/status/" + list).size(); i++) {
        JsonNode now = pod.at("/status/" + list + "/" + i);
        JsonNode was = before.at("/status/" + list + "/" + i);
        int restarts = now.get("restartCount").asInt();
        IntStream.range(0, restarts).forEach(run -> causes.add("exit " + now.get("name") + run));
        JsonNode exit = now.at("/state/terminated");
        boolean byItself =
            exit.path("exitCode").asInt() == 0 && (deleting || list.startsWith("init"));
        if (!exit.isMissingNode()
            && !byItself
            && !exit.path("reason").asText().equals("ContainerStatusUnknown")) {
          causes.add("exit " + now.get("name") + restarts);
        }
        boolean runsOn =
            now.path("state").has("running")
                && now.path("containerID").equals(was.path("containerID"));
        if (runsOn && was.path("ready").asBoolean() && !now.path("ready").asBoolean()) {
          causes.addAll(List.of("probe fails " + at, "probe recovers " + at));
        }
      }
    }
    return causes;
  }

  private static List<String> gates(JsonNode pod) {
    return pod.at("/status/conditions")
        .valueStream()
        .filter(each -> each.get("type").asText().contains("/"))
        .map(each -> each.get("status").asText())
        .toList();
  }

  private Set<String> graphOf(JsonNode pod) {
    // Without the finalizers, which nobody removes in a history.
    PodSpec spec =
        WatchedNode.untimed(
            Manifests.read(
                    "pod",
                    new ByteArrayInputStream(pod.toString().getBytes(StandardCharsets.UTF_8)))
                .pods()
                .get(0)
                .manifest()
                .spec());
    return graphs.computeIfAbsent(
        spec,
        any -> {
          Histories histories =
              new Histories(
                  new HistoryScenario(
                      PodManifest.of("p", spec),
                      Exposure.fullFor(spec),
                      BUDGET,
                      HistoryScenario.ALL,
                      Profile.KUBELET_1_34),
                  Histories.MAX_STATES);
          return StatusGraph.of(histories).nodes().stream()
              .map(
                  node ->
                      digest(
                          Json.tree(StatusMapping.toApi(spec, node.status())),
                          node.deleting(),
                          node.gone()))
              .collect(Collectors.toSet());
        });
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
