package dev.podrace.model.worker;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.SandboxInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @Test
  void aWorkerIsForgottenOnlyAfterItsLastState() {
    workers.add(PodWorker.admitted(POD));

    for (PodWorker.State state : PodWorker.State.values()) {
      assertThat(worker().state()).isEqualTo(state);
      assertThat(workers.couldHaveRunningContainers(POD.uid()))
          .isEqualTo(state.compareTo(PodWorker.State.TERMINATED) < 0);
      assertThat(workers.configOf(POD.uid()))
          .contains(new ConfiguredPod(POD, false, state == PodWorker.State.PURGED));
      workers.forget(POD.uid());
      workers.advance(POD.uid(), state);
    }

    assertThat(workers.uids()).isEmpty();
  }

  @Test
  void aSecondWorkerForAPodIsIgnored() {
    workers.add(PodWorker.admitted(POD));
    workers.add(PodWorker.rejected(POD));

    assertThat(worker().state()).isEqualTo(PodWorker.State.SYNC);
    assertThat(workers.isPodTerminationRequested(POD.uid())).isFalse();
  }

  @Test
  void aRemovedPodTakesNoMoreUpdates() {
    workers.add(PodWorker.admitted(POD));
    workers.removePod(POD.uid());
    workers.updatePod(POD.deletingWithin(ofSeconds(5)));

    assertThat(workers.configOf(POD.uid())).contains(new ConfiguredPod(POD, true, false));
  }

  @Test
  void aTerminalPhaseRequestsTerminationInThePodsOwnTime() {
    workers.add(
        PodWorker.admitted(POD.withStatus(PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, ""))));

    assertThat(worker().gracePeriod()).contains(ofSeconds(30));
  }

  @Test
  void onlyATerminatingWorkersGraceRunsOut() {
    workers.add(PodWorker.admitted(POD.deletingWithin(ofSeconds(9))));

    assertThat(workers.expireGracePeriod(POD.uid())).isFalse();
    workers.startWork(POD.uid());
    assertThat(workers.expireGracePeriod(POD.uid())).isTrue();
    assertThat(worker().gracePeriod()).contains(Duration.ZERO);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theActiveDeadlineCountsOnlyIfNothingElseEndedThePod(boolean deleted) {
    workers.add(PodWorker.admitted(deleted ? POD.deletingWithin(ofSeconds(9)) : POD));

    assertThat(workers.expireActiveDeadline(POD.uid())).isEqualTo(!deleted);
    assertThat(worker().pastDeadline()).isEqualTo(!deleted);
    assertThat(worker().gracePeriod()).contains(ofSeconds(deleted ? 9 : 30));
  }

  @Test
  void terminationDropsWhatWasLeftOfASync() {
    workers.add(PodWorker.admitted(POD));
    workers.suspend(POD.uid(), Optional.of(SyncActions.NONE));
    workers.removePod(POD.uid());

    assertThat(worker().suspended()).isPresent();
    assertThat(workers.startWork(POD.uid()).orElseThrow().suspended()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"API, true", "FILE, false"})
  void anOrphanHoldsItsSandboxsRequestsAndHasASecondOfGrace(PodSource source, boolean endsForGood) {
    Resources requests = new Resources(100, 200);
    PodWorker orphan =
        PodWorker.orphan(
            new SandboxInfo(
                new SandboxId(POD.uid(), "sandbox"), POD.name(), source, requests, 0, true));

    assertThat(orphan.pod().spec().requests()).isEqualTo(requests);
    assertThat(orphan.gracePeriod()).contains(ofSeconds(1));
    assertThat(orphan.removed()).isTrue();
    assertThat(orphan.endsForGood()).isEqualTo(endsForGood);
  }

  private PodWorker worker() {
    return workers.snapshot().get(POD.uid());
  }
}
