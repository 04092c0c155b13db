package dev.podrace.spec.scenario;

import static dev.podrace.spec.scenario.Samples.PLAIN;
import static dev.podrace.spec.scenario.Samples.created;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.explorer.Call;
import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.model.worker.BackOffs;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Operation;
import dev.podrace.spec.world.Seams;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** One description serves the explorer and real threads, and nothing changes it unseen. */
class AssemblyTest {
  @Test
  void everyMethodOfEveryPortCanFail() {
    ExploredNode node = created(PLAIN).withVolumeDriver().buildNode(Effort.DEFAULT).node();
    Map<Class<?>, String> ports =
        Map.of(
            ApiServer.class,
            "api",
            ManifestSource.class,
            "manifests",
            SandboxEngine.class,
            "engine",
            ProbeRunner.class,
            "engine",
            NetworkPlugin.class,
            "network",
            Images.class,
            "images",
            Volumes.class,
            "volumes",
            VolumeDriver.class,
            "volume driver");

    ports.forEach(
        (port, target) ->
            assertThat(port.getMethods())
                .allMatch(
                    method ->
                        node.portCalls().test(new Call(target, method.getName(), List.of()))));
    assertThat(node.portCalls())
        .rejects(new Call("engine", "react", List.of()), new Call("cache", "set", List.of()));
  }

  @Test
  void anExtensionCannotNarrowASearchUnseen() {
    Consumer<ExploredNode> narrowing =
        node -> node.seams.replace(BackOffs::endWait, (real, pod, container) -> false);

    assertThatThrownBy(() -> created(PLAIN).extend(narrowing).build(Effort.DEFAULT))
        .hasMessageContaining("make it a bound");
    assertThat(
            created(PLAIN).with(Bound.of("no wait ends", narrowing)).build(Effort.DEFAULT).bounds())
        .contains("no wait ends");
  }

  @Test
  void aSeamTakesOnlyAReferenceToWhatTheKubeletIsHanded() {
    Operation.Of0<PodWorkers, List<PodUid>> notAReference = workers -> List.of();

    assertThatThrownBy(() -> new Seams().replace(notAReference, notAReference))
        .hasMessageContaining("by a reference");
    assertThatThrownBy(() -> Calls.to(ContainerRuntime::startContainer))
        .hasMessageContaining("no part of a node");
  }

  @Test
  void aReleaseRunsOnThreadsWithItsSubstitutesAndItsOwnPass() throws InterruptedException {
    assertThat(deadContainersAfterThreeCrashes(Profile.SHIPPED)).isEqualTo(2);
    assertThat(deadContainersAfterThreeCrashes(Profile.KUBELET_1_34)).isEqualTo(1);
  }

  private static long deadContainersAfterThreeCrashes(Profile release) throws InterruptedException {
    ManualClock clock = new ManualClock();
    try (Kubelet kubelet = Kubelet.builder().clock(clock).overrides(release::onThreads).start()) {
      Pod pod = kubelet.api().createPod(PodManifest.of("web", PLAIN));
      for (int crash = 0; crash < 3; crash++) {
        clock.advance(Duration.ofMinutes(2));
        assertThat(kubelet.workloads().exit(pod.uid(), "app", 1)).isTrue();
      }
      clock.advance(Duration.ofMinutes(2));
      return ((SandboxEngine) kubelet.workloads())
          .listContainers(Optional.empty()).stream()
              .filter(each -> each.state() == ContainerInfo.State.EXITED)
              .count();
    }
  }
}
