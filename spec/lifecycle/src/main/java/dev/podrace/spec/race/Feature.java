package dev.podrace.spec.race;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.RestartRules;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One thing that a pod may have or be. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum Feature {
  INIT(pod -> inits(pod, Pods.INIT)),
  SIDECAR(pod -> inits(pod, Pods.PROXY)),
  SIDECARS(
      pod ->
          inits(
              inits(pod, Container.of("logs", "example/logs").asSidecar()),
              Container.of("vault", "example/vault").asSidecar())),
  APPS(
      spec(
          spec ->
              spec.withContainers(
                  Lists.plus(spec.containers(), Container.of("helper", "example/helper"))))),
  STARTUP(
      first(
          each ->
              each.withProbe(
                  ProbeType.STARTUP,
                  new Probe(Duration.ofSeconds(5), Duration.ofSeconds(10), 1, 1)))),
  READINESS(
      first(
          each ->
              each.withProbe(
                  ProbeType.READINESS, new Probe(Duration.ZERO, Duration.ofSeconds(10), 2, 1)))),
  LIVENESS(
      first(each -> each.withProbe(ProbeType.LIVENESS, Probe.DEFAULT.withFailureThreshold(2)))),
  POST_START(first(each -> each.withHook(HookType.POST_START))),
  PRE_STOP(first(each -> each.withHook(HookType.PRE_STOP))),
  OWN_RULES(
      spec(
          spec ->
              spec.withContainers(
                  Lists.replace(
                      spec.containers(),
                      each -> each.name().equals(Pods.APP.name()),
                      each ->
                          each.withRestartRules(
                              new RestartRules(
                                  RestartPolicy.NEVER,
                                  List.of(new RestartRules.OnExit(true, List.of(1))))))))),
  REQUESTS(
      spec(
          spec ->
              spec.withContainers(
                  spec.containers().stream()
                      .map(each -> each.withRequests(new Resources(100, 0)))
                      .toList()))),
  PULL(first(each -> each.withPullPolicy(PullPolicy.ALWAYS))),
  VOLUME(spec(spec -> spec.withVolumes("data"))),
  HOST_NETWORK(spec(PodSpec::onHostNetwork)),
  DEADLINE(spec(spec -> spec.withActiveDeadline(Duration.ofMinutes(1)))),
  GATE(spec(spec -> spec.withReadinessGates("example/gate"))),
  FINALIZER(pod -> pod.withFinalizers(List.of("example/hold"))),
  ON_FAILURE(spec(spec -> spec.withRestartPolicy(RestartPolicy.ON_FAILURE))),
  NEVER(spec(spec -> spec.withRestartPolicy(RestartPolicy.NEVER))),
  STATIC(pod -> pod);

  private static final List<Set<Feature>> EXCLUSIVE =
      List.of(
          EnumSet.of(ON_FAILURE, NEVER),
          EnumSet.of(SIDECAR, SIDECARS),
          EnumSet.of(STATIC, FINALIZER));

  private final UnaryOperator<PodManifest> change;

  Feature(UnaryOperator<PodManifest> change) {
    this.change = change;
  }

  boolean goesWith(Feature other) {
    return this != other && !EXCLUSIVE.contains(EnumSet.of(this, other));
  }

  /** Containers come first among the constants, so that probes and hooks find theirs. */
  static PodManifest podWith(Set<Feature> features) {
    PodManifest pod = Pods.web();
    for (Feature feature : EnumSet.copyOf(features)) {
      pod = feature.change.apply(pod);
    }
    return pod;
  }

  private static UnaryOperator<PodManifest> spec(UnaryOperator<PodSpec> change) {
    return pod -> pod.withSpec(change.apply(pod.spec()));
  }

  private static PodManifest inits(PodManifest pod, Container last) {
    return pod.withSpec(
        pod.spec()
            .withInitContainers(
                Lists.plus(pod.spec().initContainers(), last).toArray(Container[]::new)));
  }

  /** Changes the first container that runs for long, so a sidecar if there is one. */
  private static UnaryOperator<PodManifest> first(UnaryOperator<Container> change) {
    return spec(
        spec -> {
          Container first = Lists.without(spec.allContainers(), spec::isOrdinaryInit).get(0);
          return spec.mapContainers(each -> each.equals(first) ? change.apply(each) : each);
        });
  }
}
