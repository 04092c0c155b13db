package dev.podrace.kube.cluster;

import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A seeded series of requests for a few objects of several kinds, many of which must be refused.
 */
final class RequestSeries {
  static final int LENGTH = 250;

  /** Left out are what chance decides, and the wording of errors. */
  private static final Pattern DROPPED =
      Pattern.compile("time|resourceVersion|message|clusterIPs?|nodePort|continue");

  private static final Pattern CHANCE =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z");

  private final Api api;
  private final String namespace;
  private final Random random;
  private final Tree samples;

  RequestSeries(Api api, long seed) throws IOException {
    this.api = api;
    this.namespace = "series-" + seed;
    this.random = new Random(seed);
    this.samples = Api.yaml(Files.readString(Recordings.FOLDER.resolve("samples.yaml")));
  }

  void install() {
    samples
        .get("definitions")
        .items()
        .forEach(each -> api.must("POST", Api.pathOf(Resources.DEFINITIONS, ""), Api.JSON, each));
  }

  List<Tree> play() {
    api.must("POST", "/api/v1/namespaces", Api.JSON, Tree.EMPTY.withAt("metadata.name", namespace));
    return IntStream.range(0, LENGTH).mapToObj(any -> next(pick(samples.get("kinds")))).toList();
  }

  private Tree pick(Tree choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Tree next(Tree kind) {
    String all = kind.get("path").text().replace("NAMESPACE", namespace);
    String name = random.nextInt(4) == 0 ? "b" : "a";
    String one = all + "/" + name;
    Tree change = pick(random.nextInt(3) == 0 ? samples.get("changes") : kind.get("changes"));
    Tree fresh =
        dev.podrace.kube.api.merge.Patches.merge(
            kind.get("object").withAt("metadata.name", name), change);
    Tree before = api.get(one);
    Tree edited =
        before.get("kind").is("Status")
            ? fresh
            : dev.podrace.kube.api.merge.Patches.merge(before, change);
    String query =
        "?fieldManager="
            + pick(Tree.list("ann", "bob")).text()
            + (random.nextInt(10) == 0 ? "&dryRun=All" : "");
    Tree policy =
        Tree.map(
            "propagationPolicy",
            pick(Tree.list("Background", "Background", "Background", "Foreground", "Orphan")));
    Tree request =
        switch (random.nextInt(20)) {
          case 0, 1, 2 -> Tree.list("POST", all + query, Api.JSON, fresh);
          case 3, 4 -> Tree.list("PUT", one + query, Api.JSON, edited);
          case 5 ->
              Tree.list(
                  "PUT", one + query, Api.JSON, edited.withAt("metadata.resourceVersion", "1"));
          case 6, 7 -> Tree.list("PATCH", one + query, Api.MERGE, change);
          case 8, 9 ->
              Tree.list("PATCH", one + query, "application/strategic-merge-patch+json", change);
          case 10 ->
              Tree.list(
                  "PATCH",
                  one + query,
                  "application/json-patch+json",
                  pick(samples.get("operations")));
          case 11, 12, 13 -> Tree.list("PATCH", one + query, Api.APPLY, fresh);
          case 14 -> Tree.list("PATCH", one + query + "&force=true", Api.APPLY, fresh);
          case 15 ->
              Tree.list(
                  "PATCH",
                  one + "/status" + query,
                  random.nextBoolean() ? Api.MERGE : Api.APPLY,
                  Tree.map(
                          "apiVersion",
                          fresh.get("apiVersion"),
                          "kind",
                          fresh.get("kind"),
                          "status",
                          kind.get("status"))
                      .withAt("metadata.name", name));
          case 16 ->
              Tree.list(
                  "PATCH",
                  one + "/scale" + query,
                  Api.MERGE,
                  Tree.EMPTY.withAt("spec.replicas", random.nextInt(4) - 1));
          case 17 -> Tree.list("GET", all + pick(samples.get("queries")).text(), Api.JSON);
          case 18 ->
              Tree.list(
                  "DELETE",
                  one,
                  Api.JSON,
                  policy.withAt("preconditions.uid", Tree.when(random.nextBoolean(), "another")));
          default -> Tree.list("DELETE", one, Api.JSON, policy);
        };
    Api.Answer answer =
        api.send(
            request.get(0).text(), request.get(1).text(), request.get(2).text(), request.get(3));
    Tree after = api.get(one);
    Tree reply =
        answer.code() >= 300
            ? refusal(answer.body())
            : answer.body().has("items")
                ? answer
                    .body()
                    .edit("items", items -> items.mapItems(item -> item.at("metadata.name")))
                : answer.body();
    Tree outcome =
        Tree.map(
            "code",
            answer.code(),
            "reply",
            sorted(reply),
            "newVersion",
            Meta.version(before) != Meta.version(after),
            "stored",
            Tree.when(!after.get("kind").is("Status") && !after.equals(reply), sorted(after)));
    return Recordings.masked(
        outcome.with(
            "request",
            request.get(0).text()
                + " "
                + request.get(1).text()
                + " "
                + request.get(2).text()
                + " "
                + (request.get(3).has("kind") ? change : request.get(3))),
        DROPPED,
        text -> CHANCE.matcher(text).replaceAll("*"));
  }

  private static Tree refusal(Tree status) {
    return Tree.map(
        "reason",
        status.get("reason").unlessZero(),
        "causes",
        new TreeSet<>(
            status.at("details.causes").stream()
                .map(each -> each.get("reason").text() + " " + each.get("field").text())
                .toList()));
  }

  /** The server orders managers by the second at which they wrote. */
  private static Tree sorted(Tree object) {
    return object.edit(
        "metadata.managedFields",
        all ->
            Tree.of(
                    all.stream()
                        .collect(
                            Collectors.toMap(
                                each ->
                                    each.get("manager").text()
                                        + " "
                                        + each.get("operation").text()
                                        + " "
                                        + each.get("subresource").text(),
                                each -> each,
                                dev.podrace.kube.api.merge.Patches::merge)))
                .unlessZero());
  }
}
