package dev.podrace.kube;

import static dev.podrace.kube.Samples.POD;
import static dev.podrace.kube.Samples.WEB;
import static dev.podrace.kube.Samples.pods;
import static dev.podrace.kube.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {
  private static final String APP = "containers: [{name: app, image: nginx}]";
  private static final String JSON =
      """
      {
      \t"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"},
      \t"spec": {"containers": [{"name": "app", "image": "nginx", "args": ["\\/"]}]}
      }
      """;

  @Test
  void readsEveryModelledFieldAndAppliesDefaults() {
    String text =
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: web, namespace: shop, labels: {tier: front}}
        spec:
          restartPolicy: OnFailure
          terminationGracePeriodSeconds: 0
          hostNetwork: yes
          volumes: [{name: data, emptyDir: {}, configMap: {defaultMode: 0644}}]
          initContainers:
          - {name: proxy, image: envoy, restartPolicy: Always, startupProbe: {grpc: {port: 1}}}
          containers:
          - name: app
            image: nginx
            resources: {requests: {cpu: 0.25}, limits: {cpu: 1, memory: 1.5Ki}}
            readinessProbe:
              httpGet: {port: http}
              initialDelaySeconds: 4
              periodSeconds: 0
              successThreshold: 2
        """;
    Container proxy =
        Container.of("proxy", "envoy")
            .withPullPolicy(PullPolicy.ALWAYS)
            .asSidecar()
            .withProbe(ProbeType.STARTUP, Probe.DEFAULT);
    Container app =
        Container.of("app", "nginx")
            .withPullPolicy(PullPolicy.ALWAYS)
            .withRequests(new Resources(250, 1536))
            .withProbe(
                ProbeType.READINESS,
                new Probe(Duration.ofSeconds(4), Duration.ofSeconds(10), 2, 3));
    PodSpec spec =
        new PodSpec(
            List.of(proxy),
            List.of(app),
            RestartPolicy.ON_FAILURE,
            Duration.ZERO,
            true,
            List.of("data"),
            Optional.empty(),
            List.of());
    assertThat(pods(text))
        .containsExactly(
            new PodManifest(new PodName("shop", "web"), Map.of("tier", "front"), List.of(), spec));
    assertThat(read(text).pods().get(0).unmodelled()).isEmpty();
    assertThat(read(text).notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "v1, PodTemplate, template.spec, Never",
    "v1, ReplicationController, spec.template.spec, Always",
    "apps/v1, Deployment, spec.template.spec, Always",
    "apps/v1, StatefulSet, spec.template.spec, Always",
    "apps/v1, DaemonSet, spec.template.spec, Always",
    "apps/v1, ReplicaSet, spec.template.spec, Always",
    "batch/v1, Job, spec.template.spec, Never",
    "batch/v1, CronJob, spec.jobTemplate.spec.template.spec, Never"
  })
  void findsTheTemplateOfAWorkload(String version, String kind, String path, String policy) {
    PodSpec spec =
        WEB.spec().withRestartPolicy(RestartPolicy.valueOf(policy.toUpperCase(Locale.ROOT)));
    assertThat(pods(Samples.object(version, kind, path, APP + ", restartPolicy: " + policy)))
        .containsExactly(PodManifest.of("web", spec));
  }

  @Test
  void aStatefulSetsClaimsAreVolumes() {
    String text =
        """
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db}
        spec:
          volumeClaimTemplates: [{metadata: {name: data}}]
          template:
            spec:
              containers: [{name: db, image: pg, volumeMounts: [{name: data, mountPath: /d}]}]
        """;
    assertThat(pods(text).get(0).spec().volumes()).containsExactly("data");
  }

  static Stream<String> spellings() {
    return Stream.of(
        POD,
        JSON,
        "[" + JSON + "]",
        "---\n# nothing\n---\n" + POD + "...\n---\n",
        POD.replace("\n", "\r\n"),
        POD.replace("name: web", "generateName: web-"),
        POD + "  volumes:\n  initContainers: []\n  restartPolicy: ''\n",
        "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {" + APP + "}}",
        "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [" + JSON + "]}",
        "apiVersion: v1\nkind: PodList\nitems: [{metadata: {name: web}, spec: {" + APP + "}}]",
        POD.replace("image: nginx", "<<: *base")
            .replace("spec:", "status: &base {name: other, image: nginx}\nspec:"),
        "\ufeff\ufeff" + POD,
        "```yaml\n" + POD + "```\n",
        "WARNING: Kubernetes configuration file is group-readable. Location: /a\n" + POD,
        "walk.go:74: found symbolic link in path: a\n---\n"
            + POD
            + "\nNOTES:\n1. Run: this: that\n",
        "---\n" + JSON + "---\n",
        POD + "    env: [null, {name: A, value: null}]\n    image: nginx\n",
        POD.replace(
                "name: web", "name: web\n  uid: u\n  managedFields: [{fieldsV1: {'f:spec': {}}}]")
            + """
                volumeMounts: [{name: kube-api-access-x7k2p, mountPath: /var/run/secrets}]
                resources: {}
              volumes: [{name: kube-api-access-x7k2p, projected: {defaultMode: 420}}]
              restartPolicy: Always
              terminationGracePeriodSeconds: 30
            status: {phase: Running, startTime: 2024-01-01T00:00:00Z}
            """);
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingGivesTheSamePod(String text) {
    assertThat(pods(text)).containsExactly(WEB);
    assertThat(read(text).notes()).isEmpty();
    assertThat(read(text).pods().get(0).unmodelled()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkGivesTheEncoding(String encoding) {
    for (String text : List.of(POD, JSON)) {
      byte[] bytes = ("\uFEFF" + text).getBytes(Charset.forName(encoding));
      assertThat(read(bytes).pods().get(0).manifest()).isEqualTo(WEB);
    }
  }

  @Test
  void readsASeriesOfJsonObjects() {
    assertThat(pods(JSON + JSON)).containsExactly(WEB, WEB);
  }

  @Test
  void notesOtherKindsAndUnknownFields() {
    Manifests read =
        read(
            "apiVersion: batch.volcano.sh/v1alpha1\nkind: Job\n---\n"
                + POD
                + "    livenesProbe: {exec: {}}\n  restartPolcy: Never\n");
    assertThat(read.pods().get(0).location()).isEqualTo("pod.yaml:4");
    assertThat(read.notes())
        .containsExactly(
            "pod.yaml:1: passed over the kind 'Job' of 'batch.volcano.sh/v1alpha1': not a pod or a workload",
            "pod.yaml:12: spec.containers[0].livenesProbe: unknown field, ignored; is it misspelt, or wrongly indented?",
            "pod.yaml:13: spec.restartPolcy: unknown field, ignored; is it misspelt, or wrongly indented?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Pulled: a/b:1\nDigest: sha256:0\n---\n",
        "$ helm template .\n",
        "NAME: a\nLAST DEPLOYED: Mon 10:00\nHOOKS:\n---\n",
        "install.go:214: [debug] Original chart version: \"\"\nNAME: a\nUSER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\nkind: Pod\n\nHOOKS:\nMANIFEST:\n---\n",
        "// a pod\n"
      })
  void aHeaderIsPassedOverAndItsLinesCount(String header) {
    Manifests read = read(header + POD);

    assertThat(read.pods()).map(Manifests.Entry::manifest).containsExactly(WEB);
    assertThat(read.pods().get(0).location()).isEqualTo("pod.yaml:" + (header.lines().count() + 1));
    assertThat(read.notes())
        .containsExactly("pod.yaml:1: passed over the text above the first object");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\ufeff", "---\n\ufeff", "\ufeff---\n"})
  void filesMayBeJoined(String join) {
    assertThat(pods(POD + join + POD)).containsExactly(WEB, WEB);
    assertThat(pods(JSON + join + JSON)).containsExactly(WEB, WEB);
  }

  @Test
  void ofTwoValuesTheLaterCountsAsForKubectl() {
    Manifests read = read(POD.replace("name: web", "name: web\n  labels: {a: b, a: c}"));

    assertThat(read.pods().get(0).manifest().labels()).isEqualTo(Map.of("a", "c"));
    assertThat(read.notes())
        .singleElement()
        .asString()
        .startsWith("pod.yaml:5:18: duplicate key 'a'");
  }

  @Test
  void aNegativeGracePeriodIsOneSecond() {
    assertThat(
            pods(POD + "  terminationGracePeriodSeconds: -5")
                .get(0)
                .spec()
                .terminationGracePeriod())
        .hasSeconds(1);
  }

  @Test
  void tellsOfUnknownFieldsAtEveryLevelAndOfAJobsOwn() {
    Manifests read =
        read(
            """
            apiVersion: batch/v1
            kind: CronJob
            metadata: {name: web, label: {a: b}}
            spec:
              suspend: false
              concurrencyPolicy: Replace
              jobTemplate:
                spec:
                  activeDeadlineSeconds: 5
                  parallelism: $N
                  template:
                    terminationGracePeriodSeconds: 1
                    spec: {restartPolicy: Never, containers: [{name: a, image: a}]}
            """);

    assertThat(read.notes())
        .map(note -> note.split(": ", -1)[0])
        .containsExactly("pod.yaml:3", "pod.yaml:12", "pod.yaml:10");
    assertThat(read.pods().get(0).unmodelled())
        .containsExactly(
            "spec.concurrencyPolicy",
            "spec.jobTemplate.spec.activeDeadlineSeconds",
            "metadata.label",
            "spec.jobTemplate.spec.template.terminationGracePeriodSeconds");
  }

  @Test
  void hostPortsClashOnlyInOneProtocolAndAddress() {
    String pod = POD + "    ports: [{containerPort: 1, hostPort: 53, hostIP: 10.0.0.1}]\n";
    String other = "  - {name: b, image: b, ports: [{containerPort: 1, hostPort: 53, %s}]}";

    assertThat(read(pod + other.formatted("protocol: UDP")).notes()).isEmpty();
    assertThat(read(pod + other.formatted("hostIP: 10.0.0.2")).notes()).isEmpty();
    assertThat(read(pod + other.formatted("protocol: TCP")).notes())
        .singleElement()
        .asString()
        .contains("53/TCP");
  }

  @Test
  void aPlaceholderForTheNamespaceIsOnlyNoted() {
    assertThat(read(POD.replace("name: web", "name: web\n  namespace: $NS")).notes())
        .containsExactly("pod.yaml:5: metadata.namespace: '$NS' is not a valid namespace");
  }

  @Test
  void namesWhatIsNotModelled() {
    String text =
        POD.replace("name: web", "name: web\n  finalizers: [a/b]")
            + """
                restartPolicy: Never
                lifecycle: {preStop: {sleep: {seconds: 1}}, stopSignal: SIGINT}
                livenessProbe: {tcpSocket: {port: 80}, terminationGracePeriodSeconds: 5}
              activeDeadlineSeconds: 9
              readinessGates: []
            """;
    assertThat(read(text).pods().get(0).unmodelled())
        .containsExactly(
            "spec.containers[0].lifecycle.stopSignal",
            "spec.containers[0].livenessProbe.terminationGracePeriodSeconds");
  }

  @Test
  void hooksDeadlinesGatesAndFinalizersAreRead() {
    String text =
        """
      apiVersion: v1
      kind: Pod
      metadata: {name: web, finalizers: [example/hold]}
      spec:
        activeDeadlineSeconds: 9
        readinessGates: [{conditionType: example/gate}]
        containers:
        - name: app
          image: nginx
          imagePullPolicy: Never
          lifecycle: {preStop: {sleep: {seconds: 1}}, postStart: {exec: {command: [sh]}}}
      """;
    Container app =
        Container.of("app", "nginx")
            .withPullPolicy(PullPolicy.NEVER)
            .withHook(HookType.PRE_STOP)
            .withHook(HookType.POST_START);
    PodSpec spec =
        PodSpec.of(app)
            .withActiveDeadline(Duration.ofSeconds(9))
            .withReadinessGates("example/gate");
    assertThat(pods(text))
        .containsExactly(PodManifest.of("web", spec).withFinalizers(List.of("example/hold")));
  }

  @ParameterizedTest
  @CsvSource({
    "nginx, ALWAYS",
    "nginx:latest, ALWAYS",
    "host:5000/nginx, ALWAYS",
    "nginx:1, IF_NOT_PRESENT",
    "nginx@sha256:0a, IF_NOT_PRESENT"
  })
  void thePullPolicyDefaultsByTheTag(String image, PullPolicy policy) {
    String text =
        "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: '%s'}]}}"
            .formatted(image);
    assertThat(pods(text).get(0).spec().containers().get(0).pullPolicy()).isEqualTo(policy);
  }

  @ParameterizedTest
  @CsvSource({
    "1e3, 1000",
    "'\"1E+3\"', 1000",
    "1k, 1000",
    ".5Ki, 512",
    "+1Mi, 1048576",
    "100m, 1",
    "'\"5.\"', 5",
    "1E, 1000000000000000000",
    "99Ei, 9223372036854775807"
  })
  void readsQuantities(String written, long bytes) {
    String text = POD + "    resources: {requests: {memory: " + written + "}}";
    assertThat(pods(text).get(0).spec().containers().get(0).requests().memoryBytes())
        .isEqualTo(bytes);
  }

  @Test
  void readsEveryPodOfTheLab() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("lab-pods.yaml")) {
      Manifests read = Manifests.read("lab-pods.yaml", in);
      assertThat(read.pods()).hasSize(56);
      assertThat(read.notes()).isEmpty();
    }
  }
}
