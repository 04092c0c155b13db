package dev.podrace.model.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodWorkersTest {
  private static final PodManifest WEB =
      PodManifest.of("web", PodSpec.of(Container.of("app", "image")));
  private static final Pod POD = Pod.of(new PodUid("web-1"), WEB, PodSource.API);

  private final PodWorkers workers = PodWorkers.create(Concurrency.LOCKING, Map.of());

  @Property(seed = "4", tries = 300)
  void theStateOnlyGoesForwardAndTheGraceNeverGrows(
      @ForAll List<@IntRange(max = 12) Integer> calls) {
    PodWorkers table =
        PodWorkers.create(Concurrency.LOCK_FREE, Map.of(POD.uid(), PodWorker.admitted(POD)));
    for (int call : calls) {
      PodWorker before = table.snapshot().get(POD.uid());
      switch (call) {
        case 0 -> table.removePod(POD.uid());
        case 1 -> table.startWork(POD.uid());
        case 2 -> table.expireGracePeriod(POD.uid());
        case 3 -> table.advance(POD.uid(), before.state());
        case 4 -> table.advance(POD.uid(), PodWorker.State.SYNC);
        case 5 -> table.updatePod(POD);
        default -> table.updatePod(POD.deletingWithin(Duration.ofSeconds(10L * (call - 6))));
      }
      PodWorker after = table.snapshot().get(POD.uid());
      assertThat(after.state()).isGreaterThanOrEqualTo(before.state());
      before
          .gracePeriod()
          .ifPresent(
              grace -> assertThat(after.gracePeriod().orElseThrow()).isLessThanOrEqualTo(grace));
      assertThat(after.gracePeriod().isPresent() || after.state() == PodWorker.State.SYNC).isTrue();
    }
  }

  @Test
  void terminationIsRequestedBeforeItBegins() {
    workers.add(PodWorker.admitted(POD));
    workers.updatePod(POD.deletingWithin(Duration.ofSeconds(30)));
    assertThat(workers.isPodTerminationRequested(POD.uid())).isTrue();
    assertThat(workers.shouldPodContainersBeTerminating(POD.uid())).isFalse();

    workers.startWork(POD.uid());
    assertThat(workers.shouldPodContainersBeTerminating(POD.uid())).isTrue();
    assertThat(workers.couldHaveRunningContainers(POD.uid())).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"API, 1", "FILE, 30"})
  void aPodThatLeavesConfigGetsTheGraceOfItsSource(PodSource source, int seconds) {
    workers.add(PodWorker.admitted(Pod.of(POD.uid(), WEB, source)));
    workers.removePod(POD.uid());
    assertThat(workers.startWork(POD.uid()).orElseThrow().gracePeriod())
        .contains(Duration.ofSeconds(seconds));
  }
}
