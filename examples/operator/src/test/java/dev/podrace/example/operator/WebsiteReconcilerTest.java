package dev.podrace.example.operator;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.EmbeddedKubelet;
import dev.podrace.junit.PodControl;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.fabric8.kubernetes.client.server.mock.EnableKubernetesMockClient;
import io.javaoperatorsdk.operator.Operator;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.opentest4j.AssertionFailedError;

@EnableKubernetesMockClient(crud = true)
class WebsiteReconcilerTest {
  KubernetesClient client;

  @RegisterExtension EmbeddedKubelet kubelet = EmbeddedKubelet.on(() -> client);

  private Operator operator;

  @BeforeEach
  void createTheOperator() {
    // The mock server has no server-side apply.
    operator =
        new Operator(
            settings ->
                settings
                    .withKubernetesClient(client)
                    .withCloseClientOnStop(false)
                    .withUseSSAToPatchPrimaryResource(false));
  }

  @AfterEach
  void stopTheOperator() {
    operator.stop();
  }

  @Test
  void theNaiveReconcilerIsCaughtByACrashLoop() {
    deployShop(Availability::naive);

    var failure = assertThrows(AssertionFailedError.class, this::crashAndRecover);

    assertTrue(String.valueOf(failure.getMessage()).startsWith("available in CrashLoopBackOff"));
  }

  @Test
  void theCorrectReconcilerFollowsACrashLoop() {
    deployShop(Availability::correct);

    crashAndRecover();
  }

  private void crashAndRecover() {
    PodControl shop = kubelet.pod("shop");
    assertTrue(isAvailableGiven(shop.advanceUntil(Readiness::isPodReady)));

    shop.exit("server", 137).exit("server", 137); // The first restart is at once.
    assertFalse(isAvailableGiven(shop.get()), "available in CrashLoopBackOff");

    kubelet.advance(Duration.ofMinutes(5));
    assertTrue(isAvailableGiven(shop.get()));
  }

  @Test
  void aPodThatShutsDownDoesNotServeAndIsReplaced() {
    deployShop(Availability::correct);
    PodControl shop = kubelet.pod("shop");
    Pod first = shop.advanceUntil(Readiness::isPodReady);

    shop.ignoreStopSignal("server");
    client.pods().withName("shop").delete();
    assertTrue(Readiness.isPodReady(shop.get()), "the kubelet leaves it Ready");
    assertFalse(isAvailableGiven(shop.get()));

    kubelet.advance(Duration.ofSeconds(30));
    Pod second = shop.advanceUntil(Readiness::isPodReady);
    assertNotEquals(first.getMetadata().getUid(), second.getMetadata().getUid());
    assertEquals(0, second.getStatus().getContainerStatuses().get(0).getRestartCount());
    assertTrue(isAvailableGiven(second));
  }

  private void deployShop(Predicate<Pod> serves) {
    operator.register(new WebsiteReconciler(serves));
    operator.start();
    Website site = new Website();
    site.setMetadata(new ObjectMetaBuilder().withName("shop").build());
    site.setSpec(new Website.Spec("shop:1"));
    client.resource(site).create();
  }

  /** Waits for the operator's verdict on this very version, which lasts while the clock stands. */
  private boolean isAvailableGiven(Pod pod) {
    String version = pod.getMetadata().getResourceVersion();
    return client
        .resources(Website.class)
        .withName("shop")
        .waitUntilCondition(
            site ->
                site.getStatus() != null && version.equals(site.getStatus().observedPodVersion()),
            1,
            MINUTES)
        .getStatus()
        .available();
  }
}
