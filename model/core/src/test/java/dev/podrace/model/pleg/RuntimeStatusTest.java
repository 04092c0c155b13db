package dev.podrace.model.pleg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.Runtimes;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuntimeStatusTest {
  @ParameterizedTest
  @CsvSource({
    "none, false",
    "'', true",
    "dead, false",
    "dead new, true",
    "new, false",
    "new dead, false"
  })
  void aSandboxIsUsableIfItIsTheNewestAndAloneReady(String runtime, boolean usable) {
    assertThat(Runtimes.of(runtime).hasUsableSandbox()).isEqualTo(usable);
  }

  @ParameterizedTest
  @CsvSource({
    "app:0, false, false",
    "app:0, true, true",
    "app:running, false, true",
    "app:running dead new, false, false"
  })
  void aSandboxWithoutAnAddressIsUsableOnTheHostNetworkOrWhileAContainerRunsInIt(
      String runtime, boolean hostNetwork, boolean usable) {
    RuntimeStatus status = Runtimes.of(runtime);
    List<SandboxStatus> bare =
        status.sandboxes().stream()
            .map(each -> new SandboxStatus(each.info(), hostNetwork, Optional.empty()))
            .toList();

    assertThat(new RuntimeStatus(bare, status.containers(), Optional.empty()).hasUsableSandbox())
        .isEqualTo(usable);
  }

  @Test
  void anAddressThatArrivesIsAnEvent() {
    RuntimeStatus status = Runtimes.of("");

    assertThat(
            status.hasEventsSince(
                new RuntimeStatus(status.sandboxes(), List.of(), Optional.empty())))
        .isTrue();
  }

  @Test
  void aContainerInAnUnknownStateMayBeRunning() {
    assertThat(Runtimes.of("a:created b:running c:0 d:unknown").possiblyRunning())
        .extracting(ContainerInfo::name)
        .containsExactly("b", "d");
  }
}
