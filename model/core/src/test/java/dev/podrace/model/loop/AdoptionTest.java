package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.APP;
import static dev.podrace.model.TestNode.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a kubelet that has just started makes of what an earlier one left. */
@Timeout(120)
class AdoptionTest {
  private static final PodManifest PROBED =
      PodManifest.of("web", PodSpec.of(APP.withProbe(ProbeType.READINESS, Probe.DEFAULT)));
  private static final PodManifest ETCD = PodManifest.of("etcd", WEB);

  @RegisterExtension final TestNode node = new TestNode();

  @ParameterizedTest
  @EnumSource
  void aReadyPodIsAdoptedWithoutAChangeOfStatus(PodSource source) {
    Pod pod = source == PodSource.API ? node.create(PROBED) : node.write(PROBED);
    node.pass(1);
    node.calls.fail("prober.probe");

    node.restart(node.calls::forget);

    assertThat(node.status(pod).isReady()).isTrue();
    assertThat(node.calls.names())
        .contains("api.listPods")
        .doesNotContain("api.patchStatus", "runtime.createContainer");
  }

  @Test
  void aStaticPodWhoseMirrorCannotBeReadMustPassItsProbeAgain() {
    Pod pod = node.write(PROBED);
    node.pass(1);
    node.calls.fail("prober.probe");

    node.restart(() -> node.calls.failOnce("api.getPod"));

    assertThat(node.app(pod).isRunning()).isTrue();
    assertThat(node.status(pod).isReady()).isFalse();
  }

  @Test
  void aPodThatWentMeanwhileIsKilledWithNoHookAndItsVolumesAreUnmountedLast() {
    node.script("app", "ignore SIGTERM");
    Pod pod = node.create(PodSpec.of(APP.withHook(HookType.PRE_STOP)).withVolumes("data"));

    node.restart(() -> node.api.deletePod(pod.name(), pod.uid(), Duration.ZERO));
    assertThat(node.calls.to("volumes.ensureUnmounted")).isEmpty();
    node.pass(2);

    assertThat(node.calls.to("runtime.runHook")).isEmpty();
    node.assertEmpty();
  }

  @Test
  void nothingIsClearedUpUntilItsSourceHasBeenRead() {
    node.calls.fail("runtime.runPodSandbox");
    node.create(PodManifest.of("mounted", WEB.withVolumes("data")));
    node.calls.restore("runtime.runPodSandbox");
    Pod pod = node.create(WEB);

    node.restart(() -> node.calls.fail("api.listPods"));
    node.pass(4);

    assertThat(node.running(pod)).containsExactly("app");
    assertThat(node.volumes.podsWithMounts()).hasSize(1);
  }

  @Test
  void aManifestEditedMeanwhileWaitsForItsOldSelf() {
    node.script("app", "ignore SIGTERM");
    node.write(ETCD);

    node.restart(() -> node.manifests.write(ETCD.withLabel("revision", "2")));
    node.pass(2);

    assertThat(node.events(Reason.KILLING, Reason.STARTED))
        .containsExactly("0s Started app", "0s Killing app", "2s Started app");
  }

  @Test
  void noStaticPodIsAddedWhileAPodThatCannotBeInspectedMayBeItsOldSelf() {
    Pod old = node.write(ETCD);
    node.calls.failIf(
        "runtime.podSandboxStatus",
        arguments -> ((SandboxId) arguments.get(0)).pod().equals(old.uid()));

    node.restart(() -> node.manifests.write(ETCD.withLabel("revision", "2")));
    Pod fromApi = node.create(WEB);
    assertThat(node.parts().workers().uids()).containsExactly(fromApi.uid());
    node.calls.restore("runtime.podSandboxStatus");
    node.pass(2);

    assertThat(node.events(Reason.KILLING, Reason.STARTED))
        .endsWith("2s Killing app", "2s Started app");
  }

  @Test
  void aPodThatHasEndedIsNotRunAgainThoughTheRuntimeHasLostIt() {
    Pod pod = node.create(WEB.withRestartPolicy(RestartPolicy.NEVER));
    node.exit(pod, "app", 7);
    PodStatus ended = node.status(pod);

    node.restart(
        () -> node.engine.removeSandbox(node.engine.listSandboxes(Optional.empty()).get(0).id()));

    assertThat(node.status(pod)).isEqualTo(ended);
    assertThat(node.events(Reason.STARTED)).hasSize(1);
  }

  @Test
  void aMirrorPodThatShowsAnEarlierLifeIsNotTakenOver() {
    Pod pod = node.write(ETCD);
    node.calls.fail("api.patchStatus");
    node.calls.fail("api.deletePod");
    node.act(() -> node.manifests.remove(ETCD.name()));
    node.write(ETCD);
    node.api.patchStatus(
        pod.name(),
        node.api.listPods().get(0).uid(),
        node.status(pod).withPhase(PodPhase.FAILED, ""));

    node.restart(() -> node.calls.restore("api.patchStatus"));

    assertThat(node.running(pod)).containsExactly("app");
  }
}
