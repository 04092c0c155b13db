package dev.podrace.spec.scenario;

import static dev.podrace.spec.fault.Disturbance.CLEAN_EXIT;
import static dev.podrace.spec.fault.Disturbance.CRASH;
import static dev.podrace.spec.fault.Disturbance.DELETION;
import static dev.podrace.spec.fault.Disturbance.FAILED_CALL;
import static dev.podrace.spec.fault.Disturbance.FORCE_DELETION;
import static dev.podrace.spec.fault.Disturbance.IGNORED_STOP;
import static dev.podrace.spec.fault.Disturbance.KUBELET_RESTART;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_REMOVAL;
import static dev.podrace.spec.fault.Disturbance.MANIFEST_WRITE;
import static dev.podrace.spec.fault.Disturbance.MIRROR_DELETION;
import static dev.podrace.spec.fault.Disturbance.PROBE_FAILURE;
import static dev.podrace.spec.fault.Disturbance.READINESS_RECOVERY;
import static dev.podrace.spec.scenario.Samples.APP;
import static dev.podrace.spec.scenario.Samples.AT_ONCE;
import static dev.podrace.spec.scenario.Samples.INIT;
import static dev.podrace.spec.scenario.Samples.JOB;
import static dev.podrace.spec.scenario.Samples.PLAIN;
import static dev.podrace.spec.scenario.Samples.SIDECAR;
import static dev.podrace.spec.scenario.Samples.coarse;
import static dev.podrace.spec.scenario.Samples.created;
import static dev.podrace.spec.scenario.Samples.rivals;
import static dev.podrace.spec.scenario.Samples.running;
import static dev.podrace.spec.scenario.Samples.staticPod;
import static dev.podrace.spec.scenario.Samples.twoVersions;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.spec.Searches;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Grain;
import dev.podrace.spec.world.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The shipped code under every rule, in wider scenarios than {@code podrace check} has time for.
 */
class FeaturesIT {
  static Stream<Named<Scenario>> scenarios() {
    Probe delayed = new Probe(Duration.ofSeconds(5), Duration.ofSeconds(5), 2, 2);
    Container probed =
        APP.withProbe(ProbeType.STARTUP, AT_ONCE).withProbe(ProbeType.LIVENESS, AT_ONCE);
    return Stream.of(
        Named.of(
            "the periodic resync",
            coarse(created(PLAIN)).allow(1, DELETION, CRASH).without(Grain.NO_RESYNC)),
        Named.of(
            "startup and liveness probes at full grain",
            created(PodSpec.of(probed).withRestartPolicy(RestartPolicy.ON_FAILURE))
                .allow(1, PROBE_FAILURE, KUBELET_RESTART)),
        Named.of(
            "a readiness probe with a delay and thresholds, at full grain",
            running(PodSpec.of(APP.withProbe(ProbeType.READINESS, delayed)))
                .allow(2, PROBE_FAILURE, READINESS_RECOVERY, CRASH)),
        Named.of(
            "a sidecar with a startup probe",
            coarse(created(JOB.withInitContainers(SIDECAR.withProbe(ProbeType.STARTUP, AT_ONCE))))
                .allow(1, CLEAN_EXIT, PROBE_FAILURE, DELETION)
                .allow(1, KUBELET_RESTART)),
        Named.of(
            "two sidecars and a container that will not stop",
            coarse(
                    running(
                        PLAIN.withInitContainers(
                            SIDECAR, Container.of("other", "image").asSidecar())))
                .allow(1, DELETION)
                .allow(1, IGNORED_STOP)),
        Named.of(
            "volumes",
            coarse(created(PLAIN.withVolumes("data")))
                .allow(1, DELETION, FORCE_DELETION)
                .allow(1, FAILED_CALL, KUBELET_RESTART)),
        Named.of(
            "hooks across a restart, a failed call or a probe's kill",
            coarse(
                    created(
                        PodSpec.of(
                            APP.withHook(HookType.POST_START)
                                .withHook(HookType.PRE_STOP)
                                .withProbe(ProbeType.LIVENESS, AT_ONCE))))
                .allow(1, DELETION, FORCE_DELETION, PROBE_FAILURE, Disturbance.HOOK_FAILURE, CRASH)
                .allow(1, KUBELET_RESTART, FAILED_CALL, Disturbance.HOOK_OVERRUN)),
        Named.of(
            "a deadline beside a sidecar and a volume",
            coarse(
                    created(
                        JOB.withInitContainers(SIDECAR)
                            .withVolumes("data")
                            .withActiveDeadline(Duration.ofMinutes(1))))
                .allow(1, KUBELET_RESTART, FAILED_CALL, CRASH)),
        Named.of(
            "a finalizer against a force deletion and a restart",
            coarse(
                    new NodeScenario("")
                        .pod(PodManifest.of("web", PLAIN).withFinalizers(List.of("hold"))))
                .allow(3, FORCE_DELETION, KUBELET_RESTART, Disturbance.FINALIZER_REMOVAL)),
        Named.of(
            "a namesake, with status writes at full grain",
            running(PLAIN).with(Grain.ATOMIC_RELIST).allow(1, Disturbance.NAMESAKE)),
        Named.of(
            "a job with a sidecar, whose containers are removed",
            coarse(created(JOB.withInitContainers(SIDECAR, INIT)))
                .with(Grain.ATOMIC_SYNC_LOOP)
                .allow(1, Disturbance.CONTAINER_REMOVAL, Disturbance.POD_REMOVAL)
                .allow(1, FAILED_CALL)),
        Named.of(
            "a lost node, beside a failed call or a kill by the kubelet",
            small(running(PLAIN))
                .allow(1, Disturbance.NODE_LOSS)
                .allow(1, FAILED_CALL, Disturbance.KUBELET_PREEMPTION)),
        Named.of(
            "the removal of a container whose preStop hook has overrun",
            small(running(PodSpec.of(APP.withHook(HookType.PRE_STOP))))
                .allow(1, DELETION)
                .allow(2, Disturbance.HOOK_OVERRUN, Disturbance.CONTAINER_REMOVAL)),
        Named.of(
            "an image that has to be pulled, and a removed sandbox",
            small(created(PLAIN.withInitContainers(INIT)))
                .allow(2, Disturbance.ABSENT_IMAGE, Disturbance.POD_REMOVAL)),
        Named.of(
            "the removal of an instance whose back-off has been served",
            small(running(PLAIN)).allow(2, CRASH).allow(1, Disturbance.CONTAINER_REMOVAL)),
        Named.of(
            "a new mirror for a pod that passed its deadline before a restart",
            small(
                    new NodeScenario("")
                        .staticPod(
                            PodManifest.of("web", JOB.withActiveDeadline(Duration.ofMinutes(1)))))
                .allow(1, KUBELET_RESTART)
                .allow(1, Disturbance.MIRROR_DELETION)),
        Named.of(
            "a job whose new image's instance is removed unseen",
            small(running(JOB)).allow(2, Disturbance.IMAGE_UPDATE, Disturbance.CONTAINER_REMOVAL)),
        Named.of(
            "the same under OnFailure",
            small(running(PLAIN.withRestartPolicy(RestartPolicy.ON_FAILURE)))
                .allow(1, Disturbance.IMAGE_UPDATE, CRASH)
                .allow(1, Disturbance.CONTAINER_REMOVAL)),
        Named.of(
            "a refusal after a restart, of a pod whose sandbox has gone",
            small(running(PLAIN.withVolumes("data")))
                .allow(1, Disturbance.ADMISSION_REJECTION)
                .allow(1, Disturbance.POD_REMOVAL)),
        Named.of(
            "a restart while the node is thought lost, in a fixed order",
            new Ordered(
                coarse(running(PLAIN)).allow(2, Disturbance.NODE_LOSS, KUBELET_RESTART),
                Order.FIXED)),
        Named.of(
            "four pods at full grain, with a deletion and a failed call",
            running(PLAIN)
                .pod(PodManifest.of("second", PLAIN))
                .pod(PodManifest.of("third", PLAIN))
                .pod(PodManifest.of("fourth", PLAIN))
                .allow(1, DELETION)
                .allow(1, FAILED_CALL)),
        Named.of("admission", coarse(rivals()).allow(1, FORCE_DELETION).allow(1, KUBELET_RESTART)),
        Named.of(
            "a static pod from its creation",
            staticPod(PLAIN).allow(1, MIRROR_DELETION, FAILED_CALL, KUBELET_RESTART)),
        Named.of(
            "a static pod that ends, and is removed and put back",
            coarse(staticPod(JOB))
                .fromRunningPods()
                .allow(3, CLEAN_EXIT, MANIFEST_REMOVAL, MANIFEST_WRITE)),
        Named.of(
            "a static pod that is edited across a restart or a failed call",
            coarse(twoVersions()).allow(1, MANIFEST_WRITE).allow(1, KUBELET_RESTART, FAILED_CALL)),
        Named.of(
            "a user's job with an init container",
            UserPod.scenario(PodManifest.of("job", JOB.withInitContainers(INIT)))));
  }

  private static NodeScenario small(NodeScenario scenario) {
    return coarse(scenario).with(Grain.ATOMIC_SYNC_LOOP);
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void keepsEveryRule(Scenario scenario) {
    assertThat(Searches.assertHolds(scenario, Effort.DEFAULT).size().states()).isGreaterThan(100);
  }
}
