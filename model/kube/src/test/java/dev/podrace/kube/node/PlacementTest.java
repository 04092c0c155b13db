package dev.podrace.kube.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.HostPort;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  private final Node node =
      new NodeBuilder()
          .withNewMetadata()
          .withName("n1")
          .withLabels(Map.of("zone", "a", "cores", "8"))
          .endMetadata()
          .build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                             | nodeSelector: {zone: a}          | ''
          ''                             | nodeSelector: {zone: a, gpu: x}  | NodeAffinity
          ''                             | os: {name: linux}                | ''
          ''                             | os: {name: windows}              | PodOSNotSupported
          'kubernetes.io/os: linux'      | ''                               | ''
          'kubernetes.io/os: windows'    | os: {name: windows}              | PodOSSelectorNodeLabelDoesNotMatch
          """)
  void selectorsAndTheOperatingSystem(String labels, String spec, String reason) {
    assertThat(reason(labels, spec)).isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {matchExpressions: [{key: zone, operator: In, values: [b, a]}]}       | true
          {matchExpressions: [{key: gpu, operator: In, values: [a]}]}           | false
          {matchExpressions: [{key: zone, operator: NotIn, values: [a]}]}       | false
          {matchExpressions: [{key: gpu, operator: NotIn, values: [a]}]}        | true
          {matchExpressions: [{key: zone, operator: Exists}]}                   | true
          {matchExpressions: [{key: zone, operator: DoesNotExist}]}             | false
          {matchExpressions: [{key: cores, operator: Gt, values: ["7"]}]}       | true
          {matchExpressions: [{key: cores, operator: Gt, values: ["8"]}]}       | false
          {matchExpressions: [{key: cores, operator: Lt, values: ["10"]}]}      | true
          {matchExpressions: [{key: zone, operator: Lt, values: ["10"]}]}       | false
          {matchExpressions: [{key: gpu, operator: Lt, values: ["10"]}]}        | false
          {matchExpressions: [{key: zone, operator: Exists}, {key: gpu, operator: Exists}]} | false
          {matchFields: [{key: metadata.name, operator: In, values: [n1]}]}     | true
          {matchFields: [{key: metadata.name, operator: In, values: [n2]}]}     | false
          {}                                                                    | false
          {}, {matchExpressions: [{key: zone, operator: Exists}]}               | true
          """)
  void requiredAffinity(String terms, boolean matches) {
    String spec =
        "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [%s]}}}";

    assertThat(reason("", spec.formatted(terms))).isEqualTo(matches ? "" : "NodeAffinity");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NoSchedule | ''                                       | true
          NoExecute  | ''                                       | false
          NoExecute  | {operator: Exists}                       | true
          NoExecute  | {key: k, operator: Exists}               | true
          NoExecute  | {key: other, operator: Exists}           | false
          NoExecute  | {key: k, value: v, tolerationSeconds: 1} | true
          NoExecute  | {key: k}                                 | false
          NoExecute  | {key: k, value: v, effect: NoSchedule}   | false
          """)
  void onlyNoExecuteTaintsCount(String effect, String toleration, boolean admitted) {
    node.setSpec(
        new NodeBuilder()
            .withNewSpec()
            .withTaints(new Taint(effect, "k", null, "v"))
            .endSpec()
            .buildSpec());

    assertThat(reason("", "tolerations: [" + toleration + "]"))
        .isEqualTo(admitted ? "" : "TaintToleration");
  }

  @Test
  void appsAndSidecarsTakePortsAndOnTheHostNetworkEveryPortCounts() {
    String spec =
        """
        initContainers: [{ports: [{containerPort: 1, hostPort: 1}]},
          {restartPolicy: Always, ports: [{containerPort: 2, hostPort: 2, protocol: UDP, hostIP: 192.0.2.1}]}],
        containers: [{ports: [{containerPort: 3}]}]""";
    HostPort sidecars = new HostPort("192.0.2.1", "UDP", 2);

    assertThat(Placement.hostPorts(pod("", spec).getSpec())).containsExactly(sidecars);
    assertThat(Placement.hostPorts(pod("", spec + ", hostNetwork: true").getSpec()))
        .containsExactly(sidecars, new HostPort("0.0.0.0", "TCP", 3));
  }

  private String reason(String labels, String spec) {
    return Placement.mismatch(pod(labels, spec), node)
        .map(refusal -> refusal.reason().apiName())
        .orElse("");
  }

  private static Pod pod(String labels, String spec) {
    return Serialization.unmarshal(
        "metadata: {labels: {%s}}\nspec: {%s}".formatted(labels, spec.replace("\n", " ")),
        Pod.class);
  }
}
