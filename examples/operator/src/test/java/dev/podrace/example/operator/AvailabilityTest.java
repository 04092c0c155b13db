package dev.podrace.example.operator;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.EmbeddedKubelet;
import dev.podrace.junit.PodControl;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A node alone, on an API server that the test already has. */
@EnableKubernetesMockClient(crud = true)
class AvailabilityTest {
  KubernetesClient client;

  @RegisterExtension EmbeddedKubelet kubelet = EmbeddedKubelet.on(() -> client);

  @Test
  void aPodInACrashLoopDoesNotServe() {
    client
        .resource(
            """
        apiVersion: v1
        kind: Pod
        metadata: {name: shop}
        spec: {containers: [{name: server, image: shop}]}
        """)
        .create();

    PodControl shop = kubelet.pod("shop");
    assertTrue(Availability.correct(shop.advanceUntil(Readiness::isPodReady)));

    shop.exit("server", 137).exit("server", 137); // The first restart is at once.
    assertFalse(Availability.correct(shop.get()), "available in CrashLoopBackOff");

    kubelet.advance(Duration.ofMinutes(5));
    assertTrue(Availability.correct(shop.get()));
  }
}
