package dev.podrace.junit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podrace.kube.text.Decoding;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.JsonReader;
import dev.podrace.kube.text.Source;
import dev.podrace.kube.text.TextException;
import dev.podrace.kube.text.YamlReader;
import dev.podrace.spec.history.Update.RealContainer;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Reads what {@code kubectl get pods --watch} has printed, as a history for each pod in it. */
final class RecordedWatch {
  private static final int MAX_BYTES = 64 << 20;
  private static final int MAX_VALUES = 5_000_000;
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private static final Pattern TOOL_LINE =
      Pattern.compile("(?md)^(?:" + Decoding.TOOL_LINE + ").*");
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

  private final Path file;
  private final Map<String, List<Truth>> byUid = new LinkedHashMap<>();
  private final Map<String, Instant> ends = new HashMap<>();
  private int objects;

  private RecordedWatch(Path file) {
    this.file = file;
  }

  /** Returns the histories of the pods with this name, "namespace/name" or UID, or else of all. */
  static RecordedHistories read(Path file, Optional<String> wanted) {
    RecordedWatch watch = new RecordedWatch(file);
    documents(file).forEach(document -> watch.add(document, /* gone= */ false));
    if (watch.byUid.isEmpty()) {
      throw new IllegalArgumentException(
          file
              + ": is not a history that a failed check has saved, nor a watch of pods. Record one with: kubectl get pods --watch --output-watch-events -o json");
    }
    List<SavedHistory> histories =
        watch.byUid.keySet().stream()
            .map(watch::historyOf)
            .filter(
                history ->
                    wanted.isEmpty() || namesOf(history.seen().get(0).pod()).contains(wanted.get()))
            .toList();
    if (histories.isEmpty()) {
      throw new IllegalArgumentException(
          "%s: has no pod '%s', only %s"
              .formatted(
                  file,
                  wanted.orElseThrow(),
                  watch.byUid.values().stream()
                      .map(seen -> namesOf(seen.get(0).pod()).get(0))
                      .distinct()
                      .limit(20)
                      .collect(Collectors.joining(", "))));
    }
    return new RecordedHistories(histories);
  }

  private static List<String> namesOf(Pod pod) {
    ObjectMeta metadata = pod.getMetadata();
    return List.of(
        requireNonNullElse(metadata.getNamespace(), "default") + "/" + metadata.getName(),
        metadata.getName(),
        metadata.getUid());
  }

  private static List<JsonNode> documents(Path file) {
    try (InputStream plain = new BufferedInputStream(Files.newInputStream(file))) {
      plain.mark(2);
      boolean zipped = (plain.read() | plain.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      plain.reset();
      byte[] bytes = (zipped ? new GZIPInputStream(plain) : plain).readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IllegalArgumentException(
            file + ": is over the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      StringWriter decoded = new StringWriter();
      Decoding.open(new ByteArrayInputStream(bytes), CodingErrorAction.REPORT).transferTo(decoded);
      return parse(
          new Source(file.toString(), 1, MAX_VALUES, false),
          TOOL_LINE.matcher(decoded.toString()).replaceAll(""));
    } catch (TextException e) {
      throw new IllegalArgumentException(
          e.getMessage() + ". If the watch was cut off, remove its last object", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + ": cannot be read: " + Decoding.reason(e), e);
    }
  }

  private static List<JsonNode> parse(Source source, String text) throws IOException {
    if (!text.stripLeading().startsWith("{") && !text.stripLeading().startsWith("[")) {
      return YamlReader.read(source, text).stream().map(Field::value).toList();
    }
    List<JsonNode> documents = new ArrayList<>();
    try (JsonReader reader = new JsonReader(source, new StringReader(text), false)) {
      for (Field next = reader.next(); next != null; next = reader.next()) {
        documents.add(next.value());
      }
    }
    return documents;
  }

  private void add(JsonNode node, boolean gone) {
    if (node.isArray() || node.path("items").isArray()) {
      (node.isArray() ? node : node.get("items")).forEach(item -> add(item, gone));
    } else if (node.has("object")) {
      add(node.get("object"), node.path("type").asText().equals("DELETED"));
    } else if (node.path("kind").asText("Pod").equals("Pod")
        && node.at("/status/phase").isTextual()) {
      objects++;
      try {
        addPod(node, gone);
      } catch (JsonProcessingException | RuntimeException e) {
        throw new IllegalArgumentException(
            file + ": pod update " + objects + ": is damaged: a field is missing or invalid", e);
      }
    }
  }

  private void addPod(JsonNode node, boolean gone) throws JsonProcessingException {
    Pod pod =
        SavedHistory.move(
            JSON.treeToValue(node, Pod.class), Duration.ZERO); // It throws if a time is invalid.
    String uid = namesOf(pod).get(2);
    List<Truth> seen = byUid.computeIfAbsent(uid, any -> new ArrayList<>());
    Map<String, RealContainer> containers = new TreeMap<>();
    Stream.concat(
            pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
        .map(each -> each.getName())
        .forEach(
            name ->
                containers.put(
                    name,
                    shown(
                        pod.getStatus(),
                        name,
                        !seen.isEmpty() && seen.get(seen.size() - 1).hasRun(name))));
    seen.add(
        new Truth(
            () -> new PodBuilder(pod).build(),
            pod.isMarkedForDeletion(),
            gone,
            containers,
            gone ? "It is gone." : PodSummary.of(pod)));
    // The deletion's time is a deadline, which may not have come.
    Instant asked =
        pod.isMarkedForDeletion()
            ? Instant.parse(pod.getMetadata().getDeletionTimestamp())
                .minusSeconds(
                    requireNonNullElse(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L))
            : Instant.EPOCH;
    TIME.matcher(node.get("status") + " " + node.at("/metadata/creationTimestamp") + asked)
        .results()
        .forEach(
            time ->
                ends.merge(
                    uid,
                    Instant.parse(time.group()),
                    BinaryOperator.maxBy(Comparator.naturalOrder())));
  }

  /** A watch has no truth but its statuses. */
  private static RealContainer shown(PodStatus status, String name, boolean ranBefore) {
    ContainerStatus container =
        Stream.concat(
                status.getInitContainerStatuses().stream(), status.getContainerStatuses().stream())
            .filter(each -> each.getName().equals(name))
            .findAny()
            .orElseGet(ContainerStatus::new);
    Optional<ContainerState> state = Optional.ofNullable(container.getState());
    boolean running = state.map(ContainerState::getRunning).isPresent();
    // The kubelet makes up an exit for a container that it never started, or has lost.
    Optional<Integer> exit =
        state
            .map(ContainerState::getTerminated)
            .or(
                () ->
                    Optional.ofNullable(container.getLastState())
                        .map(ContainerState::getTerminated))
            .filter(
                ended ->
                    !running && (ranBefore || !"ContainerStatusUnknown".equals(ended.getReason())))
            .map(ContainerStateTerminated::getExitCode);
    boolean imageMissing =
        state
            .map(ContainerState::getWaiting)
            .map(ContainerStateWaiting::getReason)
            .filter(Set.of("ErrImageNeverPull", "ErrImagePull", "ImagePullBackOff")::contains)
            .isPresent();
    return new RealContainer(ranBefore || running || exit.isPresent(), running, exit, imageMissing);
  }

  private SavedHistory historyOf(String uid) {
    List<Truth> seen = requireNonNull(byUid.get(uid));
    return new SavedHistory(
        seen,
        Optional.of(seen.get(seen.size() - 1)),
        List.of(
            "what a real kubelet did with "
                + namesOf(seen.get(0).pod()).get(0)
                + "; podrace audit --conform gives a cause"),
        requireNonNull(ends.get(uid)),
        Optional.of(new SavedHistory.Origin(file, false)));
  }
}
