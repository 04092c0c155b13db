package dev.podrace.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.podrace.model.Kubelet;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.process.Alone;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The whole kubelet keeps the rules on real threads, and leaks nothing.
 *
 * <p>For each implementation, 2,000 pods are created in four waves, with probes, hooks, init
 * containers, sidecars, volumes, pulls and deadlines drawn from the seed. Containers crash,
 * sandboxes die, pods are deleted, one call on a port in fifty fails, and the kubelet restarts
 * after each wave. Every pod must become Ready or end. After the last deletion no API object,
 * sandbox, container, address, mount, entry of a component or thread may be left.
 *
 * <p>Meanwhile {@code no-crash} and the rules in {@link PortRules} watch each call on a port. Some
 * are in a weaker form than the explorer's, and they pass over mirror pods.
 */
@Alone
final class SoakIT {
  private static final int PODS = 2_000;

  /** Each implementation gets half. With none, each gets one round. */
  private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("stress.soakMinutes", 0));

  @ParameterizedTest
  @EnumSource
  void nothingIsLeftOfTwoThousandPods(Concurrency kind) {
    Instant end = Instant.now().plus(LENGTH.dividedBy(Concurrency.values().length));
    long seed = Effort.SEED;
    do {
      Soak.Summary summary = new Soak(kind, seed, PODS, Soak.NO_FLAW).run();

      System.out.printf("Soak of %s with seed %d: %s%n", kind, seed++, summary);
      assertThat(summary.crashes()).isPositive();
      assertThat(summary.faults()).isPositive();
    } while (Instant.now().isBefore(end));
  }

  @Test
  void aPluginThatLeaksAddressesFailsTheSoakWithItsSeed() {
    Around leaks =
        (method, arguments, original) -> method.equals("tearDownPod") ? null : original.get();

    assertThatThrownBy(new Soak(Concurrency.LOCK_FREE, 42, 40, leaks)::run)
        .hasMessageContaining("-Dstress.seed=42")
        .hasMessageFindingMatch("(delete-after-release|address-has-a-sandbox) is broken");
  }

  @Test
  void eachKindOfLeftoverIsSeenWhileItIsThere() {
    Container app =
        Container.of(Population.APP, "image").withProbe(ProbeType.READINESS, Probe.DEFAULT);
    try (Machine machine = new Machine(Concurrency.LOCK_FREE);
        Kubelet kubelet = machine.startKubelet(Soak.NO_FLAW)) {
      Pod pod = machine.manifests.write(PodManifest.of("web", PodSpec.of(app).withVolumes("data")));
      await().atMost(Soak.PATIENCE).until(() -> machine.engine.exit(pod.uid(), Population.APP, 1));

      await()
          .atMost(Soak.PATIENCE)
          .untilAsserted(() -> assertThat(Leftovers.on(machine, kubelet)).hasSize(12));
      assertThat(Leftovers.threads()).isNotEmpty();
    }
  }
}
