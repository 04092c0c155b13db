package dev.podrace.kube.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.Request;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the recorded series do not reach. */
class ApiEdgeTest {
  private static final String MAPS = "/api/v1/namespaces/default/configmaps";

  private final Api api = Api.bare();

  private Tree create(String path, String yaml) {
    return api.must("POST", path, Api.JSON, Api.yaml(yaml));
  }

  private int codeOf(String method, String path, String yaml) {
    return api.send(method, path, Api.JSON, Api.yaml(yaml)).code();
  }

  @Test
  void laterPagesShowTheObjectsAsTheFirstPageFoundThem() {
    Stream.of("a", "b", "c").forEach(name -> create(MAPS, "metadata: {name: " + name + "}"));
    Tree first = api.get(MAPS + "?limit=1");
    api.must("DELETE", MAPS + "/b", Api.JSON, Tree.MISSING);
    create(MAPS, "metadata: {name: d}");
    String next = MAPS + "?continue=" + first.at("metadata.continue").text();
    assertThat(api.get(next).get("items").stream().map(Meta::name)).containsExactly("b", "c");

    IntStream.range(0, Feed.RECENT)
        .forEach(
            i -> api.must("PATCH", MAPS + "/a", Api.MERGE, Tree.EMPTY.withAt("data.i", "" + i)));
    assertThat(api.get(next).get("code").number()).isEqualTo(410);
  }

  @Test
  void whatIsNotImplementedGets501WithTheReason() {
    create(
        "/api/v1/namespaces/default/pods",
        "{metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}");
    assertThat(api.get("/api/v1/namespaces/default/pods/p/exec").get("message").text())
        .contains("does not implement", "pods/exec");
    assertThat(codeOf("POST", "/apis/authentication.k8s.io/v1/tokenreviews", "spec: {token: t}"))
        .isEqualTo(501);

    assertThat(
            codeOf(
                "POST",
                Api.pathOf(Resources.REPLICA_SETS, "default"),
                "{metadata: {name: r}, spec: {replicas: 30001}}"))
        .isEqualTo(501);

    create(
        "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
        "{metadata: {name: guard}, webhooks: [{name: a.b.c, rules: [{operations: [CREATE], apiGroups: [''], resources: [configmaps]}]}]}");
    assertThat(codeOf("POST", MAPS, "metadata: {name: a}")).isEqualTo(501);
    assertThat(codeOf("POST", "/api/v1/namespaces/default/secrets", "metadata: {name: a}"))
        .isEqualTo(201);
  }

  @Test
  void aRuleThatCannotBeJudgedPassesNothing() {
    create(
        Api.pathOf(Resources.DEFINITIONS, ""),
        """
      metadata: {name: gates.example.com}
      spec:
        group: example.com
        scope: Cluster
        names: {kind: Gate, plural: gates}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties: {link: {type: string, x-kubernetes-validations: [{rule: "self == '' || isURL(self)"}]}}
      """);
    assertThat(codeOf("POST", "/apis/example.com/v1/gates", "{metadata: {name: a}, link: ''}"))
        .isEqualTo(201);
    assertThat(codeOf("POST", "/apis/example.com/v1/gates", "{metadata: {name: b}, link: x}"))
        .isEqualTo(501);
  }

  @Test
  void theOneUserIsToldThatItMayDoEverything() {
    Tree review =
        create(
            "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews", "spec: {namespace: default}");
    assertThat(review.at("status.resourceRules").get(0).get("verbs").texts()).containsExactly("*");
  }

  @Test
  void aBindingIsMadeOnceAndMarksThePodScheduled() {
    String pods = "/api/v1/namespaces/default/pods";
    create(pods, "{metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}");
    assertThat(codeOf("POST", pods + "/p/binding", "target: {name: one}")).isEqualTo(201);
    assertThat(codeOf("POST", pods + "/p/binding", "target: {name: two}")).isEqualTo(409);
    assertThat(api.get(pods + "/p").at("spec.nodeName").text()).isEqualTo("one");
    assertThat(Conditions.isTrue(api.get(pods + "/p"), "PodScheduled")).isTrue();
  }

  @Test
  void bothGroupsOfEventsAreOneKind() {
    create(
        "/apis/events.k8s.io/v1/namespaces/default/events",
        "{metadata: {name: e}, note: hello, regarding: {name: p}}");
    assertThat(
            api.get("/api/v1/namespaces/default/events?fieldSelector=involvedObject.name%3Dp")
                .get("items")
                .get(0)
                .get("message")
                .text())
        .isEqualTo("hello");
  }

  @Test
  void aDamagedBodyIsTheClientsFaultAndNeverACrash() throws IOException {
    var edge = new dev.podrace.kube.api.ApiEdge(new LiveStore(() -> 0, (resource, old, now) -> {}));
    Api.of(edge::handle)
        .must("POST", "/api/v1/namespaces", Api.JSON, Api.yaml("metadata: {name: default}"));
    byte[] sent = Files.readAllBytes(Recordings.FOLDER.resolve("kubectl-create-deployment.pb"));
    Function<byte[], Reply.Whole> post =
        body ->
            (Reply.Whole)
                edge.handle(
                    Request.of(
                        "POST",
                        Api.pathOf(Resources.DEPLOYMENTS, "default") + "?dryRun=All",
                        Map.of("content-type", "application/vnd.kubernetes.protobuf"),
                        body));
    Tree created = Trees.parse(post.apply(sent).body());
    assertThat(created.at("spec.replicas").number()).isEqualTo(3);
    assertThat(created.at("spec.template.spec.containers").get(0).get("ports"))
        .isEqualTo(Api.yaml("[{containerPort: 80, protocol: TCP}]"));

    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      byte[] damaged =
          Arrays.copyOf(sent, sent.length - random.nextInt(2) * random.nextInt(sent.length));
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      assertThat(post.apply(damaged).code()).isIn(201, 400, 422);
    }
    assertThat(
            ((Reply.Whole) edge.handle(new Request("POST", MAPS, Map.of(), "{\"a\":".repeat(5000))))
                .body())
        .contains("nested more than 100 deep");
  }
}
