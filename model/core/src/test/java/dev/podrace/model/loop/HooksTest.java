package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.APP;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.memory.HookRun;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerState.Waiting;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.HookResult;
import dev.podrace.model.port.PortException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class HooksTest {
  private static final PodSpec POST_START =
      PodSpec.of(APP.withHook(HookType.POST_START), Container.of("other", "other:1"));
  private static final PodSpec PRE_STOP = PodSpec.of(APP.withHook(HookType.PRE_STOP));

  @RegisterExtension final TestNode node = new TestNode();

  @Test
  void theEndOfAPostStartHookLetsTheSyncGoOn() {
    Pod pod = node.create(POST_START);

    assertThat(node.calls.names())
        .containsSubsequence(
            "runtime.startContainer", "runtime.runHook", "runtime.createContainer");
    assertThat(node.running(pod)).containsExactly("app", "other");
    assertThat(node.status(pod).isReady()).isTrue();
  }

  @Test
  void aPostStartHookHoldsUpTheStatusAndLaterContainersButNotADeletion() {
    node.calls.intercept("runtime.runHook", (arguments, real) -> Optional.empty());

    Pod pod = node.create(POST_START);
    assertThat(node.running(pod)).containsExactly("app");
    assertThat(node.app(pod).state()).isEqualTo(new Waiting("ContainerCreating"));
    node.delete(pod, 30);

    node.assertEmpty();
  }

  @Test
  void aPostStartHookDoesNotHoldUpTheReplacementOfADeadSandbox() {
    node.calls.intercept("runtime.runHook", (arguments, real) -> Optional.empty());

    Pod pod = node.create(POST_START);
    node.act(() -> node.engine.killSandbox(pod.uid()));
    node.pass(5);

    assertThat(node.calls.to("plugin.tearDownPod")).hasSize(1);
    assertThat(node.calls.to("runtime.runPodSandbox")).hasSize(2);
    assertThat(node.events(Reason.FAILED_POST_START_HOOK)).isEmpty();
  }

  @Test
  void aFailedPostStartHookKillsItsContainer() {
    node.calls.intercept("runtime.runHook", (arguments, real) -> Optional.of(HookResult.NOT_RUN));

    Pod pod = node.create(POST_START.withRestartPolicy(RestartPolicy.NEVER));

    assertThat(node.events(Reason.STARTED, Reason.FAILED_POST_START_HOOK, Reason.KILLING))
        .containsExactly(
            "0s Started app", "0s FailedPostStartHook app", "0s Killing app", "0s Started other");
    assertThat(node.app(pod).isTerminated()).isTrue();
  }

  @Test
  void aCallThatFailsIsNoFailedHook() {
    node.calls.failOnce("runtime.runHook");

    Pod pod = node.create(POST_START);
    node.pass(10);

    assertThat(node.events(Reason.FAILED_POST_START_HOOK, Reason.KILLING)).isEmpty();
    assertThat(node.status(pod).isReady()).isTrue();
  }

  @Test
  void aRestartedKubeletWaitsForAPostStartHookAndActsOnItsFailure() {
    node.calls.intercept("runtime.runHook", (arguments, real) -> Optional.empty());
    Pod pod = node.create(POST_START.withRestartPolicy(RestartPolicy.NEVER));

    node.restart(() -> {});
    assertThat(node.app(pod).state()).isEqualTo(new Waiting("ContainerCreating"));
    node.restart(
        () ->
            node.calls.intercept(
                "runtime.runHook", (arguments, real) -> Optional.of(HookResult.NOT_RUN)));

    assertThat(node.events(Reason.FAILED_POST_START_HOOK, Reason.KILLING))
        .containsExactly("0s FailedPostStartHook app", "0s Killing app");
    assertThat(node.running(pod)).containsExactly("other");
  }

  @Test
  void aRestartedKubeletLeavesAHookAloneThatTheStatusShowsToBeDone() {
    Pod pod = node.create(POST_START);

    node.restart(node.calls::forget);

    assertThat(node.calls.to("runtime.runHook")).isEmpty();
    assertThat(node.status(pod).isReady()).isTrue();
  }

  @Test
  void aStartThatSeemsToFailStillGetsItsHook() {
    node.calls.intercept(
        "runtime.startContainer",
        (arguments, real) -> {
          var unused = real.get();
          throw new PortException("deadline exceeded");
        });
    node.calls.intercept("runtime.runHook", (arguments, real) -> Optional.empty());

    Pod pod = node.create(POST_START);

    assertThat(node.running(pod)).contains("app");
    assertThat(node.app(pod).ready()).isFalse();
  }

  @Test
  void aPreStopHookThatCannotBeRunHoldsTheSignalBackOnlyWhileGraceRemains() {
    Pod pod = node.create(PRE_STOP);
    node.calls.fail("runtime.runHook");

    node.delete(pod, 30);
    node.pass(30);

    assertThat(node.events(Reason.KILLING)).containsExactly("30s Killing app");
    node.assertEmpty();
  }

  @Test
  void aPreStopHookComesBeforeTheSignal() {
    Pod pod = node.create(PRE_STOP);

    node.delete(pod, 30);

    assertThat(node.calls.names())
        .containsSubsequence("runtime.runHook", "runtime.beginStopContainer");
    assertThat(node.events(Reason.FAILED_PRE_STOP_HOOK)).isEmpty();
    node.assertEmpty();
  }

  @Test
  void aPreStopHooksTimeComesOffTheGrace() {
    Pod pod = node.create(PRE_STOP);
    node.calls.intercept(
        "runtime.runHook", (arguments, real) -> Optional.of(new HookResult(true, ofSeconds(12))));

    node.delete(pod, 30);

    assertThat(node.calls.to("runtime.beginStopContainer"))
        .extracting(arguments -> arguments.get(1))
        .containsExactly(ofSeconds(18));
  }

  @Test
  void aPreStopHookThatHangsUsesUpTheGraceAndFails() {
    Pod pod = node.create(PRE_STOP);
    node.calls.intercept(
        "runtime.runHook",
        (arguments, real) -> {
          Object reply = real.get();
          node.engine.endHook(pod.uid(), "app", HookRun.Fate.HANGS);
          return reply;
        });

    node.delete(pod, 30);
    node.pass(30);

    assertThat(node.events(Reason.KILLING, Reason.FAILED_PRE_STOP_HOOK))
        .containsExactly("30s Killing app", "30s FailedPreStopHook app");
    node.assertEmpty();
  }
}
