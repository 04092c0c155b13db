package dev.podrace.kube;

import static dev.podrace.kube.Samples.POD;
import static dev.podrace.kube.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvalidManifestsTest {
  private static void assertRefused(String text, String start) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(ManifestException.class)
        .hasMessageStartingWith(start);
  }

  @Test
  void doesNotPassOverAKindThatIsOnlyMisspelt() {
    assertRefused(
        POD + "---\napiVersion: apps/v1\nkind: deployment\n",
        "pod.yaml:11: kind: must be spelt Deployment");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          livenessProbe: {}                                       | livenessProbe: needs exactly one of
          livenessProbe: {exec: {}, grpc: {port: 1}}              | livenessProbe: needs exactly one of
          livenessProbe: {httpGet: {path: /}}                     | livenessProbe.httpGet.port: is required
          livenessProbe: {grpc: {port: 1}, successThreshold: 2}   | livenessProbe.successThreshold: must be 1
          startupProbe: {grpc: {port: 1}, failureThreshold: -1}   | startupProbe.failureThreshold: must not be
          startupProbe: {periodSeconds: "5"}                      | startupProbe.periodSeconds: must be a whole number
          startupProbe: {periodSeconds: 1.5}                      | startupProbe.periodSeconds: must be a whole number
          startupProbe: {periodSeconds: 99999999999}              | startupProbe.periodSeconds: 99999999999 is out of
          startupProbe: ready                                     | startupProbe: must be a mapping
          resources: {requests: {memory: 1GB}}                    | resources.requests.memory: must be a quantity
          resources: {requests: {memory: ""}}                     | resources.requests.memory: must be a quantity
          resources: {limits: {cpu: "1e999999999"}}               | resources.limits.cpu: must be a quantity
          resources: {limits: {cpu: [1]}}                         | resources.limits.cpu: must be a quantity
          resources: {limits: {cpu: -1}}                          | resources.limits.cpu: must not be negative
          resources: {requests: {cpu: 2}, limits: {cpu: 1}}       | resources.requests.cpu: must not be more
          command: sleep                                          | command: must be a list
          env: [{name: A, value: 1}]                              | env[0].value: must be a string
          tty: "true"                                             | tty: must be true or false
          restartPolicy: always                                   | restartPolicy: must be one of Always
          imagePullPolicy: Maybe                                  | imagePullPolicy: must be one of Always
          volumeMounts: [{name: data}]                            | volumeMounts[0].name: the pod has no volume
          """)
  void namesTheFieldOfAContainer(String line, String message) {
    assertRefused(POD + "    " + line, "pod.yaml:9: spec.containers[0]." + message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          - {name: b}                                              | containers[1].image: is required
          - {image: b}                                             | containers[1].name: is required
          - {name: app, image: b}                                  | containers[1].name: duplicate name 'app'
          - {name: My_App, image: b}                               | containers[1].name: 'My_App' is not a valid
          restartPolicy: Sometimes                                 | restartPolicy: must be one of Always
          activeDeadlineSeconds: 0                                 | activeDeadlineSeconds: must be at least 1
          volumes: [{name: a}, {name: a}]                          | volumes[1].name: duplicate name
          initContainers: [{name: i, image: i, livenessProbe: {}}] | initContainers[0].livenessProbe: an init
          """)
  void namesTheFieldOfAPod(String line, String message) {
    assertRefused(POD + "  " + line, "pod.yaml:9: spec." + message);
  }

  @Test
  void aWorkloadsErrorsHaveItsPathAndItsRules() {
    String app = "containers: [{name: a, image: a}]";
    String at = "pod.yaml:4: spec.template.spec.";
    assertRefused(
        Samples.object("batch/v1", "Job", "spec.template.spec", app),
        at + "restartPolicy: must be OnFailure or Never in a Job, but defaults to Always");
    assertRefused(
        Samples.object(
            "apps/v1", "Deployment", "spec.template.spec", app + ", restartPolicy: Never"),
        at + "restartPolicy: must be Always in a Deployment, but is Never");
    assertRefused(
        Samples.object("apps/v1", "Deployment", "spec.template.spec", ""),
        at + "containers: is required");
  }

  @Test
  void anEmptyContainerIsRefused() {
    assertRefused(POD + "  -", "pod.yaml:6: spec.containers: must not have an empty item");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 4, 8})
  void containersInTheWrongPlaceGetNoVerdict(int indent) {
    String text =
        """
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          template:
            spec:
              containers:
              - name: app
                image: nginx
        """;

    assertThatThrownBy(
            () -> read(text + " ".repeat(indent) + "initContainers: [{name: i, image: i}]"))
        .hasMessageStartingWith("pod.yaml:10: ")
        .hasMessageEndingWith("they belong in spec.template.spec.initContainers");
  }

  @Test
  void twoContainersCannotHaveOneHostPort() {
    String two = POD + "    ports: [{%1$s}]\n  - {name: b, image: b, ports: [{%1$s}]}\n";
    String message =
        "pod.yaml:10: spec.containers[1].ports[0]: the host port 80/TCP is also taken by spec.containers[0]";

    assertRefused(two.formatted("containerPort: 1, hostPort: 80"), message);
    assertRefused(two.formatted("containerPort: 80") + "  hostNetwork: true", message);
    assertThat(read(two.formatted("containerPort: 80")).notes()).isEmpty();
  }

  @Test
  void aMissingFieldPointsToItsMisspelling() {
    assertRefused(
        POD.replace("image", "imag"),
        "pod.yaml:7: spec.containers[0].image: is required (unknown, perhaps misspelt: spec.containers[0].imag)");
  }

  @Test
  void refusesWhatIsNoPod() {
    assertRefused("", "pod.yaml: has no pod; the kinds");
    assertRefused("apiVersion: v1\nkind: Service", "pod.yaml: has no pod, only 'Service'");
    assertRefused("hello", "pod.yaml:1: must be a Kubernetes object");
    assertRefused(POD.replace("kind: Pod\n", ""), "pod.yaml:1: kind: is required");
    assertRefused(POD.replace("name: web", "uid: u"), "pod.yaml:3: metadata.name: is required");
  }

  @Test
  void syntaxErrorsHaveALineAndAColumn() {
    assertRefused(POD + "   x: [", "pod.yaml:9:4: invalid YAML");
    assertRefused(POD + "    image: b", "pod.yaml:9:5: duplicate key 'image', first on line 8");
    assertRefused(POD + "a: \u0007", "pod.yaml:9:4: invalid YAML: the character U+0007");
    assertRefused("{\"a\": 1,\n \"b\": ]}", "pod.yaml:2:7: invalid JSON");
    assertRefused(
        "{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"spec\": 1,\n \"spec\": 2}",
        "pod.yaml:2:2: duplicate key 'spec'");
    assertRefused("a: {{ .Values.a }}", "pod.yaml:1:5: a key must be a plain value; if this is a");
  }

  @Test
  void hintsAtCausesThatAreHardToSee() {
    assertThatThrownBy(() -> read(POD.replaceFirst(" ", "\u00a0"))).hasMessageContaining("U+00A0");
    assertThatThrownBy(() -> read("// a pod of this kind\n" + POD)).hasMessageContaining("not //");
  }

  @Test
  void refusesWhatIsBeyondTheLimits() {
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x, x]\n");
    for (int i = 1; i < 40; i++) {
      laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> read(laughs.toString())).hasMessageContaining("aliases expand");
    assertRefused(
        "[" + "a,".repeat(ManifestText.MAX_VALUES + 1) + "]",
        "pod.yaml:1: has more than the limit");
    assertRefused("a: &a [*a]", "pod.yaml:1:8: no finished anchor");
    assertRefused("[".repeat(100_000), "pod.yaml:1:101: nests deeper");
    assertThatThrownBy(() -> read("{\"a\":".repeat(100_000))).hasMessageContaining("nests deeper");
    assertThatThrownBy(() -> read(new byte[ManifestText.MAX_BYTES + 1]))
        .hasMessageContaining("16 MiB");
  }

  @Test
  void saysWhyAFileCannotBeRead(@TempDir Path folder) {
    assertThatThrownBy(() -> Manifests.read(folder.resolve("a")))
        .hasMessageEndingWith("no such file or folder");
    assertThatThrownBy(() -> Manifests.read(folder)).isInstanceOf(ManifestException.class);
    assertThatThrownBy(() -> read(new byte[] {'a', (byte) 0xe9, 'b'}))
        .hasMessageContaining("UTF-8");
  }
}
