package dev.podrace.kube;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.RestartPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Validates the containers of one pod and applies the API's defaults. */
final class ContainerReader {
  private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc");
  private static final List<String> PULL_POLICIES = List.of("", "Always", "IfNotPresent", "Never");

  private final Set<String> volumes;
  private final Map<String, Field> names = new HashMap<>();

  ContainerReader(Set<String> volumes) {
    this.volumes = volumes;
  }

  List<Container> read(
      Field list, List<io.fabric8.kubernetes.api.model.Container> bound, boolean init) {
    return IntStream.range(0, bound.size())
        .mapToObj(i -> container(list.item(i), bound.get(i), init))
        .toList();
  }

  static Optional<RestartPolicy> restartPolicy(Field field) {
    return switch (field.text()) {
      case "" -> Optional.empty();
      case "Always" -> Optional.of(RestartPolicy.ALWAYS);
      case "OnFailure" -> Optional.of(RestartPolicy.ON_FAILURE);
      case "Never" -> Optional.of(RestartPolicy.NEVER);
      default ->
          throw field.error(
              "unknown restart policy "
                  + Field.quote(field.text())
                  + "; use Always, OnFailure or Never");
    };
  }

  private Container container(
      Field field, io.fabric8.kubernetes.api.model.Container bound, boolean init) {
    String name = Names.claim(field.get("name"), names);
    String image = field.get("image").requiredText();
    if (!image.equals(image.strip())) {
      throw field.get("image").error("must not begin or end with white space");
    }
    Field pull = field.get("imagePullPolicy");
    if (!PULL_POLICIES.contains(pull.text())) {
      throw pull.error(
          "unknown pull policy "
              + Field.quote(pull.text())
              + "; use Always, IfNotPresent or Never");
    }
    boolean always =
        restartPolicy(field.get("restartPolicy")).equals(Optional.of(RestartPolicy.ALWAYS));
    if (init && !always) {
      for (String key : List.of("startupProbe", "readinessProbe", "livenessProbe", "lifecycle")) {
        if (field.get(key).isSet()) {
          throw field
              .get(key)
              .error(
                  "an init container may have this only as a sidecar, with restartPolicy: Always");
        }
      }
    }
    for (Field mount : field.get("volumeMounts").items()) {
      Field volume = mount.get("name");
      if (!volumes.contains(volume.requiredText())) {
        throw volume.error("the pod has no volume named " + Field.quote(volume.text()));
      }
    }
    Map<ProbeType, Probe> probes = new EnumMap<>(ProbeType.class);
    addProbe(probes, ProbeType.STARTUP, field.get("startupProbe"), bound.getStartupProbe());
    addProbe(probes, ProbeType.READINESS, field.get("readinessProbe"), bound.getReadinessProbe());
    addProbe(probes, ProbeType.LIVENESS, field.get("livenessProbe"), bound.getLivenessProbe());
    return new Container(
        name,
        image,
        pullPolicy(pull.text(), image),
        init && always,
        Quantities.requests(field.get("resources")),
        probes,
        hooks(field.get("lifecycle").mapping()));
  }

  private static PullPolicy pullPolicy(String given, String image) {
    return switch (given) {
      case "Always" -> PullPolicy.ALWAYS;
      case "IfNotPresent" -> PullPolicy.IF_NOT_PRESENT;
      case "Never" -> PullPolicy.NEVER;
      default -> isLatest(image) ? PullPolicy.ALWAYS : PullPolicy.IF_NOT_PRESENT;
    };
  }

  /**
   * With neither a tag nor a digest, an image is the latest. A colon before a slash is a port's.
   */
  private static boolean isLatest(String image) {
    String last = image.substring(image.lastIndexOf('/') + 1);
    return !last.contains(":") || last.endsWith(":latest") || last.contains(":latest@");
  }

  private static List<HookType> hooks(Field lifecycle) {
    List<HookType> hooks = new ArrayList<>();
    if (lifecycle.get("postStart").isSet()) {
      hooks.add(HookType.POST_START);
    }
    if (lifecycle.get("preStop").isSet()) {
      hooks.add(HookType.PRE_STOP);
    }
    return hooks;
  }

  private static void addProbe(
      Map<ProbeType, Probe> probes,
      ProbeType type,
      Field field,
      io.fabric8.kubernetes.api.model.@Nullable Probe bound) {
    if (bound == null) {
      return;
    }
    requireOneHandler(field);
    orDefault(field.get("timeoutSeconds"), bound.getTimeoutSeconds(), 1);
    Probe probe =
        new Probe(
            Duration.ofSeconds(
                orDefault(field.get("initialDelaySeconds"), bound.getInitialDelaySeconds(), 0)),
            Duration.ofSeconds(orDefault(field.get("periodSeconds"), bound.getPeriodSeconds(), 10)),
            orDefault(field.get("successThreshold"), bound.getSuccessThreshold(), 1),
            orDefault(field.get("failureThreshold"), bound.getFailureThreshold(), 3));
    if (type != ProbeType.READINESS && probe.successThreshold() != 1) {
      throw field.get("successThreshold").error("must be 1 in a startup or liveness probe");
    }
    Long grace = bound.getTerminationGracePeriodSeconds();
    if (grace != null && (type == ProbeType.READINESS || grace < 1)) {
      throw field
          .get("terminationGracePeriodSeconds")
          .error(
              type == ProbeType.READINESS
                  ? "must not be set in a readiness probe"
                  : "must be at least 1");
    }
    probes.put(type, probe);
  }

  private static void requireOneHandler(Field probe) {
    List<String> handlers = HANDLERS.stream().filter(key -> probe.get(key).isSet()).toList();
    if (handlers.size() != 1) {
      String found = handlers.isEmpty() ? "none" : String.join(" and ", handlers);
      throw probe.error("needs exactly one of exec, httpGet, tcpSocket and grpc, but has " + found);
    }
    Field needed = probe.get(handlers.get(0), handlers.contains("exec") ? "command" : "port");
    if (!needed.isSet()) {
      throw needed.error("is required");
    }
  }

  /** The API cannot tell 0 from a missing number, and gives both the default. */
  private static int orDefault(Field field, @Nullable Integer value, int usual) {
    if (value != null && value < 0) {
      throw field.error("must not be negative");
    }
    return value == null || value == 0 ? usual : value;
  }
}
