package dev.podrace.cli.watch;

import dev.podrace.spec.audit.PodUpdate;
import dev.podrace.spec.audit.WatchedContainer;
import dev.podrace.spec.audit.WatchedContainer.Kind;
import dev.podrace.spec.audit.WatchedContainer.State;
import dev.podrace.spec.audit.WatchedMetadata;
import dev.podrace.spec.audit.WatchedSpec;
import dev.podrace.spec.audit.WatchedStatus;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a Pod object. Fields that it does not know are passed over. */
final class PodFields {
  private static final List<String> PHASES =
      List.of("Pending", "Running", "Succeeded", "Failed", "Unknown");

  private PodFields() {}

  static PodUpdate read(Fields pod, boolean deleted, boolean keepJson) {
    if (!pod.mapping("status").has("phase") && !pod.mapping("metadata").has("uid")) {
      throw pod.error(
          "status", "is missing, so this is a manifest, not a watch. " + WatchReader.HOW_TO_RECORD);
    }
    return new PodUpdate(
        pod.place(),
        deleted,
        metadata(pod.mapping("metadata")),
        spec(pod.mapping("spec")),
        status(pod.mapping("status")),
        keepJson ? pod.json() : null);
  }

  private static WatchedMetadata metadata(Fields metadata) {
    String name = metadata.text("name");
    if (name.isEmpty()) {
      throw metadata.invalid("name", "the pod's name");
    }
    String namespace = metadata.text("namespace");
    String uid = metadata.text("uid");
    Fields annotations = metadata.mapping("annotations");
    String mirror = annotations.text("kubernetes.io/config.mirror");
    String hash = annotations.text("kubernetes.io/config.hash");
    return new WatchedMetadata(
        uid.isEmpty() ? namespace + "/" + name : uid,
        namespace,
        name,
        metadata.text("resourceVersion"),
        metadata.time("deletionTimestamp"),
        gracePeriod(metadata),
        metadata.texts("finalizers"),
        annotations.has("kubernetes.io/config.mirror"),
        hash.isEmpty() ? mirror : hash);
  }

  private static @Nullable Long gracePeriod(Fields metadata) {
    String key = "deletionGracePeriodSeconds";
    if (!metadata.has(key)) {
      return null;
    }
    // The API server counts the period in nanoseconds, so a longer one has no true deadline.
    long longest = Duration.ofNanos(Long.MAX_VALUE).toSeconds();
    long seconds = metadata.whole(key, 0);
    return seconds > longest || seconds < -longest ? null : seconds;
  }

  private static WatchedSpec spec(Fields spec) {
    return new WatchedSpec(
        spec.text("nodeName"),
        spec.has("restartPolicy") ? spec.text("restartPolicy") : "Always",
        spec.flag("hostNetwork"),
        containers(spec, "initContainers", each -> container(each, true)),
        containers(spec, "containers", each -> container(each, false)));
  }

  private static <T> List<T> containers(Fields parent, String key, Function<Fields, T> reader) {
    if (parent.size(key) > Limits.MAX_CONTAINERS) {
      throw parent.error(
          key, "has more than the limit of " + Limits.MAX_CONTAINERS + " containers");
    }
    return parent.list(key, reader);
  }

  private static WatchedSpec.Container container(Fields container, boolean init) {
    return new WatchedSpec.Container(
        container.text("name"),
        init,
        container.text("image"),
        container.text("restartPolicy"),
        container.size("restartPolicyRules") > 0,
        probe(container, "readinessProbe"),
        probe(container, "startupProbe"));
  }

  private static WatchedSpec.@Nullable Probe probe(Fields container, String key) {
    if (!container.has(key)) {
      return null;
    }
    Fields probe = container.mapping(key);
    return new WatchedSpec.Probe(
        probe.integer("initialDelaySeconds", 0),
        probe.integer("periodSeconds", 10),
        probe.integer("timeoutSeconds", 1),
        probe.integer("successThreshold", 1),
        probe.integer("failureThreshold", 3));
  }

  private static WatchedStatus status(Fields status) {
    return new WatchedStatus(
        status.oneOf("phase", PHASES),
        status.text("reason"),
        status.text("podIP"),
        status.time("startTime"),
        status.list("conditions", PodFields::condition),
        containers(status, "initContainerStatuses", PodFields::containerStatus),
        containers(status, "containerStatuses", PodFields::containerStatus));
  }

  private static WatchedStatus.Condition condition(Fields condition) {
    // YAML that has been through other tools can have True without its quotes.
    String status =
        switch (condition.text("status")) {
          case "true" -> "True";
          case "false" -> "False";
          default -> condition.text("status");
        };
    return new WatchedStatus.Condition(
        condition.text("type"),
        status,
        condition.text("reason"),
        condition.time("lastTransitionTime"));
  }

  private static WatchedContainer containerStatus(Fields status) {
    return new WatchedContainer(
        status.text("name"),
        state(status.mapping("state")),
        state(status.mapping("lastState")),
        status.flag("ready"),
        status.has("started") ? status.flag("started") : null,
        status.integer("restartCount", 0),
        status.text("containerID"));
  }

  private static State state(Fields state) {
    if (state.has("terminated")) {
      return state(Kind.TERMINATED, state.mapping("terminated"));
    }
    if (state.has("running")) {
      return state(Kind.RUNNING, state.mapping("running"));
    }
    return state.has("waiting") ? state(Kind.WAITING, state.mapping("waiting")) : State.NONE;
  }

  private static State state(Kind kind, Fields details) {
    return new State(
        kind,
        details.text("reason"),
        details.integer("exitCode", 0),
        details.time("startedAt"),
        details.time("finishedAt"));
  }
}
