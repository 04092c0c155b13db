package dev.podrace.model.pleg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Runtimes;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodUid;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Concurrency.class)
class PodCacheTest {
  private static final PodUid UID = Runtimes.UID;
  private static final RuntimeStatus RUNNING = Runtimes.of("app:running");

  private final PodCache cache;

  PodCacheTest(Concurrency concurrency) {
    cache = PodCache.create(concurrency, Map.of());
  }

  @Test
  void aNewWorkerWaitsForAnInspectionThatBeginsAfterItAsked() {
    assertThat(cache.isStale(UID)).isFalse();
    assertThat(cache.getNewerThanLastSync(UID)).isEmpty();
    assertThat(cache.isStale(UID)).isTrue();

    assertThat(cache.set(UID, RUNNING, false)).as("one that began earlier").isFalse();
    assertThat(cache.getNewerThanLastSync(UID)).isEmpty();
    assertThat(cache.set(UID, RUNNING, true)).isTrue();
    assertThat(cache.getNewerThanLastSync(UID))
        .contains(new CachedStatus(RUNNING, Optional.empty()));
  }

  @Test
  void aWorkerThatDoesNotWaitIsNotWokenByTheSameStatus() {
    cache.set(UID, RUNNING, false);
    cache.invalidate(UID);

    assertThat(cache.isStale(UID)).isTrue();
    assertThat(cache.set(UID, RUNNING, true)).isFalse();
    assertThat(cache.isStale(UID)).isFalse();
  }

  @Test
  void anotherChangeDoesNotForgetThatTheWorkerWaits() {
    cache.getNewerThanLastSync(UID);
    cache.invalidate(UID);

    assertThat(cache.snapshot().get(UID).freshness()).isEqualTo(CacheEntry.Freshness.AWAITED);
    assertThat(cache.setError(UID, "down", true)).isTrue();
  }

  @Test
  void startsAndDeathsWakeTheWorkerButACreationDoesNot() {
    assertThat(
            Stream.of("", "app:created", "app:running", "app:running", "app:0", "app:0 dead")
                .map(text -> cache.set(UID, Runtimes.of(text), false)))
        .containsExactly(true, false, true, false, true, true);
  }

  @Test
  void anErrorKeepsTheLastStatusAndItsEndWakesTheWorker() {
    cache.set(UID, RUNNING, false);

    assertThat(cache.setError(UID, "down", false)).isFalse();
    assertThat(cache.get(UID)).isEqualTo(new CachedStatus(RUNNING, Optional.of("down")));
    assertThat(cache.set(UID, RUNNING, false)).isTrue();
  }

  @Test
  void aStoppedPodKeepsItsAddressUntilItIsGone() {
    cache.set(UID, RUNNING, false);
    cache.set(UID, Runtimes.of("app:0 dead"), false);
    assertThat(cache.get(UID).status().podIp()).contains("10.0.0.1");
    cache.set(UID, RuntimeStatus.EMPTY, false);
    assertThat(cache.get(UID)).isEqualTo(CachedStatus.EMPTY);
  }

  @Test
  void onlyAFreshAndEmptyEntryIsForgotten() {
    cache.set(UID, RUNNING, false);
    cache.forget(UID);
    assertThat(cache.uids()).containsExactly(UID);

    cache.set(UID, RuntimeStatus.EMPTY, false);
    cache.invalidate(UID);
    cache.forget(UID);
    assertThat(cache.uids()).containsExactly(UID);

    cache.set(UID, RuntimeStatus.EMPTY, true);
    cache.forget(UID);
    assertThat(cache.uids()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"app:running, true", "app:running dead new, false"})
  void anAddressThatCannotBeReadIsKeptWithinItsSandbox(String runtime, boolean kept) {
    RuntimeStatus next = Runtimes.of(runtime);
    cache.set(UID, RUNNING, false);

    cache.set(UID, new RuntimeStatus(next.sandboxes(), next.containers(), Optional.empty()), false);

    assertThat(cache.get(UID).status().podIp().isPresent()).isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource({
    "app:0 dead, , false",
    "app:0 dead, down, true",
    "app:0, , true",
    "app:running dead, , true"
  })
  void aPodMayBeRunningUnlessAllOfItIsKnownToHaveStopped(
      String runtime, String error, boolean mayBeRunning) {
    assertThat(new CachedStatus(Runtimes.of(runtime), Optional.ofNullable(error)).mayBeRunning())
        .isEqualTo(mayBeRunning);
  }
}
