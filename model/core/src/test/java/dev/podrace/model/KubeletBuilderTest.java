package dev.podrace.model;

import static dev.podrace.model.Failures.assertFails;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.EventRecorder;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.PortException.Kind;
import dev.podrace.model.shim.ShimRuntime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The kubelet's face: its defaults, its refusals and its guard around a user's ports. */
@Timeout(120)
class KubeletBuilderTest {
  private static final ContainerRuntime RUNTIME =
      new ShimRuntime(
          new InMemoryEngine(EngineState.EMPTY, new Woken<>()),
          plugin(),
          NetworkReadiness.create(Concurrency.LOCKING, Map.of()));

  @RegisterExtension final Logged logged = new Logged();

  private final ManualClock clock = new ManualClock();
  private final Kubelet.Builder builder = Kubelet.builder().clock(clock);
  private final List<PodEvent> events = new CopyOnWriteArrayList<>();

  @Test
  void everyPortHasADefaultAndOutlastsARestart() throws InterruptedException {
    try (Kubelet kubelet = builder.start()) {
      Pod pod =
          kubelet
              .manifests()
              .write(
                  PodManifest.of(
                      "web", WEB.withVolumes("data").withRestartPolicy(RestartPolicy.NEVER)));
      clock.advance(Duration.ZERO);
      KubeletParts before = kubelet.parts();

      kubelet.restart();
      clock.advance(Duration.ZERO);
      assertThat(kubelet.workloads().exit(pod.uid(), "app", 0)).isTrue();
      clock.advance(Duration.ZERO);

      assertThat(kubelet.api().listPods())
          .extracting(mirror -> mirror.status().phase())
          .containsExactly(PodPhase.SUCCEEDED);
      assertThat(before.cache().get(pod.uid()).status().possiblyRunning())
          .as("the old kubelet saw no more")
          .hasSize(1);
    }
  }

  @Test
  void aClosedKubeletDoesNothingMore() throws InterruptedException {
    Kubelet kubelet = builder.eventRecorder(events::add).start();
    kubelet.close();
    kubelet.close();

    kubelet.api().createPod(PodManifest.of("web", WEB));
    clock.advance(ofSeconds(5));

    assertThat(events).isEmpty();
    assertThatIllegalStateException()
        .isThrownBy(kubelet::health)
        .withMessage("this kubelet is closed");
  }

  @Test
  void refusesSettingsThatContradictEachOther() {
    assertThatIllegalStateException()
        .isThrownBy(withRuntime().networkPlugin(plugin())::start)
        .withMessageContaining("network plug-in");
    assertThatIllegalStateException()
        .isThrownBy(withRuntime().scripts((pod, name) -> Optional.empty())::start)
        .withMessageContaining("scripts");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.speedUp(0))
        .withMessage("the speed-up must be at least 1, not 0");
    assertThatNullPointerException().isThrownBy(() -> builder.images(null)).withMessage("Images");
  }

  @Test
  void offersNoControlOverPortsThatItWasGiven() {
    try (Kubelet kubelet =
        withRuntime()
            .clock(clock)
            .speedUp(1)
            .manifestSource(new InMemoryManifests(Map.of()))
            .start()) {
      assertThatIllegalStateException()
          .isThrownBy(kubelet::workloads)
          .withMessageContaining("runtime that it was given");
      assertThatIllegalStateException()
          .isThrownBy(kubelet::manifests)
          .withMessageContaining("source that it was given");
    }
  }

  @Test
  void anyExceptionOrNullFromAPortIsAFailedCall() {
    Calls calls = new Calls();
    IllegalStateException bug = new IllegalStateException("a bug");
    ApiServer own =
        calls.watch(
            "api", ApiServer.class, new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY));
    ApiServer guarded = PortGuard.around(ApiServer.class, own);
    calls.intercept("api.getPod", (arguments, real) -> null);
    calls.beforeNext(
        "api.listPods",
        () -> {
          throw bug;
        });

    assertThatThrownBy(guarded::listPods).isInstanceOf(PortException.class).hasCause(bug);
    assertThatThrownBy(() -> guarded.getPod(PodName.of("web")))
        .isInstanceOf(PortException.class)
        .hasMessage("ApiServer.getPod returned null");
    assertFails(
        Kind.NOT_FOUND, () -> guarded.deletePod(PodName.of("web"), Runtimes.UID, Duration.ZERO));
  }

  @Test
  void anEventOnWhichTheRecorderThrowsIsLoggedAndDropped() {
    EventRecorder guarded =
        PortGuard.around(
            event -> {
              throw new AssertionError("full");
            });
    PodEvent event =
        new PodEvent(Runtimes.UID, PodName.of("web"), Optional.empty(), Reason.FAILED, "");

    guarded.record(event);

    assertThat(logged.entries())
        .containsExactly(
            "The event recorder threw on " + event + ": java.lang.AssertionError: full");
  }

  @Test
  void closingStopsTheHostToo() throws InterruptedException {
    Kubelet kubelet =
        builder
            .scripts((pod, name) -> Optional.of(ContainerScript.parse("run 5s; exit 0")))
            .start();
    Pod pod = kubelet.api().createPod(PodManifest.of("web", WEB));
    clock.advance(Duration.ZERO);

    kubelet.close();
    clock.advance(ofSeconds(5));

    assertThat(kubelet.workloads().exit(pod.uid(), "app", 1)).as("it still ran").isTrue();
  }

  private static Kubelet.Builder withRuntime() {
    return Kubelet.builder().runtime(RUNTIME, (container, type) -> true);
  }

  private static NetworkPlugin plugin() {
    return new PoolNetworkPlugin(AddressPool.create(Concurrency.LOCKING, Leases.ofSize(1)));
  }
}
