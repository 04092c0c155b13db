package dev.podrace.model.controlplane.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SchedulerCacheTest {
  private static final Node NODE = Node.of("n");
  private static final PodInfo POD = PodInfo.of(new PodUid("p"), PodName.of("p"));

  @ParameterizedTest
  @EnumSource(Concurrency.class)
  void anEntryLastsWhileItHasANodeOrAPod(Concurrency concurrency) {
    SchedulerCache cache = SchedulerCache.create(concurrency, Map.of());
    cache.putPod("n", POD);
    cache.putNode(NODE);
    cache.removeNode("n");

    assertThat(cache.snapshot().get("n").node()).isEmpty();
    assertThat(cache.snapshot().get("n").pods()).containsOnlyKeys(POD.uid());

    cache.removePod("n", POD.uid());
    assertThat(cache.snapshot()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Concurrency.class)
  void whatTheWatchShowedOutranksAssumptions(Concurrency concurrency) {
    SchedulerCache cache = SchedulerCache.create(concurrency, Map.of());
    cache.putPod("n", POD.on("n"));
    Map<String, NodeInfo> confirmed = cache.snapshot();

    cache.assumePod("n", POD);
    cache.finishBinding("n", POD.uid());
    cache.forgetPod("n", POD.uid());

    assertThat(cache.snapshot()).isEqualTo(confirmed);
  }

  @ParameterizedTest
  @EnumSource(Concurrency.class)
  void aForgottenPodLeavesNothing(Concurrency concurrency) {
    SchedulerCache cache = SchedulerCache.create(concurrency, Map.of());
    cache.assumePod("n", POD);
    cache.forgetPod("n", POD.uid());
    cache.finishBinding("n", POD.uid());

    assertThat(cache.snapshot()).isEmpty();
  }

  /** True adds and false removes. Each stream keeps its own order. */
  @Property(seed = "3", tries = 200)
  void theInterleavingOfTheTwoWatchesDoesNotMatter(
      @ForAll List<Boolean> nodeEvents, @ForAll List<Boolean> podEvents, @ForAll Random random) {
    assertThat(after(nodeEvents, podEvents, random::nextBoolean, Concurrency.LOCKING))
        .isEqualTo(after(nodeEvents, podEvents, () -> true, Concurrency.LOCK_FREE));
  }

  private static Map<String, NodeInfo> after(
      List<Boolean> nodeEvents,
      List<Boolean> podEvents,
      Supplier<Boolean> nodeFirst,
      Concurrency concurrency) {
    SchedulerCache cache = SchedulerCache.create(concurrency, Map.of());
    Deque<Boolean> nodes = new ArrayDeque<>(nodeEvents);
    Deque<Boolean> pods = new ArrayDeque<>(podEvents);
    while (!nodes.isEmpty() || !pods.isEmpty()) {
      if (pods.isEmpty() || (!nodes.isEmpty() && nodeFirst.get())) {
        if (nodes.remove()) {
          cache.putNode(NODE);
        } else {
          cache.removeNode("n");
        }
      } else if (pods.remove()) {
        cache.putPod("n", POD);
      } else {
        cache.removePod("n", POD.uid());
      }
    }
    return cache.snapshot();
  }
}
