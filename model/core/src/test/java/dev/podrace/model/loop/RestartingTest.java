package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.INIT;
import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.ContainerState.Waiting;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.SandboxInfo;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Containers and sandboxes that die, and are replaced. */
@Timeout(120)
class RestartingTest {
  @RegisterExtension final TestNode node = new TestNode();

  @Test
  void theSecondCrashWaitsAndSaysWhy() {
    Pod pod = node.create(WEB);

    node.exit(pod, "app", 1);
    node.exit(pod, "app", 7);
    assertThat(node.app(pod).state()).isEqualTo(new Waiting("CrashLoopBackOff"));
    node.pass(10);

    assertThat(node.events(Reason.STARTED, Reason.BACK_OFF))
        .containsExactly("0s Started app", "0s Started app", "0s BackOff app", "10s Started app");
    assertThat(node.app(pod).restartCount()).isEqualTo(2);
    assertThat(node.app(pod).lastState()).contains(new Terminated(7, "Error"));
  }

  @ParameterizedTest
  @CsvSource({"599, false", "600, true"})
  void tenMinutesOfRunningForgiveEarlierCrashes(int seconds, boolean restartsAtOnce) {
    Pod pod = node.create(WEB);
    node.exit(pod, "app", 1);

    node.pass(seconds);
    node.exit(pod, "app", 1);

    assertThat(node.app(pod).isRunning()).isEqualTo(restartsAtOnce);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deadContainersArePrunedIfTheRuntimeAllows(boolean removalFails) {
    node.calls.failIf("runtime.removeContainer", any -> removalFails);
    node.script("app", "exit 1 | exit 1 | exit 1 | run 1h");

    Pod pod = node.create(WEB);
    node.pass(30);

    assertThat(node.app(pod).isRunning()).isTrue();
    assertThat(node.engine.listContainers(Optional.empty())).hasSize(removalFails ? 4 : 3);
  }

  @Test
  void aDeadSandboxIsReplacedOnceItsContainersHaveStopped() {
    node.script("app", "ignore SIGTERM");
    Pod pod = node.create(WEB.withInitContainers(INIT).withTerminationGracePeriod(ofSeconds(5)));

    node.engine.killSandbox(pod.uid());
    node.pass(6);

    assertThat(node.events(Reason.SANDBOX_CHANGED, Reason.KILLING, Reason.STARTED))
        .containsExactly(
            "0s Started init",
            "0s Started app",
            "1s SandboxChanged",
            "1s Killing app",
            "6s Started init",
            "6s Started app");
    assertThat(node.status(pod).podIp())
        .as("the old sandbox's address is free again")
        .contains("10.88.0.2");
  }

  @Test
  void noSandboxIsCreatedWhileTheOldOneCannotBeStopped() {
    Pod pod = node.create(WEB);
    node.calls.fail("runtime.stopPodSandbox");

    node.engine.killSandbox(pod.uid());
    node.pass(1);
    assertThat(node.events(Reason.FAILED_KILL_POD)).containsOnly("1s FailedKillPod");
    node.calls.restore("runtime.stopPodSandbox");
    node.pass(10);

    assertThat(node.events(Reason.STARTED)).containsExactly("0s Started app", "11s Started app");
  }

  @ParameterizedTest
  @CsvSource({"NEVER, 0, SUCCEEDED", "NEVER, 7, FAILED", "ON_FAILURE, 0, SUCCEEDED"})
  void aPodThatHasRunItsCourseReleasesAllButItsDeadContainers(
      RestartPolicy policy, int exitCode, PodPhase phase) {
    Pod pod =
        node.create(WEB.withRestartPolicy(policy).withInitContainers(SIDECAR).withVolumes("data"));

    node.exit(pod, "app", exitCode);

    assertThat(node.status(pod).phase()).isEqualTo(phase);
    assertThat(node.volumes.podsWithMounts()).isEmpty();
    assertThat(node.engine.listSandboxes(Optional.empty()))
        .extracting(SandboxInfo::ready)
        .containsExactly(false);
    assertThat(node.engine.listContainers(Optional.empty()))
        .extracting(ContainerInfo::state)
        .containsExactly(ContainerInfo.State.EXITED, ContainerInfo.State.EXITED);
  }

  @Test
  void theRestartCountGoesOnThoughSomeoneRemovesTheNewestInstance() {
    Pod pod = node.create(WEB);
    node.exit(pod, "app", 1);

    node.engine.removeContainer(node.app(pod).id().orElseThrow());
    node.pass(1);

    assertThat(node.app(pod))
        .extracting(ContainerStatus::isRunning, ContainerStatus::restartCount)
        .containsExactly(true, 2);
  }
}
