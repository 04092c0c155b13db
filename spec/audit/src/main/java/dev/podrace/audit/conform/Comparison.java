package dev.podrace.audit.conform;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The fields in which a status of ours must equal a recorded one.
 *
 * @param conditions the kubelet's own, less any that this one is too old to have
 */
record Comparison(List<String> conditions) {
  static final List<String> CONDITIONS =
      List.of(
          PodCondition.READY_TO_START_CONTAINERS,
          PodCondition.INITIALIZED,
          PodCondition.CONTAINERS_READY,
          PodCondition.READY);

  private static final String ABSENT = "absent";
  private static final String LAST_STATE = ".lastState";

  static Comparison of(List<Version> versions) {
    boolean hasSandboxCondition =
        versions.stream()
            .flatMap(version -> version.status().conditions().stream())
            .anyMatch(condition -> condition.type().equals(PodCondition.READY_TO_START_CONTAINERS));
    return new Comparison(hasSandboxCondition ? CONDITIONS : List.copyOf(Lists.rest(CONDITIONS)));
  }

  boolean matches(PodStatus recorded, PodStatus ours) {
    return differences(recorded, ours, Map.of()).isEmpty();
  }

  /** Returns the fields that differ, with the restarts that were taken off put back. */
  List<Difference> differences(PodStatus recorded, PodStatus ours, Map<String, Integer> uncounted) {
    Map<String, String> theirs = fields(recorded, uncounted);
    Map<String, String> own = fields(ours, uncounted);
    return Stream.concat(theirs.keySet().stream(), own.keySet().stream())
        .distinct()
        .map(
            field ->
                new Difference(
                    field, theirs.getOrDefault(field, ABSENT), own.getOrDefault(field, ABSENT)))
        .filter(each -> !each.recorded().equals(each.possible()))
        // A real kubelet's collectors remove dead containers at any time, and the last state with
        // them.
        .filter(each -> !(each.field().endsWith(LAST_STATE) && each.recorded().equals(ABSENT)))
        .toList();
  }

  private Map<String, String> fields(PodStatus status, Map<String, Integer> uncounted) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("phase", because(status.phase().apiName(), status.reason()));
    for (PodCondition condition : status.conditions()) {
      if (conditions.contains(condition.type())) {
        fields.put(
            condition.type(), because(condition.status() ? "True" : "False", condition.reason()));
      }
    }
    // Any other reason is the control plane's, which may set it at any time.
    if (status.conditions().contains(PodCondition.TERMINATED_BY_KUBELET)) {
      fields.put(
          PodCondition.DISRUPTION_TARGET,
          because("True", PodCondition.TERMINATED_BY_KUBELET.reason()));
    }
    status.podIp().ifPresent(any -> fields.put("podIP", "present"));
    for (ContainerStatus container : status.allContainerStatuses()) {
      String name = container.name();
      fields.put(name + ".state", words(container.state()));
      container.lastState().ifPresent(last -> fields.put(name + LAST_STATE, words(last)));
      fields.put(name + ".started", String.valueOf(container.started()));
      fields.put(name + ".ready", String.valueOf(container.ready()));
      fields.put(
          name + ".restartCount",
          String.valueOf(container.restartCount() + uncounted.getOrDefault(name, 0)));
    }
    return fields;
  }

  private static String words(ContainerState state) {
    if (state instanceof ContainerState.Terminated exit) {
      return because("terminated with " + exit.exitCode(), exit.reason());
    }
    return state instanceof ContainerState.Waiting waiting
        ? because("waiting", waiting.reason())
        : "running";
  }

  private static String because(String what, String reason) {
    return reason.isEmpty() ? what : what + " (" + reason + ")";
  }
}
