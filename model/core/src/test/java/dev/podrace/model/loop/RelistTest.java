package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RelistTest {
  @RegisterExtension final TestNode node = new TestNode();

  @ParameterizedTest
  @ValueSource(strings = {"runtime.listPodSandboxes", "runtime.listContainers"})
  void noPodIsTouchedUntilTheRuntimeHasBeenListed(String call) {
    node.calls.fail(call);

    node.create(WEB);
    assertThat(node.kubelet().health().isRuntimeUp()).isFalse();
    assertThat(node.parts().workers().uids()).isEmpty();
    node.calls.restore(call);
    node.pass(1);

    assertThat(node.events(Reason.STARTED)).containsExactly("1s Started app");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtime.listPodSandboxes",
        "runtime.podSandboxStatus",
        "runtime.listContainers",
        "runtime.containerStatus"
      })
  void aFailedInspectionIsReportedAndRepeated(String call) {
    Pod pod = node.create(WEB);
    node.calls.failIf(call, arguments -> !arguments.isEmpty());

    node.exit(pod, "app", 1);
    node.pass(60);
    assertThat(node.messages(Reason.FAILED_SYNC))
        .as("at the resync")
        .containsExactly(call + " failed");
    node.calls.restore(call);
    node.pass(1);

    assertThat(node.events(Reason.STARTED)).containsExactly("0s Started app", "61s Started app");
  }

  @Test
  void anAddressThatArrivesLateIsNoticedThoughNoListingChanges() {
    node.calls.fail("plugin.podIp");
    Pod pod = node.create(WEB);
    assertThat(node.status(pod).podIp()).isEmpty();

    node.calls.restore("plugin.podIp");
    node.pass(1);

    assertThat(node.status(pod).podIp()).contains("10.88.0.2");
    assertThat(node.events(Reason.KILLING)).isEmpty();
  }

  @Test
  void aContainerThatVanishesDuringAnInspectionIsPassedOver() {
    Pod pod = node.create(WEB);
    ContainerId first = node.app(pod).id().orElseThrow();
    node.calls.beforeNext("runtime.containerStatus", () -> node.engine.removeContainer(first));

    node.exit(pod, "app", 1);

    assertThat(node.events(Reason.FAILED_SYNC)).isEmpty();
    assertThat(node.app(pod))
        .extracting(ContainerStatus::isRunning, ContainerStatus::restartCount)
        .containsExactly(true, 1);
  }

  @Test
  void aPollReadsTheRuntimeWithoutWaitingForThePeriod() {
    Pod pod = node.create(WEB);
    node.engine.killSandbox(pod.uid());

    node.act(node.kubelet()::poll);

    assertThat(node.events(Reason.SANDBOX_CHANGED)).containsExactly("0s SandboxChanged");
  }

  @Test
  void aRuntimeThatStaysSilentIsDownButTheKubeletIsLive() {
    node.pass(1);
    node.calls.fail("runtime.listPodSandboxes");

    node.pass(358);
    assertThat(node.kubelet().health().isRuntimeUp()).isTrue();
    node.pass(1);
    assertThat(node.kubelet().health().isRuntimeUp()).isFalse();
    node.pass(300);

    assertThat(node.kubelet().health().isLive()).isTrue();
  }

  @Test
  void theWatchdogFindsASyncLoopThatDoesNotTurn() {
    node.interpose(new Timeouts.SyncLoopWatchdog());
    node.interpose(new Timeouts.SyncLoopWatchdog());

    assertThat(node.kubelet().health().isLive()).isFalse();
  }
}
