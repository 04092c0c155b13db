package dev.podrace.example.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.podrace.junit.EmbeddedCluster;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The cluster's own controllers, with no operator. */
class DeploymentTest {
  private final Deployment deployment =
      Serialization.unmarshal(
          """
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 3
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: server, image: shop}]}
      """,
          Deployment.class);

  @RegisterExtension EmbeddedCluster cluster = EmbeddedCluster.create();

  @Test
  void aCrashLoopCostsAReplica() {
    var web = cluster.client().resource(deployment); // three replicas with the label app=web
    web.create();

    cluster
        .pods(Map.of("app", "web"))
        .any()
        .exit("server", 137)
        .exit("server", 137); // The first restart is at once.
    assertEquals(2, web.get().getStatus().getAvailableReplicas());

    cluster.advance(Duration.ofMinutes(1));
    assertEquals(3, web.get().getStatus().getAvailableReplicas());
  }
}
