package dev.podrace.example.operator;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.EmbeddedCluster;
import dev.podrace.junit.PodControl;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.javaoperatorsdk.operator.Operator;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.opentest4j.AssertionFailedError;

class WebsiteReconcilerTest {
  @RegisterExtension EmbeddedCluster cluster = EmbeddedCluster.create();

  private KubernetesClient client;
  private Operator operator;

  @BeforeEach
  void createTheOperator() {
    client = cluster.install(Website.class).client();
    operator = new Operator(settings -> settings.withKubernetesClient(client));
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
    PodControl shop = cluster.pod("shop");
    assertTrue(isAvailableGiven(shop.advanceUntil(Readiness::isPodReady)));

    shop.exit("server", 137).exit("server", 137); // The first restart is at once.
    assertFalse(isAvailableGiven(shop.get()), "available in CrashLoopBackOff");

    cluster.advance(Duration.ofMinutes(5));
    assertTrue(isAvailableGiven(shop.get()));
  }

  @Test
  void aPodThatShutsDownDoesNotServeAndIsReplaced() {
    deployShop(Availability::correct);
    PodControl shop = cluster.pod("shop");
    Pod first = shop.advanceUntil(Readiness::isPodReady);

    shop.ignoreStopSignal("server");
    client.pods().withName("shop").delete();
    assertTrue(Readiness.isPodReady(shop.get()), "the kubelet leaves it Ready");
    assertFalse(isAvailableGiven(shop.get()));

    cluster.advance(Duration.ofSeconds(30));
    Pod second = shop.advanceUntil(Readiness::isPodReady);
    assertNotEquals(first.getMetadata().getUid(), second.getMetadata().getUid());
    assertEquals(0, second.getStatus().getContainerStatuses().get(0).getRestartCount());
    assertTrue(isAvailableGiven(second));
  }

  @Test
  void thePodGoesWithItsWebsite() {
    deployShop(Availability::correct);
    assertTrue(isAvailableGiven(cluster.pod("shop").advanceUntil(Readiness::isPodReady)));

    client.resources(Website.class).withName("shop").delete();

    client.pods().withName("shop").waitUntilCondition(Objects::isNull, 1, MINUTES);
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
