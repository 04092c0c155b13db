package dev.podrace.model.pod;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodSpecTest {
  private static final Container APP = Container.of("app", "image");
  private static final Container INIT = Container.of("init", "image");
  private static final Container SIDECAR = Container.of("side", "image").asSidecar();
  private static final PodSpec SPEC = PodSpec.of(APP);

  @Test
  void eachCopyChangesOneFieldAndKeepsTheOthers() {
    PodSpec spec =
        SPEC.withInitContainers(INIT)
            .withRestartPolicy(RestartPolicy.NEVER)
            .withTerminationGracePeriod(Duration.ZERO)
            .onHostNetwork()
            .withVolumes("data")
            .withActiveDeadline(ofSeconds(5))
            .withReadinessGates("gate")
            .mapContainers(each -> each.withPullPolicy(PullPolicy.NEVER));

    assertThat(spec)
        .isEqualTo(
            new PodSpec(
                List.of(INIT.withPullPolicy(PullPolicy.NEVER)),
                List.of(APP.withPullPolicy(PullPolicy.NEVER)),
                RestartPolicy.NEVER,
                Duration.ZERO,
                true,
                List.of("data"),
                Optional.of(ofSeconds(5)),
                List.of("gate")));
    assertThat(spec.allContainers())
        .extracting(Container::pullPolicy)
        .containsExactly(PullPolicy.NEVER, PullPolicy.NEVER);
  }

  @Test
  void refusesWhatTheApiServerRefuses() {
    assertRefused("a pod needs at least one container", PodSpec::of);
    assertRefused("two containers are named app", () -> SPEC.withInitContainers(APP));
    assertRefused("a sidecar belongs among the init containers", () -> PodSpec.of(SIDECAR));
    assertRefused(
        "a grace period cannot be negative", () -> SPEC.withTerminationGracePeriod(ofSeconds(-1)));
    assertRefused(
        "an active deadline must be positive", () -> SPEC.withActiveDeadline(Duration.ZERO));
    assertRefused(
        "an active deadline must be positive", () -> SPEC.withActiveDeadline(ofSeconds(-1)));
    assertRefused("a container needs a name and an image", () -> Container.of(" ", "image"));
    assertRefused("a container needs a name and an image", () -> Container.of("app", ""));
  }

  @Test
  void ofInitContainersOnlySidecarsHaveProbesOrHooks() {
    String rule = "of init containers, only sidecars may have probes or hooks";
    Container probed = INIT.withProbe(ProbeType.STARTUP, Probe.DEFAULT);

    assertRefused(rule, () -> SPEC.withInitContainers(probed));
    assertRefused(rule, () -> SPEC.withInitContainers(INIT.withHook(HookType.PRE_STOP)));
    assertThat(SPEC.withInitContainers(probed.asSidecar()).hasSidecars()).isTrue();
    assertThat(SPEC.withInitContainers(INIT).hasSidecars()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "ALWAYS, 0, app side",
    "ALWAYS, 1, app init side",
    "ON_FAILURE, 0, side",
    "ON_FAILURE, 1, app init side",
    "NEVER, 0, side",
    "NEVER, 1, side"
  })
  void thePolicyAndTheKindOfContainerDecideARestart(
      RestartPolicy policy, int exitCode, String restarted) {
    PodSpec spec = SPEC.withInitContainers(INIT, SIDECAR).withRestartPolicy(policy);

    assertThat(
            Stream.of(APP, INIT, SIDECAR)
                .filter(each -> spec.restarts(each, exitCode))
                .map(Container::name))
        .containsExactly(restarted.split(" ", -1));
  }

  @Test
  void findsAContainerOfEitherKindByName() {
    PodSpec spec = SPEC.withInitContainers(INIT);

    assertThat(spec.container("init")).contains(INIT);
    assertThat(spec.container("app")).contains(APP);
    assertThat(spec.container("other")).isEmpty();
  }

  @Test
  void aContainerHasTheProbesAndHooksThatItWasGivenInAnyOrder() {
    Container one = APP.withHook(HookType.PRE_STOP).withProbe(ProbeType.LIVENESS, Probe.DEFAULT);

    assertThat(Stream.of(ProbeType.values()).filter(one::has)).containsExactly(ProbeType.LIVENESS);
    assertThat(Stream.of(HookType.values()).filter(one::has)).containsExactly(HookType.PRE_STOP);
    assertThat(one.withHook(HookType.POST_START).withHook(HookType.PRE_STOP).hooks())
        .containsExactly(HookType.POST_START, HookType.PRE_STOP);
  }

  @Test
  void aProbeNeedsAPeriodAndThresholds() {
    String times = "a probe needs a positive period and no negative delay";
    String thresholds = "a probe's thresholds must be at least 1";

    assertThat(Probe.DEFAULT.withPeriod(ofSeconds(1)).withFailureThreshold(1))
        .isEqualTo(new Probe(Duration.ZERO, ofSeconds(1), 1, 1));
    assertRefused(times, () -> Probe.DEFAULT.withPeriod(Duration.ZERO));
    assertRefused(times, () -> Probe.DEFAULT.withPeriod(ofSeconds(-1)));
    assertRefused(times, () -> new Probe(ofSeconds(-1), ofSeconds(1), 1, 1));
    assertRefused(thresholds, () -> Probe.DEFAULT.withFailureThreshold(0));
    assertRefused(thresholds, () -> new Probe(Duration.ZERO, ofSeconds(1), 0, 1));
  }

  @Test
  void resourcesAreNeverNegative() {
    assertRefused("resources cannot be negative", () -> new Resources(-1, 0));
    assertRefused("resources cannot be negative", () -> new Resources(0, -1));
    assertThat(new Resources(1, 0).plus(new Resources(2, 0))).isEqualTo(new Resources(3, 0));
    assertThat(Resources.UNLIMITED.plus(new Resources(1, 2))).isEqualTo(Resources.UNLIMITED);
  }

  private static void assertRefused(String message, ThrowingCallable call) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessage(message);
  }
}
