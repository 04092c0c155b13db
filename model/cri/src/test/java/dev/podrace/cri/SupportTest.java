package dev.podrace.cri;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.Manifests;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SupportTest {
  static Manifests.Entry read(String ofPod, String ofContainer) {
    String yaml =
        "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {%s containers: [{name: app, image: 'app:1', %s}]}}";
    return Manifests.read(
            "test", new ByteArrayInputStream(yaml.formatted(ofPod, ofContainer).getBytes(UTF_8)))
        .pods()
        .get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      emptyValue = "",
      textBlock =
          """
          volumes: [{name: v, configMap: {name: c}}], | '' | spec.volumes.configMap
          volumes: [{name: v, projected: {}}], | '' | automountServiceAccountToken
          volumes: [{name: v, emptyDir: {medium: Memory}}], | '' | spec.volumes.emptyDir.medium
          volumes: [{name: v, hostPath: {}}], | '' | spec.volumes.hostPath
          volumes: [{name: v, hostPath: {path: /a, type: Fiel}}], | '' | spec.volumes.hostPath.type
          '' | env: [{value: a}] | spec.containers.env
          '' | livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: Origin, value: a}]}} | httpHeaders
          hostPID: true, | '' | spec.hostPID
          securityContext: {runAsUser: 0}, | '' | spec.securityContext.runAsUser
          '' | env: [{name: A, valueFrom: {fieldRef: {fieldPath: x}}}] | spec.containers.env.valueFrom
          '' | ports: [{containerPort: 80, hostPort: 80}] | spec.containers.ports.hostPort
          '' | livenessProbe: {grpc: {port: 80}} | spec.containers.livenessProbe.grpc
          '' | livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: Host, value: a}]}} | httpHeaders
          '' | restartPolicy: Never | spec.containers.restartPolicy
          """)
  void namesWhatItCannotGive(String ofPod, String ofContainer, String named) {
    assertThat(Support.unsupported(read(ofPod, ofContainer).pod()))
        .get()
        .asString()
        .contains(named);
  }

  @Test
  void takesWhatAnApiServerAdds() {
    var pod =
        read(
            "hostNetwork: true, securityContext: {}, dnsPolicy: ClusterFirst, priority: 0, tolerations: [{operator: Exists}],",
            "ports: [{containerPort: 80, hostPort: 80}], terminationMessagePolicy: File, resources: {}");

    assertThat(Support.unsupported(pod.pod())).isEmpty();
  }
}
