package dev.podrace.model.controlplane.endpoints;

import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.controlplane.Wiring;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import java.util.HashMap;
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

  private final Map<String, List<Endpoint>> written = new HashMap<>();
  private final EndpointsApi api =
      new EndpointsApi() {
        @Override
        public List<Pod> listPods() {
          return List.of(READY, pod("db", PodPhase.RUNNING, true));
        }

        @Override
        public void putEndpoints(String service, List<Endpoint> endpoints) {
          written.put(service, endpoints);
        }
      };

  @Test
  void onlyAReadyPodThatIsNotBeingDeletedGetsTrafficUnlessTheServiceSaysSo() {
    Pod unready = pod("web", PodPhase.RUNNING, false);

    assertThat(
            Stream.of(READY, unready, READY.deletingWithin(ofSeconds(30)))
                .map(pod -> SERVICE.endpointOf(pod).orElseThrow().ready()))
        .containsExactly(true, false, false);
    assertThat(new Service("web", SERVICE.selector(), true).endpointOf(unready)).contains(ENDPOINT);
  }

  @Test
  void aPodThatHasEndedOrHasNoAddressHasNoEndpoint() {
    assertThat(SERVICE.endpointOf(pod("web", PodPhase.SUCCEEDED, true))).isEmpty();
    assertThat(SERVICE.endpointOf(READY.withStatus(PodStatus.UNREPORTED))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"listPods", "putEndpoints"})
  void theRunAfterAFailedOneWritesTheSelectedPods(String method) {
    EndpointsController controller =
        EndpointsController.of(Flaky.once(EndpointsApi.class, api, method, false), SERVICE);
    TurnTaking<EndpointsController> driver =
        new TurnTaking<>(new Wiring<>(List.of(new SyncEndpoints()), List.of()));
    driver.settle(controller);
    assertThat(written).isEmpty();

    driver.wake(new SyncEndpoints());
    driver.settle(controller);

    assertThat(written).containsExactly(entry("web", List.of(ENDPOINT)));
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
