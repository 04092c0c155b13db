package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Pods;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns that {@code kubectl get} shows of each kind. */
record Columns(long now) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.((?:\\\\\\.|[^.\\[])+)|\\[(\\d{1,9}|\\*)]|\\[\\?\\(@\\.([\\w.]+) *== *[\"']([^\"']*)[\"']\\)]|\\['([^']*)']");

  /** One with a priority is shown only by {@code -o wide}. */
  record Column(String name, String type, long priority, Function<Tree, Object> cell) {
    Tree definition() {
      return Tree.map(
          "name",
          name,
          "type",
          type,
          "format",
          name.equals("Name") ? "name" : "",
          "description",
          "",
          "priority",
          priority);
    }
  }

  List<Column> of(ResourceType type) {
    Column age = text("Age", object -> since(object.at("metadata.creationTimestamp")));
    Column images =
        wide(
            "Images",
            object ->
                joined(
                    object.at("spec.template.spec.containers"), each -> each.get("image").text()));
    if (type.qualified().equals(Resources.EVENTS)) {
      return List.of(
          text(
              "Last Seen",
              event -> since(event.get("lastTimestamp").orElse(event.get("eventTime")))),
          at("Type", "type"),
          at("Reason", "reason"),
          text(
              "Object",
              event ->
                  event.at("involvedObject.kind").text().toLowerCase(Locale.ROOT)
                      + "/"
                      + event.at("involvedObject.name").text()),
          at("Message", "message"));
    }
    Column ready =
        text(
            "Ready",
            object ->
                object.at("status.readyReplicas").number()
                    + "/"
                    + object.at("spec.replicas").number());
    List<Column> own =
        switch (type.resource()) {
          case Resources.PODS ->
              List.of(
                  text("Ready", Columns::readyContainers),
                  text("Status", Columns::podState),
                  text("Restarts", pod -> Long.toString(Pods.restarts(pod))),
                  age,
                  wide("IP", pod -> orNone(pod.at("status.podIP"))),
                  wide("Node", pod -> orNone(pod.at("spec.nodeName"))));
          case Resources.DEPLOYMENTS ->
              List.of(
                  ready,
                  count("Up-to-date", "status.updatedReplicas"),
                  count("Available", "status.availableReplicas"),
                  age,
                  images);
          case Resources.REPLICA_SETS ->
              List.of(
                  count("Desired", "spec.replicas"),
                  count("Current", "status.replicas"),
                  count("Ready", "status.readyReplicas"),
                  age,
                  images);
          case Resources.STATEFUL_SETS -> List.of(ready, age, images);
          case Resources.DAEMON_SETS ->
              List.of(
                  count("Desired", "status.desiredNumberScheduled"),
                  count("Current", "status.currentNumberScheduled"),
                  count("Ready", "status.numberReady"),
                  count("Up-to-date", "status.updatedNumberScheduled"),
                  count("Available", "status.numberAvailable"),
                  age,
                  images);
          case Resources.JOBS ->
              List.of(
                  text(
                      "Status",
                      job ->
                          Stream.of(
                                  "Complete",
                                  "Failed",
                                  "Suspended",
                                  "FailureTarget",
                                  "SuccessCriteriaMet")
                              .filter(each -> Conditions.isTrue(job, each))
                              .findFirst()
                              .orElse("Running")),
                  text(
                      "Completions",
                      job ->
                          job.at("status.succeeded").number()
                              + "/"
                              + job.at("spec.completions").number(1)),
                  age,
                  images);
          case Resources.SERVICES ->
              List.of(
                  at("Type", "spec.type"),
                  text("Cluster-IP", service -> orNone(service.at("spec.clusterIP"))),
                  text(
                      "External-IP",
                      service ->
                          service.at("spec.type").is("LoadBalancer")
                              ? service
                                  .at("status.loadBalancer.ingress")
                                  .get(0)
                                  .get("ip")
                                  .orElse("<pending>")
                              : orNone(service.at("spec.externalName"))),
                  text(
                      "Port(s)",
                      service ->
                          joined(
                              service.at("spec.ports"),
                              port ->
                                  port.get("port")
                                      + (port.has("nodePort") ? ":" + port.get("nodePort") : "")
                                      + "/"
                                      + port.get("protocol").text())),
                  age);
          case Resources.NODES ->
              List.of(
                  text(
                      "Status",
                      node ->
                          (Conditions.isTrue(node, "Ready") ? "Ready" : "NotReady")
                              + (node.at("spec.unschedulable").isTrue()
                                  ? ",SchedulingDisabled"
                                  : "")),
                  text("Roles", node -> "<none>"),
                  age,
                  at("Version", "status.nodeInfo.kubeletVersion"));
          case Resources.NAMESPACES -> List.of(at("Status", "status.phase"), age);
          case Resources.CONFIG_MAPS ->
              List.of(
                  text("Data", map -> map.get("data").size() + map.get("binaryData").size()), age);
          case Resources.SECRETS ->
              List.of(at("Type", "type"), text("Data", secret -> secret.get("data").size()), age);
          case Resources.CLAIMS ->
              List.of(
                  at("Status", "status.phase"),
                  at("Volume", "spec.volumeName"),
                  at("Capacity", "status.capacity.storage"),
                  at("StorageClass", "spec.storageClassName"),
                  age);
          case Resources.BUDGETS ->
              List.of(
                  text("Min Available", each -> each.at("spec.minAvailable").orElse("N/A").text()),
                  text(
                      "Max Unavailable",
                      each -> each.at("spec.maxUnavailable").orElse("N/A").text()),
                  count("Allowed Disruptions", "status.disruptionsAllowed"),
                  age);
          case Resources.SLICES ->
              List.of(
                  at("AddressType", "addressType"),
                  text(
                      "Ports",
                      slice -> joined(slice.get("ports"), port -> port.get("port").text())),
                  text(
                      "Endpoints",
                      slice ->
                          joined(
                              slice.get("endpoints"), each -> each.get("addresses").get(0).text())),
                  age);
          case Resources.ENDPOINTS ->
              List.of(
                  text(
                      "Endpoints",
                      all ->
                          joined(
                              all.get("subsets"),
                              subset ->
                                  joined(
                                      subset.get("addresses"),
                                      each ->
                                          each.get("ip").text()
                                              + ":"
                                              + subset.get("ports").get(0).get("port").text()))),
                  age);
          default ->
              type.served().has("additionalPrinterColumns")
                  ? type.served().get("additionalPrinterColumns").stream()
                      .map(this::custom)
                      .toList()
                  : List.of(age);
        };
    return Stream.concat(Stream.of(at("Name", "metadata.name")), own.stream()).toList();
  }

  private static Column text(String name, Function<Tree, Object> cell) {
    return new Column(name, "string", 0, cell);
  }

  private static Column wide(String name, Function<Tree, Object> cell) {
    return new Column(name, "string", 1, cell);
  }

  private static Column at(String name, String path) {
    return text(name, object -> object.at(path).text());
  }

  private static Column count(String name, String path) {
    return new Column(name, "integer", 0, object -> object.at(path).number());
  }

  private static Tree orNone(Tree value) {
    return value.orElse("<none>");
  }

  private static String joined(Tree items, Function<Tree, String> word) {
    return items.isEmpty() ? "<none>" : items.stream().map(word).collect(Collectors.joining(","));
  }

  private Column custom(Tree column) {
    return new Column(
        column.get("name").text(),
        column.get("type").text(),
        column.get("priority").number(),
        object -> {
          Tree value = object;
          for (Matcher step = STEP.matcher(column.get("jsonPath").text()); step.find(); ) {
            String path = step.group(3);
            String wanted = step.group(4);
            value =
                step.group(1) != null
                    ? value.get(step.group(1).replace("\\", ""))
                    : step.group(2) != null
                        ? value.get(Integer.parseInt(step.group(2).replace('*', '0')))
                        : path != null
                            ? value.filter(each -> each.at(path).is(wanted)).get(0)
                            : value.get(step.group(5));
          }
          return value.isSet() && column.get("type").is("date")
              ? since(value)
              : value.isMap() || value.isList() ? value.toString() : value;
        });
  }

  private String since(Tree time) {
    long seconds = Math.max(0, now - Times.parse(time));
    return !time.isSet()
        ? "<unknown>"
        : seconds < 120
            ? seconds + "s"
            : seconds < 3 * 3600
                ? seconds / 60 + "m"
                : seconds < 48 * 3600 ? seconds / 3600 + "h" : seconds / 86_400 + "d";
  }

  private static String readyContainers(Tree pod) {
    Set<Tree> lasting =
        Stream.concat(
                pod.at("spec.containers").stream(),
                pod.at("spec.initContainers").stream().filter(each -> each.has("restartPolicy")))
            .map(each -> each.get("name"))
            .collect(Collectors.toSet());
    return Pods.containerStatuses(pod)
            .filter(each -> each.get("ready").isTrue() && lasting.contains(each.get("name")))
            .count()
        + "/"
        + lasting.size();
  }

  private static String podState(Tree pod) {
    Function<Tree, Tree> reason =
        status -> status.at("state.waiting.reason").orElse(status.at("state.terminated.reason"));
    if (Meta.isDeleting(pod) && !Meta.isTerminal(pod)) {
      return "Terminating";
    }
    Tree inits = pod.at("status.initContainerStatuses");
    Tree unfinished =
        inits.filter(each -> !each.get("ready").isTrue() && !reason.apply(each).is("Completed"));
    if (unfinished.exists() && !Conditions.isTrue(pod, "Initialized")) {
      Tree why = reason.apply(unfinished.get(0));
      return "Init:"
          + (why.isSet() && !why.is("PodInitializing")
              ? why.text()
              : inits.size() - unfinished.size() + "/" + inits.size());
    }
    return pod.at("status.reason")
        .orElse(pod.at("status.containerStatuses").mapItems(reason::apply).get(0))
        .orElse(pod.at("status.phase"))
        .text();
  }
}
