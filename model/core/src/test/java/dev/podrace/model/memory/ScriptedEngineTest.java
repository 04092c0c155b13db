package dev.podrace.model.memory;

import static dev.podrace.model.TestNode.INIT;
import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.ContainerState.Terminated;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ScriptedEngineTest {
  @RegisterExtension final TestNode node = new TestNode();

  @Test
  void anInitContainerCompletesAtTheEndOfItsScript() {
    node.script("init", "run 2s; run 3s");

    node.create(WEB.withInitContainers(INIT));
    node.pass(5);

    assertThat(node.events(Reason.STARTED)).containsExactly("0s Started init", "5s Started app");
  }

  @ParameterizedTest
  @CsvSource({
    "run 1h; exit 3, 0",
    "ignore SIGTERM; run 1h; exit 3, 137",
    "ignore SIGTERM; run 2s; exit 3, 3"
  })
  void aStopSignalCutsARunShortUnlessItIsIgnored(String script, int exitCode) {
    node.script("app", script);
    Pod pod = node.createKept(WEB);

    node.delete(pod, 5);
    node.pass(5);

    assertThat(((Terminated) node.app(pod).state()).exitCode()).isEqualTo(exitCode);
  }

  @Test
  void aScriptEndsWithItsInstance() {
    node.script("app", "run 5s; exit 3 | run 1h");
    Pod pod = node.create(WEB);

    node.exit(pod, "app", 1);
    node.pass(5);

    assertThat(node.app(pod))
        .extracting(ContainerStatus::isRunning, ContainerStatus::restartCount)
        .containsExactly(true, 1);
  }

  @Test
  void oneContainersScriptDoesNotHoldAnother() {
    node.script("proxy", "run 1h");

    Pod pod = node.create(WEB.withInitContainers(SIDECAR, INIT));

    assertThat(node.running(pod)).containsExactly("proxy", "app");
  }
}
