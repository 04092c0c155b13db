package dev.podrace.kube;

import dev.podrace.kube.text.Field;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.RestartRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Validates the containers of one pod and applies the API's defaults. */
final class ContainerReader {
  private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc");
  private static final List<String> PULL_POLICIES = List.of("Always", "IfNotPresent", "Never");
  private static final List<String> RESTART_POLICIES = List.of("Always", "OnFailure", "Never");

  private static final List<String> RESIZE_POLICIES = List.of("NotRequired", "RestartContainer");

  private final Set<String> volumes;
  private final Map<String, Field> names = new HashMap<>();

  ContainerReader(Set<String> volumes) {
    this.volumes = volumes;
  }

  List<Container> read(Field list, boolean init) {
    if (list.items().size() < list.value().size()) {
      throw list.error("must not have an empty item");
    }
    return list.items().stream().map(each -> container(each, init)).toList();
  }

  static RestartPolicy restartPolicy(Field field) {
    return switch (field.oneOf(RESTART_POLICIES)) {
      case "OnFailure" -> RestartPolicy.ON_FAILURE;
      case "Never" -> RestartPolicy.NEVER;
      default -> RestartPolicy.ALWAYS;
    };
  }

  private Container container(Field field, boolean init) {
    String name = Names.claim(field.get("name"), names);
    String image = field.get("image").requiredText();
    if (!image.equals(image.strip())) {
      throw field.get("image").error("must not begin or end with white space");
    }
    boolean always = field.get("restartPolicy").oneOf(RESTART_POLICIES).equals("Always");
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
    for (ProbeType type : ProbeType.values()) {
      Field probe = field.get(type.name().toLowerCase(Locale.ROOT) + "Probe");
      if (probe.isSet()) {
        probes.put(type, probe(type, probe));
      }
    }
    return new Container(
        name,
        image,
        pullPolicy(field.get("imagePullPolicy").oneOf(PULL_POLICIES), image),
        init && always,
        Quantities.requests(field.get("resources")),
        probes,
        hooks(field.get("lifecycle")),
        restartRules(field, init && always),
        field.get("resizePolicy").items().stream()
            .anyMatch(
                each ->
                    each.get("restartPolicy").oneOf(RESIZE_POLICIES).equals("RestartContainer")));
  }

  private static Optional<RestartRules> restartRules(Field container, boolean sidecar) {
    Field policy = container.get("restartPolicy");
    Field rules = container.get("restartPolicyRules");
    if (policy.text().isEmpty() && !rules.items().isEmpty()) {
      throw rules.error("need a restartPolicy in the same container");
    }
    List<RestartRules.OnExit> read = new ArrayList<>();
    for (Field rule : rules.items()) {
      Field codes = rule.get("exitCodes");
      String operator = codes.get("operator").oneOf(List.of("In", "NotIn"));
      if (operator.isEmpty()) {
        throw codes.get("operator").error("is required");
      }
      if (rule.get("action").text().equals(Unmodelled.RESTART)) {
        read.add(
            new RestartRules.OnExit(
                operator.equals("In"),
                codes.get("values").items().stream().map(each -> each.integer(0)).toList()));
      }
    }
    return sidecar || policy.text().isEmpty()
        ? Optional.empty()
        : Optional.of(new RestartRules(restartPolicy(policy), read));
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

  private static Probe probe(ProbeType type, Field field) {
    requireOneHandler(field);
    orDefault(field.get("timeoutSeconds"), 1);
    Probe probe =
        new Probe(
            Duration.ofSeconds(orDefault(field.get("initialDelaySeconds"), 0)),
            Duration.ofSeconds(orDefault(field.get("periodSeconds"), 10)),
            orDefault(field.get("successThreshold"), 1),
            orDefault(field.get("failureThreshold"), 3));
    if (type != ProbeType.READINESS && probe.successThreshold() != 1) {
      throw field.get("successThreshold").error("must be 1 in a startup or liveness probe");
    }
    Field grace = field.get("terminationGracePeriodSeconds");
    if (grace.isSet() && type == ProbeType.READINESS) {
      throw grace.error("must not be set in a readiness probe");
    }
    if (grace.whole(1) < 1) {
      throw grace.error("must be at least 1");
    }
    return probe;
  }

  private static void requireOneHandler(Field probe) {
    List<String> handlers = HANDLERS.stream().filter(key -> probe.get(key).isSet()).toList();
    if (handlers.size() != 1) {
      String found = handlers.isEmpty() ? "none" : String.join(" and ", handlers);
      throw probe.error("needs exactly one of exec, httpGet, tcpSocket and grpc, but has " + found);
    }
    Field needed = probe.get(handlers.get(0)).get(handlers.contains("exec") ? "command" : "port");
    if (!needed.isSet()) {
      throw needed.error("is required");
    }
  }

  /** The API cannot tell 0 from a missing number, and gives both the default. */
  private static int orDefault(Field field, int usual) {
    int value = field.integer(0);
    if (value < 0) {
      throw field.error("must not be negative");
    }
    return value == 0 ? usual : value;
  }
}
