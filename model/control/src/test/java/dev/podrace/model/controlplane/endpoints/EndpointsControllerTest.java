package dev.podrace.model.controlplane.endpoints;

import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.controlplane.Views;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointsControllerTest {
  private static final Service SERVICE = new Service("web", Map.of("app", "web"), false);
  private static final Pod READY = pod("web", PodPhase.RUNNING, true);
  private static final Endpoint ENDPOINT = new Endpoint(READY.uid(), "10.0.0.1", true);

  @Test
  void onlyAReadyPodThatIsNotBeingDeletedGetsTrafficUnlessTheServiceSaysSo() {
    Pod unready = pod("web", PodPhase.RUNNING, false);

    assertThat(
            Stream.of(READY, unready, READY.deletingWithin(ofSeconds(30)))
                .map(pod -> Endpoint.of(SERVICE, pod).orElseThrow().ready()))
        .containsExactly(true, false, false);
    assertThat(Endpoint.of(new Service("web", SERVICE.selector(), true), unready))
        .contains(ENDPOINT);
  }

  @Test
  void aPodThatHasEndedOrHasNoAddressHasNoEndpoint() {
    assertThat(Endpoint.of(SERVICE, pod("web", PodPhase.SUCCEEDED, true))).isEmpty();
    assertThat(Endpoint.of(SERVICE, READY.withStatus(PodStatus.UNREPORTED))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"listPods", "put"})
  void theRunAfterAFailedOneWritesTheSelectedPods(String method) {
    ApiServer pods =
        new InMemoryApiServer(
            InMemoryApiServer.Contents.EMPTY, Map.of(READY.manifest(), READY.uid()));
    for (Pod pod : List.of(READY, pod("db", PodPhase.RUNNING, true))) {
      pods.patchStatus(pod.name(), pods.createPod(pod.manifest()).uid(), pod.status());
    }
    View<Endpoints> written = Views.of(Endpoints.KIND, List.of());
    EndpointsController controller =
        new EndpointsController(
            Flaky.once(ApiServer.class, pods, method, false),
            Flaky.once(written, method, false),
            SERVICE,
            Endpoint::of);
    TurnTaking<EndpointsController> driver = new TurnTaking<>(List.of(new SyncEndpoints()));
    driver.settle(controller);
    assertThat(written.list()).isEmpty();

    driver.wake(new SyncEndpoints());
    driver.settle(controller);

    assertThat(written.list()).containsExactly(new Endpoints("web", List.of(ENDPOINT)));
  }

  private static Pod pod(String app, PodPhase phase, boolean ready) {
    return Pod.of(new PodUid(app), PodManifest.of(app, WEB).withLabel("app", app), PodSource.API)
        .withStatus(
            new PodStatus(
                phase,
                "",
                List.of(new PodCondition(PodCondition.READY, ready, "")),
                Optional.of("10.0.0.1"),
                List.of(),
                List.of()));
  }
}
