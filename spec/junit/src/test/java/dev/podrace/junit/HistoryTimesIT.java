package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The times, versions and messages that a watcher is handed. */
class HistoryTimesIT {
  private static final PodHistories JOB =
      PodHistories.of(Pods.job()).allow(1, Fault.CRASH, Fault.DELETION);

  @ParameterizedTest
  @EnumSource
  void eachTimeIsMetBothFreshAndDaysOld(Times time) {
    assertMeets(time::isFresh, "just so");
    assertMeets(time::isOld, "[days ago]");
  }

  @ParameterizedTest
  @EnumSource(names = "CREATION", mode = EnumSource.Mode.EXCLUDE)
  void anOldPodMayHaveChangedJustNow(Times time) {
    assertMeets(pod -> time.isFresh(pod) && Times.CREATION.isOld(pod), "days old");
  }

  record Seen(long version, Map<String, Instant> times, String fault) {
    Seen after(Pod pod) {
      long next = Long.parseLong(pod.getMetadata().getResourceVersion());
      Map<String, Instant> now = Times.all(pod);
      return new Seen(next, now, next <= version ? "the version has not grown" : faultIn(now));
    }

    private String faultIn(Map<String, Instant> now) {
      Instant latest = times.isEmpty() ? Instant.MIN : Collections.max(times.values());
      for (Map.Entry<String, Instant> each : now.entrySet()) {
        String fact = each.getKey();
        Instant time = each.getValue();
        // A condition may have turned twice in updates that were skipped.
        boolean mayBeNew = !times.containsKey(fact) || fact.matches(".*(True|False)");
        if (time.isAfter(Instant.now())
            || time.isBefore(now.getOrDefault("created", Instant.MAX))
            || time.isBefore(now.getOrDefault(fact.replace("finished", "started"), Instant.MAX))
            || !(time.equals(times.get(fact)) || (mayBeNew && !time.isBefore(latest)))) {
          return fact + " at " + time + " after " + times;
        }
      }
      return "";
    }
  }

  @Test
  void timesAreInOrderAndStableAndVersionsGrow() {
    assertInOrder(PodHistories.of(Pods.probed()).allow(1, Fault.CRASH).allow(1, Fault.DELETION));
    assertInOrder(PodHistories.of(Pods.job()).allow(2, Fault.CRASH));
    assertInOrder(
        PodHistories.of(Pods.probed())
            .allow(
                1,
                Fault.EVICTION,
                Fault.ADMISSION_REJECTION,
                Fault.NODE_LOSS,
                Fault.SANDBOX_LOSS,
                Fault.KUBELET_RESTART,
                Fault.PROBE_FAILURE));
  }

  private static void assertInOrder(PodHistories histories) {
    histories
        .watch(new Seen(0, Map.of(), ""), Seen::after)
        .always("in order", (seen, truth) -> seen.fault().isEmpty())
        .atRest(
            "the version at rest is the last one",
            (seen, truth) ->
                truth.pod().getMetadata().getResourceVersion().equals("" + seen.version()));
  }

  record Skipper(String version, String phase) {}

  @Test
  void codeThatSkipsAnEqualVersionSeesEveryChange() {
    Watcher<Skipper> skipper =
        JOB.watch(
            new Skipper("", ""),
            (last, pod) -> {
              String version = pod.getMetadata().getResourceVersion();
              return version.equals(last.version()) ? last : new Skipper(version, Pods.phase(pod));
            });

    skipper.always("it is current", (last, truth) -> last.phase().equals(Pods.phase(truth.pod())));
  }

  @Test
  void comparingVersionsAsTextIsCaught() {
    Watcher<String> newest =
        JOB.watch(
            "",
            (known, pod) ->
                Collections.max(List.of(known, pod.getMetadata().getResourceVersion())));

    assertThatThrownBy(
            () ->
                newest.always(
                    "it is current",
                    (known, truth) -> known.equals(truth.pod().getMetadata().getResourceVersion())))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void aTimeIsAlsoMetThroughACopyOrByTheRuleAlone() {
    KubernetesSerialization json = new KubernetesSerialization();

    assertMeets(pod -> Times.START.isOld(json.clone(pod)), "[days ago]");
    assertThatThrownBy(
            () ->
                JOB.watch(Pods::phase)
                    .always("young", (any, truth) -> !Times.CREATION.isOld(truth.pod())))
        .hasMessageContaining("Broken: young");
    JOB.watch(pod -> json.clone(pod.getMetadata()).getName())
        .always("named", (name, truth) -> name.equals("job"));
  }

  @Test
  void aWatcherMayReturnAnAgeOrKeepThePod() {
    JOB.watch(pod -> Duration.between(Times.CREATION.of(pod).orElseThrow(), Instant.now()))
        .always("it has been created", (age, truth) -> !age.isNegative());
    JOB.watch(Optional.<Pod>empty(), (last, pod) -> Optional.of(pod))
        .always("it is the last", (last, truth) -> last.orElseThrow().equals(truth.pod()));
  }

  @Test
  void aRuleThatRecordsThePodsGetsEveryAgeAndNoneOutOfOrder() {
    List<Pod> pods = new ArrayList<>();

    JOB.watch(Times.READY::isOld).always("recorded", (any, truth) -> pods.add(truth.pod()));

    assertThat(pods).anyMatch(Times.FINISHED::isOld).anyMatch(Times.FINISHED::isFresh);
    assertThat(pods).noneMatch(pod -> Times.READY.isOld(pod) && Times.CREATION.isFresh(pod));
  }

  @Test
  void whatWentWrongHasAMessage() {
    PodHistories.of(Pods.probed())
        .allow(2, Fault.CRASH)
        .allow(1, Fault.PROBE_FAILURE, Fault.START_ERROR, Fault.CONFIG_ERROR, Fault.EVICTION)
        .watch(
            pod ->
                Pods.mainOf(pod)
                    .map(main -> main.getState().getWaiting())
                    .filter(waiting -> !waiting.getReason().equals("ContainerCreating"))
                    .map(waiting -> waiting.getMessage() != null)
                    .orElse(true))
        .always("a waiting container says why", (says, truth) -> says)
        .always(
            "an unready pod names the container",
            (any, truth) ->
                truth.pod().getStatus().getConditions().stream()
                    .filter(each -> "ContainersNotReady".equals(each.getReason()))
                    .allMatch(
                        each -> each.getMessage().startsWith("containers with unready status: [")))
        .always(
            "a running pod has a host and an image",
            (any, truth) ->
                !Pods.isReady(truth.pod())
                    || (truth.pod().getStatus().getHostIP() != null
                        && !Pods.mainOf(truth.pod()).orElseThrow().getImageID().isEmpty()));
  }

  @Test
  void theBoundsSayWhatIsMerged() {
    assertThat(String.join("\n", JOB.bounds()))
        .contains(
            "40 days ago", "never heard from again", "exits with 0", "one message", "finalizer");
  }

  private static void assertMeets(Function<Pod, Boolean> code, String told) {
    assertThatThrownBy(() -> JOB.watch(code).always("just so", (met, truth) -> !met))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("The code says true", told);
  }
}
