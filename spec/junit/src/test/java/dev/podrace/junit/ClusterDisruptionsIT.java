package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClusterDisruptionsIT {
  private static final String WEB =
      """
      {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 3, selector: {matchLabels: {app: web}},
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}
      """;

  @RegisterExtension final EmbeddedCluster cluster = EmbeddedCluster.create();

  @Test
  void aNodeThatShutsDownGetsNoReplacement() {
    create(WEB);

    cluster.pod(firstPod()).shutDownNode();
    cluster.advance(Duration.ofSeconds(30));

    assertThat(pods())
        .hasSize(4)
        .filteredOn(pod -> pod.getStatus().getPhase().equals("Running"))
        .hasSize(3);
  }

  @Test
  void aBudgetRefusesTheDrainOfAPod() {
    create(WEB);
    create(
        "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 3, selector: {matchLabels: {app: web}}}}");

    assertThatThrownBy(() -> cluster.pod(firstPod()).drain())
        .hasMessageContaining("budget refuses");
  }

  @Test
  void aKubeletRefusesWhatNoSchedulerHasJudged() {
    String pod =
        "{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {nodeName: node-1, %s, containers: [{name: app, image: app, resources: {requests: {cpu: '%d'}}}]}}";
    create(pod.formatted("large", "restartPolicy: Never", 64));
    create(pod.formatted("choosy", "nodeSelector: {disk: ssd}", 1));

    assertThat(pods())
        .map(each -> each.getStatus().getReason())
        .containsExactlyInAnyOrder("OutOfcpu", "NodeAffinity");
  }

  private void create(String yaml) {
    cluster.client().resource("---\n" + yaml).create();
    cluster.settle();
  }

  private String firstPod() {
    return pods().get(0).getMetadata().getName();
  }

  private List<Pod> pods() {
    return cluster.client().pods().list().getItems();
  }
}
