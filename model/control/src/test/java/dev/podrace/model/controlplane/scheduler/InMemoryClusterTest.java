package dev.podrace.model.controlplane.scheduler;

import static dev.podrace.model.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.api.WatchEvent;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException.Kind;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class InMemoryClusterTest {
  private static final PodInfo POD = PodInfo.of(new PodUid("p"), PodName.of("p"));
  private static final Node NODE = Node.of("n");

  private final InMemoryCluster cluster =
      new InMemoryCluster(InMemoryCluster.Contents.of(List.of(NODE), List.of(POD)));

  @Test
  void aWatchListsAndThenDeliversEachRealChangeInOrder() {
    AtomicInteger calls = new AtomicInteger();
    cluster.onPodEvent(calls::incrementAndGet);
    assertThat(cluster.nextPodEvent()).contains(new WatchEvent.Listed<>(List.of(POD)));

    cluster.labelPod(POD.uid(), "app", "db");
    cluster.labelPod(POD.uid(), "app", "db");
    cluster.deletePod(POD.uid());

    assertThat(cluster.nextPodEvent())
        .contains(new WatchEvent.Changed<>(POD.withLabel("app", "db")));
    assertThat(cluster.nextPodEvent())
        .contains(new WatchEvent.Deleted<>(POD.withLabel("app", "db")));
    assertThat(cluster.nextPodEvent()).isEmpty();
    assertThat(calls).hasValue(2);
  }

  @Test
  void aWatchThatWasClosedListsAgain() {
    cluster.nextNodeEvent();
    cluster.putNode(NODE.cordoned());

    cluster.closeWatches();

    assertThat(cluster.nextNodeEvent()).contains(new WatchEvent.Listed<>(List.of(NODE.cordoned())));
  }

  @Test
  void aPodIsCreatedOnceAndBoundOnce() {
    cluster.bind(POD.uid(), "n");
    cluster.markUnschedulable(POD.uid(), "too late");

    assertFails(Kind.CONFLICT, () -> cluster.createPod(POD));
    assertFails(Kind.CONFLICT, () -> cluster.bind(POD.uid(), "n"));
    assertFails(Kind.NOT_FOUND, () -> cluster.bind(new PodUid("other"), "n"));
    assertThat(cluster.snapshot().unschedulable()).isEmpty();
  }
}
