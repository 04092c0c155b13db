package dev.podrace.model.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NetworkReadinessTest {
  private static final SandboxId SANDBOX = new SandboxId(new PodUid("pod"), "sandbox");

  @ParameterizedTest
  @EnumSource
  void anUnknownSandboxIsNotKnownToBeUnready(Concurrency concurrency) {
    NetworkReadiness readiness = NetworkReadiness.create(concurrency, Map.of());

    readiness.set(SANDBOX, true);
    assertThat(readiness.isKnownNotReady(SANDBOX)).isFalse();
    readiness.set(SANDBOX, false);
    assertThat(readiness.isKnownNotReady(SANDBOX)).isTrue();
    assertThat(readiness.snapshot()).containsExactly(entry(SANDBOX, false));
    readiness.clear(SANDBOX);
    assertThat(readiness.isKnownNotReady(SANDBOX)).isFalse();
  }
}
