package dev.podrace.model.loop;

import static dev.podrace.model.TestNode.APP;
import static dev.podrace.model.TestNode.SIDECAR;
import static dev.podrace.model.TestNode.WEB;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.TestNode;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class ProbingTest {
  private static final Probe EVERY_5 = Probe.DEFAULT.withPeriod(ofSeconds(5));

  @RegisterExtension final TestNode node = new TestNode();

  @Test
  void readinessTurnsAtItsThresholdsAndKillsNothing() {
    node.script("app", "run 7s; fail readiness; run 15s; pass readiness");
    Pod pod =
        node.create(
            PodSpec.of(
                APP.withProbe(ProbeType.READINESS, new Probe(Duration.ZERO, ofSeconds(5), 2, 3))));

    assertThat(turns(35, () -> node.status(pod).isReady())).containsExactly(6, 21, 31);
    assertThat(node.events(Reason.UNHEALTHY, Reason.KILLING))
        .containsExactly("11s Unhealthy app", "16s Unhealthy app", "21s Unhealthy app");
    assertThat(node.messages(Reason.UNHEALTHY)).containsOnly("readiness probe failed");
  }

  @Test
  void theInitialDelayBeginsAgainWithEachInstance() {
    node.script("app", "run 10s; exit 1 | run 1h");
    Pod pod =
        node.create(
            PodSpec.of(
                APP.withProbe(ProbeType.READINESS, new Probe(ofSeconds(7), ofSeconds(1), 1, 1))));

    assertThat(turns(20, () -> node.status(pod).isReady())).containsExactly(8, 10, 17);
  }

  @ParameterizedTest
  @EnumSource(names = {"STARTUP", "LIVENESS"})
  void threeFailuresReplaceTheContainerAndEndItsProbes(ProbeType type) {
    node.script("app", "ignore SIGTERM; fail " + type + " | run 1h");

    node.create(PodSpec.of(APP.withProbe(type, EVERY_5)).withTerminationGracePeriod(ofSeconds(12)));
    node.pass(40);

    assertThat(node.events(Reason.UNHEALTHY, Reason.KILLING, Reason.STARTED))
        .containsExactly(
            "0s Started app",
            "1s Unhealthy app",
            "6s Unhealthy app",
            "11s Unhealthy app",
            "11s Killing app",
            "23s Started app");
  }

  @Test
  void aPassInBetweenSavesTheContainer() {
    node.script("app", "fail liveness; run 7s; pass liveness; run 5s; fail liveness");

    node.create(PodSpec.of(APP.withProbe(ProbeType.LIVENESS, EVERY_5)));
    node.pass(26);

    assertThat(node.events(Reason.KILLING)).containsExactly("26s Killing app");
  }

  @Test
  void aProbeThatCannotBeRunIsNoFailure() {
    node.calls.fail("prober.probe");

    node.create(PodSpec.of(APP.withProbe(ProbeType.LIVENESS, EVERY_5.withFailureThreshold(1))));
    node.pass(6);

    assertThat(node.events(Reason.UNHEALTHY, Reason.KILLING))
        .containsExactly("1s Unhealthy app", "6s Unhealthy app");
    assertThat(node.messages(Reason.UNHEALTHY))
        .containsOnly("liveness probe could not be run: prober.probe failed");
  }

  @Test
  void withNoReadinessProbeAContainerIsReadyAsSoonAsItHasStarted() {
    node.script("app", "fail startup; fail liveness; run 3s; pass startup; pass liveness");
    Pod pod =
        node.create(
            PodSpec.of(
                APP.withProbe(ProbeType.STARTUP, EVERY_5).withProbe(ProbeType.LIVENESS, EVERY_5)));

    assertThat(turns(10, () -> node.status(pod).isReady())).containsExactly(6);
    assertThat(node.messages(Reason.UNHEALTHY)).containsExactly("startup probe failed");
  }

  @Test
  void aStartShowsAtOnceThoughTheContainerIsNotReady() {
    node.script("app", "fail readiness");
    Pod pod =
        node.create(
            PodSpec.of(
                APP.withProbe(ProbeType.STARTUP, EVERY_5).withProbe(ProbeType.READINESS, EVERY_5)));

    assertThat(turns(10, () -> node.app(pod).started())).containsExactly(1);
    assertThat(node.app(pod).ready()).isFalse();
  }

  @Test
  void aSidecarsStartupProbeLetsTheAppStart() {
    node.script("proxy", "fail startup; run 3s; pass startup");

    node.create(
        WEB.withInitContainers(
            SIDECAR.withProbe(ProbeType.STARTUP, EVERY_5).withProbe(ProbeType.READINESS, EVERY_5)));
    node.pass(10);

    assertThat(node.events(Reason.STARTED)).containsExactly("0s Started proxy", "6s Started app");
  }

  @Test
  void duringTerminationOnlyReadinessIsProbed() {
    node.script("app", "ignore SIGTERM");
    Pod pod =
        node.create(
            PodSpec.of(
                APP.withProbe(ProbeType.LIVENESS, EVERY_5)
                    .withProbe(ProbeType.READINESS, EVERY_5)));

    node.delete(pod, 30);
    node.pass(10);

    assertThat(node.calls.to("prober.probe"))
        .extracting(arguments -> arguments.get(1))
        .containsExactly(ProbeType.READINESS, ProbeType.READINESS);
  }

  @Test
  void aProbeEndsWithItsPodAndLeavesNoResult() {
    Pod pod =
        node.create(
            PodSpec.of(APP.withProbe(ProbeType.LIVENESS, EVERY_5))
                .withRestartPolicy(RestartPolicy.NEVER));
    node.engine.setProbeResult(pod.uid(), "app", ProbeType.LIVENESS, false);
    node.pass(1);

    node.exit(pod, "app", 0);
    node.pass(20);

    assertThat(node.calls.to("prober.probe")).hasSize(1);
    assertThat(node.parts().probeResults().snapshot()).isEmpty();
  }

  /** Returns the seconds at which the flag changes. It begins as false. */
  private List<Integer> turns(int seconds, Supplier<Boolean> flag) {
    List<Integer> turns = new ArrayList<>();
    for (int second = 0; second <= seconds; second++) {
      node.pass(Math.min(second, 1));
      if (flag.get() == (turns.size() % 2 == 0)) {
        turns.add(second);
      }
    }
    return turns;
  }
}
