package dev.podrace.kube.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.api.type.Catalog;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One scenario of {@code workloads.txt}, which explains the steps. After each, it waits for the
 * cluster to come to rest, and notes what the namespace holds.
 */
record WorkloadScenario(String name, List<String> steps) {
  private static final List<String> KINDS =
      List.of(
          Resources.DEPLOYMENTS,
          Resources.REPLICA_SETS,
          Resources.STATEFUL_SETS,
          Resources.DAEMON_SETS,
          Resources.REVISIONS,
          Resources.JOBS,
          Resources.PODS,
          Resources.CLAIMS,
          Resources.SERVICES,
          Resources.SLICES,
          Resources.BUDGETS,
          Resources.SECRETS,
          Resources.NAMESPACES);
  private static final Pattern DROPPED =
      Pattern.compile(".*(Time|Timestamp)|message|uid|nodeName|addresses|collisionCount");
  private static final Pattern GENERATED =
      Pattern.compile("(?<=-)[bcdfghj-np-tv-z0-9]{5,10}(?=-|$)");

  /** What differs between the real cluster and ours. */
  interface World {
    void pass(Duration time);

    /** Returns the snapshot once it has stopped changing. */
    Tree atRest(Supplier<Tree> snapshot);

    void loseNode(String node);
  }

  static List<WorkloadScenario> all() throws IOException {
    List<WorkloadScenario> all = new ArrayList<>();
    for (String line : Files.readAllLines(Recordings.FOLDER.resolve("workloads.txt"))) {
      if (line.startsWith(" ")) {
        all.get(all.size() - 1).steps().add(line.strip());
      } else if (line.matches("[a-z].*")) {
        all.add(new WorkloadScenario(line, new ArrayList<>()));
      }
    }
    return all;
  }

  /** One that changes a node would disturb the others. */
  boolean playsAlone() {
    return name.startsWith("node-");
  }

  List<Tree> play(Api api, World world) {
    api.must("POST", "/api/v1/namespaces", Api.JSON, Tree.EMPTY.withAt("metadata.name", name));
    List<Tree> seen = new ArrayList<>();
    for (String step : steps) {
      int code = take(step.replaceFirst("^- ", "").split(" ", 4), api, world);
      Tree snapshot = world.atRest(() -> snapshot(api));
      seen.add(step.startsWith("- ") ? Tree.EMPTY : snapshot.with("code", code));
    }
    return seen;
  }

  private int take(String[] words, Api api, World world) {
    if (words[0].equals("wait")) {
      world.pass(Duration.ofSeconds(Long.parseLong(words[1])));
      return 0;
    }
    if (words[0].equals("lose")) {
      world.loseNode(words[1]);
      return 0;
    }
    String resource =
        Stream.concat(KINDS.stream(), Stream.of(Resources.NODES))
            .filter(each -> Catalog.builtIn(each).kind().equals(words[1]))
            .findFirst()
            .orElseThrow();
    String all = Api.pathOf(resource, name);
    String one =
        all + "/" + (words[2].equals("*") ? Meta.name(api.get(all).get("items").get(0)) : words[2]);
    String text = words.length > 3 ? words[3] : "{}";
    Tree body =
        Api.yaml(
            Pattern.compile("\\$(\\w+)/([\\w-]+)")
                .matcher(text)
                .replaceAll(
                    owner -> {
                      Tree found = api.get(Api.pathOf(owner.group(1), name) + "/" + owner.group(2));
                      return Meta.asController(found).without("controller").toString();
                    }));
    Api.Answer answer =
        switch (words[0]) {
          case "create" ->
              api.send(
                  "POST",
                  all,
                  Api.JSON,
                  dev.podrace.kube.api.merge.StrategicMerge.apply(
                      Catalog.builtIn(resource).schema(), blank(words[1], words[2]), body));
          case "patch" -> api.send("PATCH", one, "application/strategic-merge-patch+json", body);
          case "delete" -> api.send("DELETE", one, Api.JSON, body);
          case "evict" ->
              api.send(
                  "POST",
                  one + "/eviction",
                  Api.JSON,
                  Tree.map("apiVersion", "policy/v1", "kind", "Eviction")
                      .withAt("metadata.name", one.substring(all.length() + 1)));
          default -> throw new IllegalArgumentException(words[0]);
        };
    assertThat(answer.code()).as("%s: %s", List.of(words), answer.body()).isIn(200, 201, 202, 429);
    return answer.code();
  }

  private static Tree blank(String kind, String name) {
    Tree labels = Tree.map("app", "web");
    Tree pod =
        Api.yaml(
            "{metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'app:1'}]}}");
    Tree spec =
        switch (kind) {
          case "Job" -> Tree.map("template", pod.withAt("spec.restartPolicy", "Never"));
          case "Service" -> Tree.map("selector", labels, "ports", Tree.list(Tree.map("port", 80)));
          case "PodDisruptionBudget" -> Tree.EMPTY.withAt("selector.matchLabels", labels);
          case "Secret" -> Tree.MISSING;
          default -> Tree.map("template", pod).withAt("selector.matchLabels", labels);
        };
    return (kind.equals("Pod") ? pod : Tree.map("spec", spec)).withAt("metadata.name", name);
  }

  private Tree snapshot(Api api) {
    Tree all = Tree.EMPTY;
    for (String resource : KINDS) {
      Tree items =
          api.get(
                  Api.pathOf(resource, name)
                      + (resource.equals(Resources.NAMESPACES)
                          ? "?fieldSelector=metadata.name=" + name
                          : ""))
              .get("items");
      all =
          all.with(
              resource,
              Tree.of(
                      items.stream()
                          .map(each -> summary(resource, each))
                          .sorted(
                              Comparator.comparing(
                                      (Tree each) ->
                                          each.get("name").text()
                                              + each.get("revision")
                                              + each.get("phase")
                                              + each.get("image"))
                                  .thenComparing(Tree::toString))
                          .toList())
                  .unlessZero());
    }
    return all;
  }

  private static Tree summary(String resource, Tree object) {
    Tree meta = object.get("metadata");
    Tree summary =
        Tree.map(
            "name",
            meta.get("name"),
            "labels",
            meta.get("labels").keys(),
            "finalizers",
            meta.get("finalizers"),
            "deleting",
            Meta.isDeleting(object),
            "owners",
            meta.get("ownerReferences").mapItems(each -> each.get("kind")),
            "replicas",
            object.at("spec.replicas"),
            "revision",
            object
                .get("revision")
                .orElse(Meta.annotation(object, "deployment.kubernetes.io/revision")),
            "ports",
            object.get("ports"));
    Tree conditions =
        Tree.of(
            object.at("status.conditions").stream()
                .collect(
                    Collectors.toMap(
                        each -> each.get("type").text(),
                        each -> each.get("status").text() + " " + each.get("reason").text())));
    summary =
        summary.withAll(
            switch (resource) {
              case Resources.PODS ->
                  Tree.map(
                      "phase",
                      object.at("status.phase"),
                      "image",
                      object.at("spec.containers").get(0).get("image"),
                      "hostname",
                      object.at("spec.hostname"),
                      "volumes",
                      object.at("spec.volumes"),
                      "tolerations",
                      object.at("spec.tolerations").mapItems(each -> each.get("key")),
                      "ready",
                      Conditions.isTrue(object, "Ready"),
                      "scheduled",
                      conditions.get("PodScheduled"),
                      "disrupted",
                      conditions.get("DisruptionTarget"));
              case Resources.SLICES ->
                  Tree.map(
                      "endpoints",
                      object.get("endpoints").stream()
                          .map(each -> each.get("conditions") + each.get("hostname").text())
                          .sorted()
                          .toList());
              case Resources.NAMESPACES -> Tree.map("phase", object.at("status.phase"));
              case Resources.CLAIMS -> Tree.EMPTY;
              default ->
                  Tree.map(
                      "status",
                      object.get("status").without("conditions"),
                      "conditions",
                      conditions);
            });
    return Recordings.masked(summary, DROPPED, text -> GENERATED.matcher(text).replaceAll("*"));
  }
}
