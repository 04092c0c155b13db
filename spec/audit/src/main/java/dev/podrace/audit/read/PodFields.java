package dev.podrace.audit.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.audit.rule.Place;
import dev.podrace.audit.rule.PodUpdate;
import dev.podrace.audit.rule.WatchedContainer;
import dev.podrace.audit.rule.WatchedContainer.Kind;
import dev.podrace.audit.rule.WatchedContainer.State;
import dev.podrace.audit.rule.WatchedMetadata;
import dev.podrace.audit.rule.WatchedSpec;
import dev.podrace.audit.rule.WatchedStatus;
import dev.podrace.kube.text.Field;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a Pod object. Field that it does not know are passed over. */
final class PodFields {
  private static final List<String> PHASES =
      List.of("Pending", "Running", "Succeeded", "Failed", "Unknown");

  private static final int MAX_CONTAINERS = 250;
  private static final Instant YEAR_0 = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant YEAR_10000 = Instant.parse("+10000-01-01T00:00:00Z");

  private PodFields() {}

  /** Returns null also for the zero times that stand for "never". */
  static @Nullable Instant time(Field field) {
    String text = field.scalar();
    Instant time;
    try {
      time = text.isEmpty() ? Instant.EPOCH : Instant.parse(text.replace(' ', 'T'));
    } catch (DateTimeException e) {
      time = Instant.MIN;
    }
    if (!time.isAfter(YEAR_0) || !time.isBefore(YEAR_10000)) {
      throw field.wrongType("a time such as 2024-05-01T12:00:00Z");
    }
    return time.isAfter(Instant.EPOCH) ? time : null;
  }

  static PodUpdate read(Place place, Field pod, boolean deleted, boolean keepJson) {
    if (!pod.get("status").has("phase") && !pod.get("metadata").has("uid")) {
      throw pod.get("status")
          .error("is missing, so this is a manifest, not a watch. " + WatchReader.HOW_TO_RECORD);
    }
    return new PodUpdate(
        place,
        deleted,
        metadata(pod.get("metadata")),
        spec(pod.get("spec")),
        status(pod.get("status")),
        keepJson ? pod.value().toString() : null);
  }

  private static WatchedMetadata metadata(Field metadata) {
    String name = metadata.get("name").scalar();
    if (name.isEmpty()) {
      throw metadata.get("name").error("is required");
    }
    String namespace = metadata.get("namespace").scalar();
    String uid = metadata.get("uid").scalar();
    Field annotations = metadata.get("annotations");
    String mirror = annotations.get("kubernetes.io/config.mirror").scalar();
    String hash = annotations.get("kubernetes.io/config.hash").scalar();
    return new WatchedMetadata(
        uid.isEmpty() ? namespace + "/" + name : uid,
        namespace,
        name,
        metadata.get("resourceVersion").scalar(),
        time(metadata.get("deletionTimestamp")),
        gracePeriod(metadata),
        metadata.get("finalizers").items().stream().map(Field::scalar).toList(),
        annotations.has("kubernetes.io/config.mirror"),
        hash.isEmpty() ? mirror : hash);
  }

  private static @Nullable Long gracePeriod(Field metadata) {
    String key = "deletionGracePeriodSeconds";
    if (!metadata.has(key)) {
      return null;
    }
    // The API server counts the period in nanoseconds, so a longer one has no true deadline.
    long longest = Duration.ofNanos(Long.MAX_VALUE).toSeconds();
    long seconds = metadata.get(key).whole(0);
    return seconds > longest || seconds < -longest ? null : seconds;
  }

  /** A century is as good as for ever, and can be added to a time. */
  private static long seconds(Field field, long absent) {
    return Math.max(0, Math.min(field.whole(absent), Duration.ofDays(36_500).toSeconds()));
  }

  private static WatchedSpec spec(Field spec) {
    return new WatchedSpec(
        spec.get("nodeName").scalar(),
        spec.has("restartPolicy") ? spec.get("restartPolicy").scalar() : "Always",
        spec.get("hostNetwork").flag(),
        seconds(spec.get("terminationGracePeriodSeconds"), 30),
        seconds(spec.get("activeDeadlineSeconds"), 0),
        !spec.get("readinessGates").items().isEmpty(),
        containers(spec, "initContainers", each -> container(each, true)),
        containers(spec, "containers", each -> container(each, false)));
  }

  private static <T> List<T> containers(Field parent, String key, Function<Field, T> reader) {
    List<Field> items = parent.get(key).items();
    if (items.size() > MAX_CONTAINERS) {
      throw parent.get(key).error("has more than the limit of " + MAX_CONTAINERS + " containers");
    }
    return items.stream().map(reader).toList();
  }

  private static WatchedSpec.Container container(Field container, boolean init) {
    return new WatchedSpec.Container(
        container.get("name").scalar(),
        init,
        container.get("image").scalar(),
        container.get("restartPolicy").scalar(),
        !container.get("restartPolicyRules").items().isEmpty(),
        probe(container, "readinessProbe"),
        probe(container, "startupProbe"),
        probe(container, "livenessProbe"),
        restartingResources(container));
  }

  private static String restartingResources(Field container) {
    JsonNode resources = container.value().path("resources");
    return container.get("resizePolicy").items().stream()
        .filter(each -> each.get("restartPolicy").scalar().equals("RestartContainer"))
        .map(each -> each.get("resourceName").scalar())
        .map(
            name ->
                name
                    + " "
                    + resources.path("requests").path(name)
                    + " "
                    + resources.path("limits").path(name))
        .collect(Collectors.joining(", "));
  }

  private static WatchedSpec.@Nullable Probe probe(Field container, String key) {
    if (!container.has(key)) {
      return null;
    }
    Field probe = container.get(key);
    return new WatchedSpec.Probe(
        probe.get("initialDelaySeconds").integer(0),
        probe.get("periodSeconds").integer(10),
        probe.get("timeoutSeconds").integer(1),
        probe.get("successThreshold").integer(1),
        probe.get("failureThreshold").integer(3));
  }

  private static WatchedStatus status(Field status) {
    return new WatchedStatus(
        status.get("phase").oneOf(PHASES),
        status.get("reason").scalar(),
        status.get("podIP").scalar(),
        time(status.get("startTime")),
        status.get("conditions").items().stream().map(PodFields::condition).toList(),
        containers(status, "initContainerStatuses", PodFields::containerStatus),
        containers(status, "containerStatuses", PodFields::containerStatus),
        status.get("ephemeralContainerStatuses").items().stream()
            .map(PodFields::containerStatus)
            .toList(),
        status.has("observedGeneration"));
  }

  private static WatchedStatus.Condition condition(Field condition) {
    // YAML that has been through other tools can have True without its quotes.
    String status =
        switch (condition.get("status").scalar()) {
          case "true" -> "True";
          case "false" -> "False";
          default -> condition.get("status").scalar();
        };
    return new WatchedStatus.Condition(
        condition.get("type").scalar(),
        status,
        condition.get("reason").scalar(),
        time(condition.get("lastTransitionTime")));
  }

  private static WatchedContainer containerStatus(Field status) {
    return new WatchedContainer(
        status.get("name").scalar(),
        state(status.get("state")),
        state(status.get("lastState")),
        status.get("ready").flag(),
        status.has("started") ? status.get("started").flag() : null,
        status.get("restartCount").integer(0),
        status.get("containerID").scalar());
  }

  private static State state(Field state) {
    if (state.has("terminated")) {
      return state(Kind.TERMINATED, state.get("terminated"));
    }
    if (state.has("running")) {
      return state(Kind.RUNNING, state.get("running"));
    }
    return state.has("waiting") ? state(Kind.WAITING, state.get("waiting")) : State.NONE;
  }

  private static State state(Kind kind, Field details) {
    return new State(
        kind,
        details.get("reason").scalar(),
        details.get("exitCode").integer(0),
        time(details.get("startedAt")),
        time(details.get("finishedAt")));
  }
}
