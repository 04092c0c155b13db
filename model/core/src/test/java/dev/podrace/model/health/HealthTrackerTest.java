package dev.podrace.model.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Concurrency.class)
class HealthTrackerTest {
  private final HealthTracker health;

  HealthTrackerTest(Concurrency concurrency) {
    health = HealthTracker.create(concurrency, Health.STARTING);
  }

  @Test
  void theSyncLoopIsStuckAfterAWholePeriodWithoutAnIteration() {
    health.checkSyncLoop();
    assertThat(health.snapshot().isLive()).isTrue();
    health.checkSyncLoop();
    assertThat(health.snapshot().isLive()).isFalse();
    health.syncLoopRan();
    assertThat(health.snapshot()).isEqualTo(Health.STARTING);
  }

  @Test
  void theRuntimeIsUpFromARelistUntilAWholePeriodHasNone() {
    assertThat(health.isRuntimeUp()).isFalse();
    assertThat(health.relistRan()).as("ends the outage").isTrue();
    health.checkRelist();
    assertThat(health.relistRan()).as("there was no outage").isFalse();
    health.checkRelist();
    assertThat(health.isRuntimeUp()).isTrue();
    health.checkRelist();
    assertThat(health.isRuntimeUp()).isFalse();
    assertThat(health.snapshot().isLive()).isTrue();
  }
}
