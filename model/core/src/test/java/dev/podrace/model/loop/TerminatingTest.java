package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.APP;
import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerState;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a pod's deletion to its last trace, and what can fail on the way. */
@Timeout(120)
class TerminatingTest {
  @RegisterExtension final TestNode node = new TestNode();

  @ParameterizedTest
  @EnumSource
  void aDeletedPodGoesAtOnceAndLeavesNothing(Concurrency concurrency) {
    node.settings.concurrency(concurrency);
    node.script("app", "exit 1 | fail readiness");
    Pod pod =
        node.create(
            PodSpec.of(
                    APP.withProbe(ProbeType.READINESS, new Probe(ofSeconds(1), ofSeconds(1), 1, 1)))
                .withInitContainers(SIDECAR)
                .withVolumes("data"));
    node.pass(5);

    node.delete(pod, 30);

    assertThat(node.events(Reason.KILLING)).containsExactly("5s Killing app", "5s Killing proxy");
    node.assertEmpty();
  }

  @Test
  void anAppStaysWaitingIfItsLastInitContainerEndsOnlyAtTheDeletion() {
    node.script("setup", "run 1h; exit 0");
    Pod pod = node.createKept(WEB.withInitContainers(Container.of("setup", APP.image())));
    node.pass(1);

    node.delete(pod, 30);

    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.FAILED);
    assertThat(node.status(pod).initContainerStatuses().get(0).hasSucceeded()).isTrue();
    assertThat(node.app(pod).state()).isEqualTo(new ContainerState.Waiting("PodInitializing"));
  }

  @Test
  void aContainerThatIgnoresTheSignalIsKilledWhenItsGraceEnds() {
    node.script("app", "ignore SIGTERM");
    Pod pod = node.createKept(WEB);

    node.delete(pod, 30);
    node.pass(29);
    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.RUNNING);
    node.pass(1);

    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.FAILED);
    assertThat(node.app(pod).state()).isEqualTo(new Terminated(137, "Error"));
  }

  @ParameterizedTest
  @CsvSource({"5, 5", "0, 2"})
  void aSecondDeletionShortensTheGrace(int grace, int seconds) {
    node.script("app", "ignore SIGTERM");
    Pod pod = node.create(WEB);
    node.delete(pod, 30);

    node.delete(pod, grace);
    node.pass(seconds - 1);
    assertThat(node.running(pod)).containsExactly("app");
    node.pass(1);

    assertThat(node.events(Reason.KILLING)).containsExactly("0s Killing app");
    node.assertEmpty();
  }

  @Test
  void sidecarsWaitForTheirTurnNoLongerThanTheGrace() {
    node.script("proxy", "ignore SIGTERM");
    node.script("app", "ignore SIGTERM");
    Pod pod =
        node.create(WEB.withInitContainers(Container.of("log", "log:1").asSidecar(), SIDECAR));

    node.delete(pod, 10);
    node.pass(12);

    assertThat(node.events(Reason.KILLING))
        .containsExactly("0s Killing app", "10s Killing log", "10s Killing proxy");
    node.assertEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"runtime.beginStopContainer", "runtime.stopPodSandbox"})
  void aFailedKillIsReportedAndRetried(String call) {
    Pod pod = node.create(WEB);
    node.calls.fail(call);

    node.delete(pod, 30);
    assertThat(node.messages(Reason.FAILED_KILL_POD)).containsOnly(call + " failed");
    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.RUNNING);
    node.calls.restore(call);
    node.pass(10);

    node.assertEmpty();
  }

  @Test
  void theExitsShowWhileTheSandboxHoldsOut() {
    Pod pod = node.create(WEB);
    node.calls.fail("runtime.stopPodSandbox");

    node.delete(pod, 30);
    node.pass(10);

    assertThat(node.app(pod).state()).isEqualTo(new Terminated(0, "Completed"));
  }

  @Test
  void aContainerThatAppearsDuringTheKillIsStoppedToo() {
    Pod pod = node.create(WEB);
    node.calls.intercept(
        "runtime.stopPodSandbox",
        (arguments, real) -> {
          node.calls.restore("runtime.stopPodSandbox");
          node.engine.startContainer(
              node.engine.createContainer((SandboxId) arguments.get(0), APP, 1));
          return null;
        });

    node.delete(pod, 30);

    assertThat(node.messages(Reason.FAILED_KILL_POD))
        .containsExactly("containers still run after the pod was killed");
    node.assertEmpty();
  }

  @Test
  void theTerminalPhaseDoesNotWaitForTheUnmountButTheObjectDoes() {
    Pod pod = node.create(WEB.withVolumes("data"));
    node.calls.fail("volumes.ensureUnmounted");

    node.delete(pod, 30);
    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.SUCCEEDED);
    node.calls.restore("volumes.ensureUnmounted");
    node.pass(10);

    node.assertEmpty();
  }

  @Test
  void aFailedRemovalFromTheRuntimeIsRetried() {
    Pod pod = node.create(WEB);
    node.calls.failOnce("runtime.removePodSandbox");

    node.delete(pod, 30);
    node.pass(9);
    assertThat(node.parts().workers().uids()).containsExactly(pod.uid());
    node.pass(1);

    node.assertEmpty();
  }

  @Test
  void aFinalizerKeepsTheObjectAndItsDeadContainers() {
    Pod pod = node.createKept(WEB);

    node.delete(pod, 30);
    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.SUCCEEDED);
    assertThat(node.engine.listContainers(Optional.empty())).hasSize(1);
    node.act(() -> node.api.removeFinalizer(pod.name(), pod.uid(), "example/keep"));

    node.assertEmpty();
  }

  @Test
  void theObjectStaysWhileAnUnmountIsUnderWay() {
    Pod pod = node.create(WEB.withVolumes("data"));
    node.calls.intercept("volumes.ensureUnmounted", (arguments, real) -> false);

    node.delete(pod, 30);

    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.SUCCEEDED);
  }

  @Test
  void aPhaseThatWasHeldBackIsPublishedOnceNothingRuns() {
    Pod pod = node.create(WEB.withRestartPolicy(RestartPolicy.NEVER).withVolumes("data"));
    node.calls.intercept("volumes.ensureUnmounted", (arguments, real) -> false);
    node.calls.fail("runtime.stopPodSandbox");
    node.exit(pod, "app", 0);
    node.engine.killSandbox(pod.uid());
    node.pass(1);
    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.RUNNING);

    node.calls.restore("runtime.stopPodSandbox");
    node.pass(10);

    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.SUCCEEDED);
  }

  @Test
  void noExitIsReportedWhileTheKillIsUnderWay() {
    node.script("proxy", "ignore SIGTERM");
    Pod pod = node.create(WEB.withInitContainers(SIDECAR));

    node.delete(pod, 30);

    assertThat(node.running(pod)).containsExactly("proxy");
    assertThat(node.app(pod).isRunning()).isTrue();
  }

  @Test
  void containersAreRemovedTooInCaseTheirSandboxIsGone() {
    Pod pod = node.create(WEB);
    ContainerId app = node.app(pod).id().orElseThrow();

    node.delete(pod, 30);

    assertThat(node.calls.to("runtime.removeContainer")).containsExactly(List.of(app));
  }
}
