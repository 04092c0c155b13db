package dev.podrace.cli.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Json;
import java.util.List;

/** Changes to one version of a pod that no kubelet could have made, whatever went wrong. */
enum ImpossibleEdit {
  TERMINAL_PHASE_LEFT,
  OUTCOME_CHANGED,
  READY_WITHOUT_CONTAINERS,
  DEAD_CONTAINER_READY,
  RESTART_COUNT_FALLS,
  SUCCESS_WITH_FAILED_EXIT,
  APP_AHEAD_OF_INIT,
  TERMINAL_WHILE_RUNNING,
  NOT_STARTED_WITHOUT_PROBE,
  UNREADY_WITHOUT_PROBE,
  RESTART_UNDER_NEVER,
  RUNNING_WITHOUT_IP,
  UNINITIALIZED_WHILE_RUNNING,
  DELETION_TAKEN_BACK,
  PENDING_WHILE_ALL_RUN,
  EXIT_CODE_REWRITTEN,
  ENDS_UNDER_ALWAYS,
  BACK_OFF_WITHOUT_EXIT,
  CONTAINER_RESURRECTED,
  STATUS_WITHDRAWN;

  /** Says whether the edit makes sense of {@code pod}, whose previous version is {@code before}. */
  boolean fits(JsonNode before, JsonNode pod) {
    JsonNode app = app(pod);
    JsonNode was = app(before);
    boolean runs = app.path("state").has("running");
    boolean exitedBefore =
        was.path("state").has("terminated")
            && app.path("state").has("terminated")
            && was.path("restartCount").equals(app.path("restartCount"));
    // A static pod's manifest may be put back, and it starts afresh.
    boolean own = pod.at("/metadata/annotations/kubernetes.io~1config.mirror").isMissingNode();
    JsonNode spec = pod.get("spec");
    return switch (this) {
      case TERMINAL_PHASE_LEFT, OUTCOME_CHANGED -> isTerminal(before);
      case READY_WITHOUT_CONTAINERS ->
          condition(pod, "ContainersReady").path("status").asText().equals("False");
      case DEAD_CONTAINER_READY -> !app.isMissingNode() && !runs;
      case RESTART_COUNT_FALLS -> own && was.path("restartCount").asInt() > 0;
      case SUCCESS_WITH_FAILED_EXIT ->
          phase(pod).equals("Succeeded") && !isTerminal(before) && !exitedBefore;
      case APP_AHEAD_OF_INIT -> pod.at("/status/initContainerStatuses/0/state").has("waiting");
      case TERMINAL_WHILE_RUNNING, UNINITIALIZED_WHILE_RUNNING -> runs;
      case NOT_STARTED_WITHOUT_PROBE -> runs && !spec.at("/containers/0").has("startupProbe");
      case UNREADY_WITHOUT_PROBE ->
          runs
              && !spec.at("/containers/0").has("startupProbe")
              && !spec.at("/containers/0").has("readinessProbe");
      case RESTART_UNDER_NEVER ->
          own
              && exitedBefore
              && spec.get("restartPolicy").asText().equals("Never")
              && !isTerminal(pod);
      case RUNNING_WITHOUT_IP ->
          runs
              && condition(pod, "PodReadyToStartContainers").path("status").asText().equals("True");
      case DELETION_TAKEN_BACK ->
          own && !was.isMissingNode() && before.get("metadata").has("deletionTimestamp");
      case PENDING_WHILE_ALL_RUN ->
          runs && !spec.has("initContainers") && spec.get("containers").size() == 1;
      case EXIT_CODE_REWRITTEN, CONTAINER_RESURRECTED -> own && exitedBefore;
      case ENDS_UNDER_ALWAYS ->
          app.path("state").has("terminated")
              && !isTerminal(pod)
              && spec.get("restartPolicy").asText().equals("Always")
              && !pod.get("metadata").has("deletionTimestamp");
      case BACK_OFF_WITHOUT_EXIT ->
          app.path("state").has("waiting")
              && app.path("lastState").isEmpty()
              && spec.get("restartPolicy").asText().equals("Never");
      case STATUS_WITHDRAWN -> !was.isMissingNode();
    };
  }

  /**
   * Edits the pod. Where it can it keeps the status consistent, so that no one field gives it away.
   */
  void apply(JsonNode before, ObjectNode pod) {
    ObjectNode status = (ObjectNode) pod.get("status");
    ObjectNode app = app(pod) instanceof ObjectNode found ? found : Json.MAPPER.createObjectNode();
    switch (this) {
      case TERMINAL_PHASE_LEFT -> status.put("phase", "Running");
      case OUTCOME_CHANGED -> end(pod, phase(pod).equals("Failed") ? "Succeeded" : "Failed");
      case READY_WITHOUT_CONTAINERS -> set(pod, "Ready", true, "");
      case DEAD_CONTAINER_READY -> app.put("ready", true);
      case RESTART_COUNT_FALLS ->
          app.put("restartCount", app(before).get("restartCount").asInt() - 1);
      case SUCCESS_WITH_FAILED_EXIT -> exit(app, 7);
      case APP_AHEAD_OF_INIT, CONTAINER_RESURRECTED -> run(pod, app);
      case TERMINAL_WHILE_RUNNING -> end(pod, "Failed");
      case NOT_STARTED_WITHOUT_PROBE -> unready(pod, app.put("started", false));
      case UNREADY_WITHOUT_PROBE -> unready(pod, app);
      case RESTART_UNDER_NEVER ->
          run(pod, app.put("restartCount", 1).set("lastState", app.get("state")));
      case RUNNING_WITHOUT_IP -> status.remove(List.of("podIP", "podIPs"));
      case UNINITIALIZED_WHILE_RUNNING ->
          set(pod, "Initialized", false, "ContainersNotInitialized");
      case DELETION_TAKEN_BACK ->
          ((ObjectNode) pod.get("metadata"))
              .remove(List.of("deletionTimestamp", "deletionGracePeriodSeconds"));
      case PENDING_WHILE_ALL_RUN -> status.put("phase", "Pending");
      case EXIT_CODE_REWRITTEN -> exit(app, app.at("/state/terminated/exitCode").asInt() + 1);
      case ENDS_UNDER_ALWAYS ->
          end(pod, app.at("/state/terminated/exitCode").asInt() == 0 ? "Succeeded" : "Failed");
      case BACK_OFF_WITHOUT_EXIT ->
          app.putObject("state").putObject("waiting").put("reason", "CrashLoopBackOff");
      case STATUS_WITHDRAWN -> pod.putObject("status").put("phase", "Pending");
    }
  }

  private static void end(JsonNode pod, String phase) {
    ((ObjectNode) pod.get("status")).put("phase", phase);
    String reason = phase.equals("Failed") ? "PodFailed" : "PodCompleted";
    set(pod, "Ready", false, reason);
    set(pod, "ContainersReady", false, reason);
    set(pod, "PodReadyToStartContainers", false, "");
    set(pod, "Initialized", true, phase.equals("Failed") ? "" : reason);
  }

  private static void run(JsonNode pod, ObjectNode app) {
    app.put("started", true).put("ready", true).putObject("state").putObject("running");
    ((ObjectNode) pod.get("status")).put("phase", "Running").put("podIP", "10.88.0.2");
    List.of("PodReadyToStartContainers", "Initialized", "ContainersReady", "Ready")
        .forEach(type -> set(pod, type, true, ""));
  }

  private static void unready(JsonNode pod, ObjectNode app) {
    app.put("ready", false);
    set(pod, "Ready", false, "ContainersNotReady");
    set(pod, "ContainersReady", false, "ContainersNotReady");
  }

  private static void exit(ObjectNode app, int code) {
    app.putObject("state").putObject("terminated").put("exitCode", code).put("reason", "Error");
  }

  private static void set(JsonNode pod, String type, boolean value, String reason) {
    if (condition(pod, type) instanceof ObjectNode condition) {
      condition.put("status", value ? "True" : "False").put("reason", reason);
    }
  }

  private static JsonNode condition(JsonNode pod, String type) {
    return pod.at("/status/conditions")
        .valueStream()
        .filter(each -> each.path("type").asText().equals(type))
        .findAny()
        .orElse(pod.path("none"));
  }

  private static JsonNode app(JsonNode pod) {
    return pod.at("/status/containerStatuses/0");
  }

  private static String phase(JsonNode pod) {
    return pod.at("/status/phase").asText();
  }

  private static boolean isTerminal(JsonNode pod) {
    return List.of("Succeeded", "Failed").contains(phase(pod));
  }
}
