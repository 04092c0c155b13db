package dev.podrace.model.controlplane.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Calls;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerTest {
  private final InMemoryCluster cluster =
      new InMemoryCluster(
          InMemoryCluster.Contents.of(List.of(Node.of("n1")), List.of(replica("a"), replica("b"))));
  private final TurnTaking<Scheduler> driver = new TurnTaking<>(Scheduler.WIRING);

  @Test
  void anUnschedulablePodGetsTheNextNodeThatArrives() {
    Scheduler scheduler = start(cluster);
    assertThat(nodeOf("a")).contains("n1");
    assertThat(cluster.snapshot().unschedulable())
        .containsExactly(Map.entry(new PodUid("b"), "0/1 nodes are available"));

    cluster.putNode(Node.of("n2"));
    driver.settle(scheduler);

    assertThat(nodeOf("b")).contains("n2");
    assertThat(cluster.snapshot().unschedulable()).isEmpty();
    assertThat(scheduler.queue().snapshot()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedBindingKeepsItsPlace(boolean takesEffect) {
    driver.tick(start(Flaky.once(ClusterApi.class, cluster, "bind", takesEffect)));

    assertThat(nodeOf("a")).contains("n1");
    assertThat(nodeOf("b")).isEmpty();
  }

  @Test
  void aPodThatSomeoneElseBoundGivesItsPlaceUp() {
    Scheduler scheduler = start(Flaky.once(ClusterApi.class, cluster, "bind", false));
    cluster.bind(new PodUid("a"), "elsewhere");
    driver.tick(scheduler);

    assertThat(nodeOf("b")).contains("n1");
    assertThat(scheduler.cache().snapshot().get("n1").pods()).containsOnlyKeys(new PodUid("b"));
  }

  @Test
  void aDeletedPodMakesRoom() {
    Scheduler scheduler = start(cluster);

    cluster.deletePod(new PodUid("a"));
    driver.settle(scheduler);

    assertThat(nodeOf("b")).contains("n1");
  }

  @Test
  void aDeletedPodLeavesTheQueueAndADeletedNodeTakesNoPod() {
    Scheduler scheduler = start(cluster);

    cluster.deleteNode("n1");
    cluster.deletePod(new PodUid("a"));
    cluster.deletePod(new PodUid("b"));
    cluster.createPod(replica("c"));
    driver.settle(scheduler);

    assertThat(scheduler.queue().snapshot()).containsOnlyKeys(new PodUid("c"));
    assertThat(scheduler.cache().snapshot()).isEmpty();
  }

  @Test
  void aPodThatIsDeletedBeforeItsBindingGivesItsPlaceUp() {
    Scheduler scheduler = start(Flaky.once(ClusterApi.class, cluster, "bind", false));
    cluster.deletePod(new PodUid("a"));
    driver.settle(scheduler);

    driver.tick(scheduler);

    assertThat(nodeOf("b")).contains("n1");
  }

  @Test
  void aPodThatWasBoundBeforeTheStartIsCounted() {
    cluster.bind(new PodUid("b"), "n1");

    start(cluster);

    assertThat(cluster.snapshot().unschedulable()).containsOnlyKeys(new PodUid("a"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPodIsBoundUntilTheWatchShowsItEvenIfTheReplyWasLost(boolean lost) {
    Calls calls = new Calls();
    ClusterApi api = calls.watch("api", ClusterApi.class, cluster);
    calls.intercept("api.onPodEvent", (arguments, real) -> null);

    Scheduler scheduler = start(lost ? Flaky.once(ClusterApi.class, api, "bind", true) : api);
    driver.tick(scheduler);

    assertThat(scheduler.cache().snapshot().get("n1").pods().values())
        .containsExactly(new NodeInfo.Resident(replica("a"), NodeInfo.Standing.BOUND));
    assertThat(calls.to("api.bind")).hasSize(lost ? 2 : 1);
  }

  @Test
  void anUnschedulablePodIsTriedAgainThoughNothingHasChanged() {
    Calls calls = new Calls();
    Scheduler scheduler = start(calls.watch("api", ClusterApi.class, cluster));
    calls.forget();

    driver.tick(scheduler);

    assertThat(calls.names()).containsExactly("api.markUnschedulable");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nextNodeEvent", "nextPodEvent"})
  void aFailedWatchIsRetried(String method) {
    driver.tick(start(Flaky.once(ClusterApi.class, cluster, method, false)));

    assertThat(nodeOf("a")).contains("n1");
  }

  @Test
  void theFirstListingsBoundPodsAreInTheCacheBeforeAnyPodIsQueued() {
    cluster.bind(new PodUid("b"), "n1");
    Calls calls = new Calls();
    Scheduler scheduler =
        Scheduler.of(
            cluster,
            calls.watch(
                "cache",
                SchedulerCache.class,
                SchedulerCache.create(Concurrency.LOCKING, Map.of())),
            calls.watch(
                "queue",
                SchedulingQueue.class,
                SchedulingQueue.create(Concurrency.LOCKING, Map.of())),
            driver);

    driver.settle(scheduler);

    assertThat(calls.names()).containsSubsequence("cache.putPod", "queue.put");
  }

  @Test
  void aPodThatIsOnItsNodeIsNotBoundAgain() {
    Calls calls = new Calls();
    Scheduler scheduler = start(calls.watch("api", ClusterApi.class, cluster));

    cluster.putNode(Node.of("n2"));
    driver.settle(scheduler);

    assertThat(calls.to("api.bind"))
        .containsExactly(List.of(new PodUid("a"), "n1"), List.of(new PodUid("b"), "n2"));
  }

  private Scheduler start(ClusterApi api) {
    Scheduler scheduler =
        Scheduler.of(
            api,
            SchedulerCache.create(Concurrency.LOCKING, Map.of()),
            SchedulingQueue.create(Concurrency.LOCKING, Map.of()),
            driver);
    Scheduler.listen(api, driver);
    driver.settle(scheduler);
    return scheduler;
  }

  private Optional<String> nodeOf(String pod) {
    return cluster.getPod(new PodUid(pod)).orElseThrow().node();
  }

  private static PodInfo replica(String name) {
    return PodInfo.of(new PodUid(name), PodName.of(name))
        .withLabel("app", "db")
        .avoiding(new AntiAffinityTerm(LabelSelector.of("app", "db"), List.of(), Node.HOSTNAME));
  }
}
