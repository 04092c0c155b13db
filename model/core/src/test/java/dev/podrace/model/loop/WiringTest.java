package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.prober.ProbeKey;
import java.util.List;
import org.junit.jupiter.api.Test;

class WiringTest {
  private static final PodUid UID = new PodUid("web-1");

  @Test
  void aPodHasThePassesThatItsSpecCanWake() {
    List<Stage<KubeletParts>> plain = Wiring.passesOf(UID, WEB);
    PodSpec rich =
        WEB.withActiveDeadline(ofSeconds(1))
            .withInitContainers(SIDECAR.withProbe(ProbeType.STARTUP, Probe.DEFAULT));

    assertThat(plain)
        .containsExactlyInAnyOrder(
            new WorkerStep(UID),
            new StatusWrite(UID),
            new Timeouts.Resync(UID),
            new Timeouts.SandboxRetry(UID),
            new Timeouts.BackOffEnd(UID, "app"),
            new Timeouts.BackOffReset(UID, "app"));
    assertThat(Lists.without(Wiring.passesOf(UID, rich), plain::contains))
        .containsExactlyInAnyOrder(
            new ProbeOnce(UID, new ProbeKey("proxy", ProbeType.STARTUP)),
            new Timeouts.ActiveDeadline(UID),
            new Timeouts.GracePeriodEnd(UID),
            new Timeouts.BackOffEnd(UID, "proxy"),
            new Timeouts.BackOffReset(UID, "proxy"));
  }
}
