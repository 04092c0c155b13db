package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.APP;
import static dev.podrace.model.TestNode.INIT;
import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState.Waiting;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** From a pod's creation to its running containers, and what can fail on the way. */
@Timeout(120)
class StartingTest {
  @RegisterExtension final TestNode node = new TestNode();

  @ParameterizedTest
  @EnumSource
  void aPodIsReadyWithoutWaitingForAnyPeriod(Concurrency concurrency) {
    node.settings.concurrency(concurrency);

    Pod pod = node.create(WEB.withInitContainers(INIT, SIDECAR).withVolumes("data"));

    assertThat(node.events(Reason.values()))
        .containsExactly(
            "0s Created init",
            "0s Started init",
            "0s Created proxy",
            "0s Started proxy",
            "0s Created app",
            "0s Started app");
    assertThat(node.status(pod).isReady()).isTrue();
    assertThat(node.status(pod).podIp()).contains("10.88.0.2");
    assertThat(node.volumes.podsWithMounts()).containsExactly(pod.uid());
  }

  @Test
  void aPodOnTheHostNetworkHasTheNodesAddress() {
    node.settings.nodeIp("192.0.2.7");

    assertThat(node.status(node.create(WEB.onHostNetwork())).podIp()).contains("192.0.2.7");
  }

  @Test
  void aFailedMountHoldsTheSandboxBackAndIsRetried() {
    node.calls.failOnce("volumes.ensureMounted");

    node.create(WEB.withVolumes("data"));
    assertThat(node.calls.to("runtime.runPodSandbox")).isEmpty();
    node.pass(10);

    assertThat(node.events(Reason.FAILED_MOUNT, Reason.STARTED))
        .containsExactly("0s FailedMount", "10s Started app");
  }

  @Test
  void aSandboxThatFailsIsTriedEveryTenSecondsAndTheDeadOnesGo() {
    node.calls.fail("plugin.setUpPod");
    node.create(WEB);
    node.pass(15);
    node.calls.restore("plugin.setUpPod");
    node.pass(5);

    assertThat(node.events(Reason.FAILED_CREATE_POD_SANDBOX, Reason.STARTED))
        .containsExactly(
            "0s FailedCreatePodSandBox", "10s FailedCreatePodSandBox", "20s Started app");
    assertThat(node.engine.listSandboxes(Optional.empty()))
        .extracting(SandboxInfo::attempt)
        .containsExactly(2);
  }

  @Test
  void anAddressThatIsSeenAsItsSandboxIsReplacedOutlivesThePod() {
    node.calls.fail("runtime.createContainer");
    node.calls.failOnce("plugin.podIp");
    node.calls.beforeNext(
        "runtime.stopPodSandbox",
        () -> {
          node.interpose(new Relist());
          node.calls.fail("runtime.runPodSandbox");
        });

    Pod pod = node.createKept(WEB);
    node.pass(10);
    node.delete(pod, 30);

    assertThat(node.events(Reason.SANDBOX_CHANGED)).isNotEmpty();
    assertThat(node.status(pod).phase().isTerminal()).isTrue();
    assertThat(node.status(pod).podIp()).contains("10.88.0.2");
  }

  @Test
  void aSandboxThatFailsAfterTheDeletionIsNotReported() {
    node.calls.beforeNext(
        "plugin.setUpPod",
        () -> {
          Pod pod = node.api.listPods().get(0);
          node.api.deletePod(pod.name(), pod.uid(), ofSeconds(30));
          node.interpose(new SyncLoop());
          throw new PortException("cancelled");
        });

    node.act(() -> node.api.createPod(PodManifest.of("web", WEB)));

    assertThat(node.events(Reason.values())).isEmpty();
    node.assertEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "images.isPresent, ImageInspectError",
    "runtime.createContainer, CreateContainerError",
    "runtime.startContainer, RunContainerError"
  })
  void aContainerThatCannotStartHoldsUpNoOtherAndIsRetried(String call, String reason) {
    node.calls.failIf(call, arguments -> arguments.toString().contains("app"));

    Pod pod = node.create(PodSpec.of(APP, Container.of("other", "other:1")));
    assertThat(node.app(pod).state()).isEqualTo(new Waiting(reason));
    assertThat(node.running(pod)).containsExactly("other");
    assertThat(node.messages(Reason.FAILED)).containsOnly(call + " failed");

    node.calls.restore(call);
    node.pass(10);
    assertThat(node.events(Reason.STARTED)).containsExactly("0s Started other", "10s Started app");
    assertThat(node.parts().backOffs().startErrors(pod.uid())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "IF_NOT_PRESENT, ON_THE_NODE, 0",
    "NEVER, ON_THE_NODE, 0",
    "ALWAYS, ON_THE_NODE, 1",
    "IF_NOT_PRESENT, IN_THE_REGISTRY, 1"
  })
  void thePullPolicyDecidesOnAPull(PullPolicy policy, ImageHost.Whereabouts image, int pulls) {
    node.images.place(APP.image(), image);

    Pod pod = node.create(PodSpec.of(APP.withPullPolicy(policy)));

    assertThat(node.calls.to("images.ensurePulled")).hasSize(pulls);
    assertThat(node.running(pod)).containsExactly("app");
  }

  @Test
  void aPullThatIsUnderWayHoldsUpLaterContainersButNotADeletion() {
    node.calls.intercept("images.ensurePulled", (arguments, real) -> false);

    Pod pod =
        node.create(
            PodSpec.of(APP.withPullPolicy(PullPolicy.ALWAYS), Container.of("other", "other:1")));
    assertThat(node.running(pod)).isEmpty();
    node.delete(pod, 30);

    node.assertEmpty();
  }

  @Test
  void anImageThatIsNeverPulledIsLookedForAgain() {
    node.images.place(APP.image(), ImageHost.Whereabouts.IN_THE_REGISTRY);

    Pod pod = node.create(PodSpec.of(APP.withPullPolicy(PullPolicy.NEVER)));
    assertThat(node.app(pod).state()).isEqualTo(new Waiting("ErrImageNeverPull"));
    node.images.place(APP.image(), ImageHost.Whereabouts.ON_THE_NODE);
    node.pass(10);

    assertThat(node.events(Reason.ERR_IMAGE_NEVER_PULL, Reason.FAILED, Reason.STARTED))
        .startsWith("0s ErrImageNeverPull app", "0s Failed app")
        .endsWith("10s Started app");
  }

  @Test
  void aFailedPullShowsItsErrorAndThenBacksOff() {
    node.images.place(APP.image(), ImageHost.Whereabouts.NOWHERE);

    Pod pod = node.create(WEB);
    assertThat(node.app(pod).state()).isEqualTo(new Waiting("ErrImagePull"));
    node.pass(29);
    assertThat(node.app(pod).state()).isEqualTo(new Waiting("ImagePullBackOff"));
    node.images.place(APP.image(), ImageHost.Whereabouts.IN_THE_REGISTRY);
    node.pass(1);

    assertThat(node.events(Reason.FAILED, Reason.BACK_OFF, Reason.STARTED))
        .containsExactly(
            "0s Failed app",
            "0s BackOff app",
            "10s Failed app",
            "10s BackOff app",
            "30s Started app");
  }

  @Test
  void aPodThatIsAtRestCausesNoWriteAndNoInspection() {
    node.create(WEB);
    node.calls.forget();

    node.pass(61);

    assertThat(node.calls.names())
        .containsOnly(
            "runtime.listPodSandboxes",
            "runtime.listContainers",
            "manifests.listPods",
            "api.listPods",
            "api.getPod",
            "volumes.podsWithMounts");
  }

  @Test
  void aWorkerThatIsWokenEarlyStillWaitsForItsNextSandbox() {
    node.calls.fail("runtime.runPodSandbox");
    Pod pod = node.create(WEB);

    node.act(() -> node.parts().wakeWorker(pod.uid()));

    assertThat(node.calls.to("runtime.runPodSandbox")).hasSize(1);
  }
}
