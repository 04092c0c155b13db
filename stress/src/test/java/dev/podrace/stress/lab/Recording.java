package dev.podrace.stress.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** One scenario's watches of pods and events. */
record Recording(Path folder) {
  static Recording ofTheKubelet(String scenario) {
    return new Recording(Lab.ROOT.resolve("recordings/1.34.3").resolve(scenario));
  }

  /**
   * Returns how the scenario ended: each pod's last phase and container states, and the kinds of
   * warning. Of a mirror pod it says only that there was one, since its last status races its
   * deletion.
   */
  Set<String> ending() {
    Map<String, JsonNode> lastByUid = new LinkedHashMap<>();
    objects("pods").forEach(pod -> lastByUid.put(pod.at("/metadata/uid").asText(), pod));
    Set<String> facts = new TreeSet<>();
    Map<String, Integer> namesakes = new HashMap<>();
    for (JsonNode pod : lastByUid.values()) {
      String name = pod.at("/metadata/name").asText();
      String who = name + "#" + namesakes.merge(name, 1, Integer::sum);
      if (isMirror(pod)) {
        facts.add(name + " mirror");
        continue;
      }
      JsonNode status = pod.path("status");
      facts.add(words(who, status.path("phase").asText(), status.path("reason").asText()));
      for (String list : List.of("initContainerStatuses", "containerStatuses")) {
        for (JsonNode container : status.path(list)) {
          for (var state : container.path("state").properties()) {
            JsonNode detail = state.getValue();
            facts.add(
                words(
                    who,
                    container.path("name").asText(),
                    state.getKey(),
                    detail.path("reason").asText(),
                    detail.path("exitCode").asText()));
          }
        }
      }
    }
    objects("events").stream()
        .filter(event -> event.path("type").asText().equals("Warning"))
        .forEach(event -> facts.add("warning " + event.path("reason").asText()));
    return facts;
  }

  /**
   * Says whether every Unhealthy event is a lone probe that ran into its container's exit. Whether
   * one does is chance, on any kubelet. The API's times are in whole seconds.
   */
  boolean probesFailOnlyAtExits() {
    List<Instant> exits =
        objects("pods").stream()
            .flatMap(
                pod ->
                    Stream.concat(
                        pod.path("status").findValuesAsText("finishedAt").stream(),
                        mirrorDeletion(pod)))
            .filter(time -> !time.equals("null"))
            .map(Instant::parse)
            .toList();
    return objects("events").stream()
        .filter(event -> event.path("reason").asText().equals("Unhealthy"))
        .allMatch(
            event -> {
              Instant at = Instant.parse(event.path("lastTimestamp").asText());
              return event.path("count").asInt() == 1
                  && exits.stream()
                      .anyMatch(exit -> Duration.between(exit, at).abs().toSeconds() <= 2);
            });
  }

  /** Says whether a pod that had been Ready was not, before its deletion. */
  boolean readinessFlaps() {
    Set<String> wereReady = new HashSet<>();
    for (JsonNode pod : objects("pods")) {
      String uid = pod.at("/metadata/uid").asText();
      if (isReady(pod)) {
        wereReady.add(uid);
      } else if (wereReady.contains(uid) && !pod.path("metadata").has("deletionTimestamp")) {
        return true;
      }
    }
    return false;
  }

  /** A mirror pod is deleted once its containers have exited, and may never show the exit. */
  private static Stream<String> mirrorDeletion(JsonNode pod) {
    return isMirror(pod)
        ? pod.path("metadata").findValuesAsText("deletionTimestamp").stream()
        : Stream.empty();
  }

  private static boolean isMirror(JsonNode pod) {
    return pod.at("/metadata/annotations").has("kubernetes.io/config.mirror");
  }

  static boolean isReady(JsonNode pod) {
    return pod.at("/status/conditions")
        .valueStream()
        .anyMatch(
            each ->
                each.path("type").asText().equals("Ready")
                    && each.path("status").asText().equals("True"));
  }

  List<JsonNode> objects(String watch) {
    Path plain = folder.resolve(watch + ".json");
    try (InputStream in =
        Files.exists(plain)
            ? Files.newInputStream(plain)
            : new GZIPInputStream(Files.newInputStream(folder.resolve(watch + ".json.gz")))) {
      return Lab.JSON.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll().stream()
          .map(change -> change.path("object"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String words(String... all) {
    return Stream.of(all).filter(word -> !word.isEmpty()).collect(Collectors.joining(" "));
  }
}
