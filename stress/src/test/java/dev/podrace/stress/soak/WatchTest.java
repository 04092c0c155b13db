package dev.podrace.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.driver.ThreadedDriver;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each of the soak's rules can be broken. */
final class WatchTest {
  private static final Container APP = Container.of("app", "image");
  private static final PodSpec SPEC =
      PodSpec.of(APP).withRestartPolicy(RestartPolicy.NEVER).withVolumes("data");

  @Test
  void everyGuardCatchesSomeBadCall() {
    try (Machine machine = new Machine(Concurrency.LOCK_FREE)) {
      PortRules rules = new PortRules(machine, name -> SPEC);
      Watch watch = new Watch(rules);
      Pod pod = machine.api.createPod(PodManifest.of("other", SPEC));
      SandboxId sandbox = machine.engine.createSandbox(pod, 0);
      machine.engine.startSandbox(sandbox);
      machine.engine.startContainer(machine.engine.createContainer(sandbox, APP, 0));
      PodStatus unready = statusOfAnotherPod();
      machine.api.patchStatus(pod.name(), pod.uid(), unready.withPhase(PodPhase.SUCCEEDED, ""));
      PodStatus torn = unready.withPhase(PodPhase.FAILED, "").withConditions(readyConditions());

      watch.judge("patchStatus", List.of(pod.name(), pod.uid(), torn));
      watch.judge("deletePod", List.of(pod.name(), pod.uid(), Duration.ZERO));
      watch.judge("startContainer", List.of(machine.engine.createContainer(sandbox, APP, 0)));
      machine.plugin.setUpPod(sandbox, "namespace");
      watch.judge("removeSandbox", List.of(sandbox));
      watch.close();

      assertThat(watch.violations())
          .map(violation -> violation.replaceFirst(" is broken by .*", ""))
          .containsExactlyInAnyOrderElementsOf(
              rules.guards().stream().map(guard -> guard.rule().id()).toList());
    }
  }

  @Test
  void aPassThatThrowsIsNoted() {
    try (Machine machine = new Machine(Concurrency.LOCK_FREE);
        ThreadedDriver<String> driver =
            new ThreadedDriver<>(Concurrency.LOCK_FREE, "test", 1, Map.of())) {
      Watch watch = new Watch(new PortRules(machine, name -> SPEC));
      driver.start("no parts");

      driver
          .wakeups()
          .wake(
              parts -> {
                throw new IllegalStateException("thrown on purpose");
              });

      await().atMost(Soak.PATIENCE).until(() -> !watch.violations().isEmpty());
      watch.close();
      assertThat(watch.violations().get(0)).contains("no-crash", "thrown on purpose");
    }
  }

  private static PodStatus statusOfAnotherPod() {
    return statusIn(Web.RUNNING);
  }

  private static List<PodCondition> readyConditions() {
    return statusIn(Web.RUNNING.after(node -> node.run(Web.READINESS_PROBE))).conditions();
  }

  private static PodStatus statusIn(NodeState state) {
    TestNode node = new TestNode(state.restoredAs(Concurrency.LOCK_FREE));
    return node.statuses.get(Web.UID).orElseThrow().pod().status();
  }
}
