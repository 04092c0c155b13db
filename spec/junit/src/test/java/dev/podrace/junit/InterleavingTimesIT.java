package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The times and versions that a controller is handed. */
class InterleavingTimesIT {
  private static final Pod GATED =
      new PodBuilder(Pods.plain("web"))
          .editSpec()
          .addNewReadinessGate("example/gate")
          .endSpec()
          .build();

  @ParameterizedTest
  @EnumSource
  void eachTimeIsMetBothFreshAndDaysOld(Times time) {
    assertThat(meeting(time::isFresh)).doesNotContain("days pass");
    assertThat(meeting(time::isOld)).contains("days pass");
  }

  @ParameterizedTest
  @EnumSource(names = {"FINISHED", "READY", "DELETION"})
  void anOldPodMayHaveChangedJustNow(Times time) {
    assertThat(meeting(pod -> time.isFresh(pod) && Times.CREATION.isOld(pod)))
        .contains("days pass");
  }

  @Test
  void aTimeOutComesInTheEnd() {
    Interleavings.of(Pods.job())
        .allow(1, Fault.CRASH)
        .controller(
            cluster ->
                cluster.cachedPods().stream()
                    .filter(Times.FINISHED::isOld)
                    .forEach(cluster::delete))
        .eventually(
            "none that failed is left",
            pods -> pods.stream().noneMatch(pod -> Pods.phase(pod).equals("Failed")))
        .check();
  }

  @Test
  void aReplacementIsNoOlderThanWhatRanAtTheStartButMayTie() {
    Comparator<Pod> byAge = Comparator.comparing(pod -> Times.CREATION.of(pod).orElseThrow());

    assertThatThrownBy(deletingTheLeast(byAge)::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("deletes pod a-new", "it counts whole seconds");
    deletingTheLeast(byAge.thenComparing(pod -> pod.getMetadata().getName().equals("a-new")))
        .check();
  }

  @Test
  void aVersionIsTooLargeForAnInt() {
    Interleavings.of(GATED)
        .controller(
            cluster -> assertThat(versionOf(cluster.cachedPods().get(0))).isGreaterThan(1L << 32))
        .always("large", pods -> versionOf(pods.get(0)) > 1L << 32)
        .check();
    PodHistories.of(Pods.job())
        .allow(1, Fault.CRASH)
        .watch(InterleavingTimesIT::versionOf)
        .always("large", (version, truth) -> version > 1L << 32);
  }

  private static Interleavings deletingTheLeast(Comparator<Pod> order) {
    Pod replacement = Pods.plain("a-new");
    return Interleavings.of(Pods.plain("old"))
        .mayCreate(replacement)
        .controller(
            cluster -> {
              List<Pod> pods = cluster.livePods();
              if (pods.size() == 2) {
                cluster.delete(pods.stream().min(order).orElseThrow());
              } else {
                cluster.create(replacement);
              }
            })
        .always(
            "the replacement stays",
            pods ->
                pods.stream()
                    .noneMatch(
                        pod ->
                            pod.getMetadata().getName().equals("a-new")
                                && pod.getMetadata().getDeletionTimestamp() != null));
  }

  @Test
  void timesAreInOrder() {
    Interleavings.of(Pods.plain("web"))
        .allow(2, Fault.CRASH, Fault.DELETION)
        .controller(Cluster::cachedPods)
        .always(
            "in order",
            pods -> pods.stream().map(Times::all).allMatch(InterleavingTimesIT::isInOrder))
        .check();
  }

  /** The gate flips for ever, so the search has a cycle along which versions grow. */
  @Test
  void versionsGrowWithEachChangeAndTheSearchStillEnds() {
    Interleavings.of(GATED)
        .controller(
            cluster -> {
              Pod before = cluster.livePods().get(0);
              boolean open =
                  before.getStatus().getConditions().stream()
                      .anyMatch(
                          each ->
                              each.getType().equals("example/gate")
                                  && each.getStatus().equals("True"));
              cluster.setCondition(before, "example/gate", !open);
              assertThat(versionOf(cluster.livePods().get(0))).isGreaterThan(versionOf(before));
            })
        .always("any", pods -> true)
        .check();
  }

  @Test
  void aCachedVersionIsTheLiveOneExactlyIfThePodsAreEqual() {
    Interleavings.of(Pods.probed())
        .allow(2, Fault.PROBE_FAILURE, Fault.READINESS_RECOVERY)
        .controller(
            cluster -> {
              Pod first = cluster.livePods().get(0);
              Pod cached = cluster.cachedPods().get(0);
              Pod live = cluster.livePods().get(0);
              assertThat(versionOf(live))
                  .isGreaterThanOrEqualTo(Math.max(versionOf(first), versionOf(cached)));
              if (versionOf(cached) == versionOf(live)) {
                assertThat(cached).isEqualTo(live);
              }
            })
        .always("any", pods -> true)
        .check();
  }

  private static boolean isInOrder(Map<String, Instant> times) {
    return times.entrySet().stream()
        .allMatch(
            each ->
                !each.getValue().isAfter(Instant.now())
                    && !each.getValue().isBefore(times.getOrDefault("created", Instant.MAX))
                    && !each.getValue()
                        .isBefore(
                            times.getOrDefault(
                                each.getKey().replace("finished", "started"), Instant.MAX))
                    && !(each.getKey().startsWith("started")
                        && each.getValue().isAfter(times.getOrDefault("ReadyTrue", Instant.MAX))));
  }

  private static long versionOf(Pod pod) {
    return Long.parseLong(pod.getMetadata().getResourceVersion());
  }

  /** Returns the run in which the controller meets such a pod. */
  private static String meeting(Predicate<Pod> wanted) {
    Interleavings check =
        Interleavings.of(Pods.job())
            .allow(1, Fault.CRASH, Fault.DELETION)
            .controller(
                cluster ->
                    assertThat(cluster.cachedPods().stream().anyMatch(wanted)).as("met").isFalse())
            .always("any", pods -> true);
    return assertThatThrownBy(check::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("[met]")
        .actual()
        .toString();
  }
}
