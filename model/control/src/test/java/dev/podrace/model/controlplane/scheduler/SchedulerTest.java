package dev.podrace.model.controlplane.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Calls;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.View;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.Flaky;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.TurnTaking;
import dev.podrace.model.controlplane.Views;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerTest {
  private final View<PodInfo> pods = Views.of(PodInfo.KIND, List.of(replica("a"), replica("b")));
  private final View<FailedScheduling> events = Views.of(FailedScheduling.KIND, List.of());
  private final Calls calls = new Calls();
  private View<Node> nodes = Views.of(Node.KIND, List.of(Node.of("n1")));
  private final TurnTaking<Scheduler> driver = new TurnTaking<>(Scheduler.AT_START);

  @Test
  void anUnschedulablePodGetsTheNextNodeThatArrives() {
    Scheduler scheduler = start(pods);
    assertThat(nodeOf("a")).contains("n1");
    assertThat(events.list())
        .containsExactly(new FailedScheduling(new PodUid("b"), "0/1 nodes are available"));

    nodes.put(Node.of("n2"));
    driver.settle(scheduler);

    assertThat(nodeOf("b")).contains("n2");
    assertThat(scheduler.queue().snapshot()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedBindingKeepsItsPlace(boolean takesEffect) {
    driver.tick(start(Flaky.once(pods, "Bind", takesEffect)));

    assertThat(nodeOf("a")).contains("n1");
    assertThat(nodeOf("b")).isEmpty();
  }

  @Test
  void aPodThatSomeoneElseBoundGivesItsPlaceUp() {
    Scheduler scheduler = start(Flaky.once(pods, "Bind", false));
    pods.patch(replica("a").target(), new PodInfo.Bind("elsewhere"));
    driver.tick(scheduler);

    assertThat(nodeOf("b")).contains("n1");
    assertThat(scheduler.cache().snapshot().get("n1").pods()).containsOnlyKeys(new PodUid("b"));
  }

  @Test
  void aDeletedPodMakesRoom() {
    Scheduler scheduler = start(pods);

    pods.delete(replica("a").target(), Deletion.NOW);
    driver.settle(scheduler);

    assertThat(nodeOf("b")).contains("n1");
  }

  @Test
  void aDeletedPodLeavesTheQueueAndADeletedNodeTakesNoPod() {
    Scheduler scheduler = start(pods);

    Views.delete(nodes, "n1");
    pods.delete(replica("a").target(), Deletion.NOW);
    pods.delete(replica("b").target(), Deletion.NOW);
    pods.create(replica("c"));
    driver.settle(scheduler);

    assertThat(scheduler.queue().snapshot()).containsOnlyKeys(new PodUid("c"));
    assertThat(scheduler.cache().snapshot()).isEmpty();
  }

  @Test
  void aPodThatIsDeletedBeforeItsBindingGivesItsPlaceUp() {
    Scheduler scheduler = start(Flaky.once(pods, "Bind", false));
    pods.delete(replica("a").target(), Deletion.NOW);
    driver.settle(scheduler);

    driver.tick(scheduler);

    assertThat(nodeOf("b")).contains("n1");
  }

  @Test
  void aPodThatWasBoundBeforeTheStartIsCounted() {
    pods.patch(replica("b").target(), new PodInfo.Bind("n1"));

    start(pods);

    assertThat(events.list()).extracting(FailedScheduling::pod).containsExactly(new PodUid("a"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPodIsBoundUntilTheWatchShowsItEvenIfTheReplyWasLost(boolean lost) {
    View<PodInfo> api = Views.watched(calls, "api", pods);
    calls.intercept("api.onEvent", (arguments, real) -> null);

    Scheduler scheduler = start(lost ? Flaky.once(api, "Bind", true) : api);
    driver.tick(scheduler);

    assertThat(scheduler.cache().snapshot().get("n1").pods().values())
        .containsExactly(new NodeInfo.Resident(replica("a"), NodeInfo.Standing.BOUND));
    assertThat(calls.to("api.patch")).hasSize(lost ? 2 : 1);
  }

  @Test
  void anUnschedulablePodIsTriedAgainThoughNothingHasChanged() {
    Scheduler scheduler = start(Views.watched(calls, "api", pods));
    calls.forget();

    driver.tick(scheduler);

    assertThat(calls.names()).containsExactly("events.put");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedWatchIsRetried(boolean ofNodes) {
    nodes = ofNodes ? Flaky.once(nodes, "nextEvent", false) : nodes;
    driver.tick(start(ofNodes ? pods : Flaky.once(pods, "nextEvent", false)));

    assertThat(nodeOf("a")).contains("n1");
  }

  @Test
  void theFirstListingsBoundPodsAreInTheCacheBeforeAnyPodIsQueued() {
    pods.patch(replica("b").target(), new PodInfo.Bind("n1"));
    Scheduler scheduler =
        new Scheduler(
            nodes,
            pods,
            events,
            calls.watch(
                "cache",
                SchedulerCache.class,
                SchedulerCache.create(Concurrency.LOCKING, Map.of())),
            calls.watch(
                "queue",
                SchedulingQueue.class,
                SchedulingQueue.create(Concurrency.LOCKING, Map.of())),
            NodeChoice::choose,
            driver);

    driver.settle(scheduler);

    assertThat(calls.names()).containsSubsequence("cache.putPod", "queue.put");
  }

  @Test
  void aPodThatIsOnItsNodeIsNotBoundAgain() {
    Scheduler scheduler = start(Views.watched(calls, "api", pods));

    nodes.put(Node.of("n2"));
    driver.settle(scheduler);

    assertThat(calls.to("api.patch"))
        .containsExactly(
            List.of(replica("a").target(), new PodInfo.Bind("n1")),
            List.of(replica("b").target(), new PodInfo.Bind("n2")));
  }

  @Test
  void aNamesakeIsNotTakenForThePodThatWasToBeBound() {
    Scheduler scheduler = start(Flaky.once(pods, "Bind", false));
    pods.delete(replica("a").target(), Deletion.NOW);
    pods.create(PodInfo.of(new PodUid("namesake"), PodName.of("a")).on("n1"));
    driver.tick(scheduler);
    assertThat(scheduler.cache().snapshot().get("n1").pods()).doesNotContainKey(new PodUid("a"));
  }

  private Scheduler start(View<PodInfo> api) {
    Scheduler scheduler =
        new Scheduler(
            nodes,
            api,
            Views.watched(calls, "events", events),
            SchedulerCache.create(Concurrency.LOCKING, Map.of()),
            SchedulingQueue.create(Concurrency.LOCKING, Map.of()),
            NodeChoice::choose,
            driver);
    Scheduler.listenToNodes(nodes, driver);
    Scheduler.listenToPods(api, driver);
    driver.settle(scheduler);
    return scheduler;
  }

  private Optional<String> nodeOf(String pod) {
    return pods.get(replica(pod).target().name()).orElseThrow().node();
  }

  private static PodInfo replica(String name) {
    return PodInfo.of(new PodUid(name), PodName.of(name))
        .withLabel("app", "db")
        .avoiding(new AntiAffinityTerm(LabelSelector.of("app", "db"), List.of(), Node.HOSTNAME));
  }
}
