package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StatusWriteTest {
  @RegisterExtension final TestNode node = new TestNode();

  @ParameterizedTest
  @ValueSource(strings = {"api.getPod", "api.patchStatus"})
  void aFailedWriteIsRetriedWithTheLatestStatus(String call) {
    node.calls.fail(call);
    Pod pod = node.create(WEB);
    node.calls.restore(call);

    node.pass(9);
    assertThat(node.status(pod)).isEqualTo(PodStatus.UNREPORTED);
    node.pass(1);

    assertThat(node.status(pod).isReady()).isTrue();
  }

  @Test
  void aFailedFinalDeletionIsRetried() {
    Pod pod = node.create(WEB);
    node.calls.fail("api.deletePod");

    node.delete(pod, 30);
    assertThat(node.status(pod).phase()).isEqualTo(PodPhase.SUCCEEDED);
    node.calls.restore("api.deletePod");
    node.pass(10);

    node.assertEmpty();
  }

  @Test
  void aNamesakeGetsNeitherTheOldPodsStatusNorItsDeletion() {
    node.script("app", "ignore SIGTERM");
    Pod old = node.create(WEB);
    node.delete(old, 0);

    Pod namesake = node.create(WEB);
    node.pass(2);

    assertThat(node.running(old)).isEmpty();
    assertThat(node.app(namesake).id().orElseThrow().pod()).isEqualTo(namesake.uid());
    assertThat(node.status(namesake).isReady()).isTrue();
  }

  @Test
  void eachResyncRepairsAStatusThatSomeoneElseOverwrote() {
    Pod pod = node.create(WEB);
    PodStatus reported = node.status(pod);

    for (int round = 0; round < 2; round++) {
      node.api.patchStatus(pod.name(), pod.uid(), PodStatus.UNREPORTED);
      node.pass(60);
      assertThat(node.status(pod)).isEqualTo(reported);
    }
  }

  @Test
  void readyFollowsAGateAtOnce() {
    Pod pod = node.create(WEB.withReadinessGates("example/gate"));
    assertThat(node.status(pod).isReady()).isFalse();

    for (boolean open : List.of(true, false)) {
      node.act(
          () ->
              node.api.patchCondition(
                  pod.name(), pod.uid(), new PodCondition("example/gate", open, "")));
      assertThat(node.status(pod).isReady()).isEqualTo(open);
    }
  }
}
