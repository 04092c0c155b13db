package dev.podrace.model.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.Calls;
import dev.podrace.model.Runtimes;
import dev.podrace.model.Woken;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShimRuntimeTest {
  private static final Pod POD = Runtimes.pod(RestartPolicy.ALWAYS, "app");

  private final Calls calls = new Calls();
  private final PoolNetworkPlugin pool =
      new PoolNetworkPlugin(AddressPool.create(Concurrency.LOCKING, PoolNetworkPlugin.ALL_FREE));
  private final NetworkReadiness readiness = NetworkReadiness.create(Concurrency.LOCKING, Map.of());
  private final InMemoryEngine engine = new InMemoryEngine(EngineState.EMPTY, new Woken<>());
  private final ContainerRuntime runtime =
      new ShimRuntime(engine, calls.watch("plugin", NetworkPlugin.class, pool), readiness);

  @Test
  void aSandboxHasAnAddressFromItsStartToItsStop() {
    SandboxId sandbox = runtime.runPodSandbox(POD, 0);
    assertThat(status(sandbox).ip()).contains("10.88.0.2");

    runtime.stopPodSandbox(sandbox);
    assertThat(status(sandbox).info().ready()).isFalse();
    assertThat(pool.snapshot().held()).isEmpty();
    assertThat(calls.to("plugin.tearDownPod"))
        .containsExactly(List.of(sandbox, Optional.of("/run/netns/" + sandbox)));

    runtime.removePodSandbox(sandbox);
    assertThat(runtime.podSandboxStatus(sandbox)).isEmpty();
    assertThat(readiness.snapshot()).isEmpty();
  }

  @Test
  void thePluginIsNotAskedForAnAddressDuringSetUpOrTearDown() {
    List<SandboxStatus> seen = new ArrayList<>();
    Runnable relist = () -> runtime.listPodSandboxes().forEach(each -> seen.add(status(each.id())));
    calls.beforeNext("plugin.setUpPod", relist);
    calls.beforeNext("plugin.tearDownPod", relist);

    runtime.stopPodSandbox(runtime.runPodSandbox(POD, 0));

    assertThat(seen).hasSize(2).allMatch(SandboxStatus::lacksAddress);
    assertThat(calls.to("plugin.podIp")).isEmpty();
  }

  @Test
  void thePluginNeverHearsOfTheHostNetwork() {
    SandboxId sandbox =
        runtime.runPodSandbox(
            Pod.of(POD.uid(), POD.manifest().withSpec(POD.spec().onHostNetwork()), PodSource.API),
            0);
    assertThat(status(sandbox).info().ready()).isTrue();

    runtime.stopPodSandbox(sandbox);

    assertThat(calls.names()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailedSetUpIsTornDownAndItsSandboxStaysListed(boolean tearDownFails) {
    calls.fail("plugin.setUpPod");
    calls.failIf("plugin.tearDownPod", any -> tearDownFails);

    assertThatThrownBy(() -> runtime.runPodSandbox(POD, 0)).hasMessage("plugin.setUpPod failed");

    assertThat(calls.names()).containsExactly("plugin.setUpPod", "plugin.tearDownPod");
    assertThat(runtime.listPodSandboxes(POD.uid()))
        .extracting(SandboxInfo::ready)
        .containsExactly(tearDownFails);
  }

  @Test
  void aDeadSandboxsAddressIsFreedWithoutItsNamespace() {
    SandboxId sandbox = runtime.runPodSandbox(POD, 0);
    engine.killSandbox(POD.uid());

    runtime.stopPodSandbox(sandbox);

    assertThat(calls.to("plugin.tearDownPod")).containsExactly(List.of(sandbox, Optional.empty()));
  }

  @Test
  void anAddressThatCannotBeReadIsLeftOut() {
    SandboxId sandbox = runtime.runPodSandbox(POD, 0);
    calls.fail("plugin.podIp");

    assertThat(status(sandbox).lacksAddress()).isTrue();
  }

  @Test
  void aSandboxsFlagGoesWithItsStopOrWithItsRemoval() {
    SandboxId stopped = runtime.runPodSandbox(POD, 0);
    SandboxId removed = runtime.runPodSandbox(POD, 1);

    runtime.stopPodSandbox(stopped);
    runtime.removePodSandbox(removed);

    assertThat(readiness.snapshot()).isEmpty();
  }

  private SandboxStatus status(SandboxId sandbox) {
    return runtime.podSandboxStatus(sandbox).orElseThrow();
  }
}
