package dev.podrace.model.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.Runtimes;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.Leases;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.NetworkPlugin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolNetworkPluginTest {
  private static final SandboxId FIRST = new SandboxId(Runtimes.UID, "first");
  private static final SandboxId SECOND = new SandboxId(Runtimes.UID, "second");

  private final NetworkPlugin plugin =
      new PoolNetworkPlugin(AddressPool.create(Concurrency.LOCKING, Leases.ofSize(1)));

  @ParameterizedTest
  @CsvSource({"0, 10.88.0.2", "254, 10.88.1.0", "65532, 10.88.255.254"})
  void addressesRunFromAfterTheGatewayToBeforeTheBroadcast(int number, String address) {
    assertThat(PoolNetworkPlugin.addressOf(number)).isEqualTo(address);
  }

  @Test
  void aSandboxForWhichNoAddressIsLeftHasNone() {
    plugin.setUpPod(FIRST, "netns");

    assertThatThrownBy(() -> plugin.setUpPod(SECOND, "netns")).hasMessage("no address is left");
    assertThatThrownBy(() -> plugin.podIp(SECOND, "netns"))
        .hasMessage("the sandbox has no interface eth0");
  }

  @Test
  void aNamespaceNeedsAPath() {
    assertThatThrownBy(() -> plugin.setUpPod(FIRST, "")).hasMessageContaining("empty path");
    assertThatThrownBy(() -> plugin.podIp(FIRST, "")).hasMessageContaining("empty path");
  }
}
