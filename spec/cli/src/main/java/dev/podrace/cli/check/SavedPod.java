package dev.podrace.cli.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.io.Json;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.PullPolicy;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.RestartRules;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pod in a saved counterexample. It is apart from {@link PodManifest}, which is free to grow. */
record SavedPod(
    String namespace,
    String name,
    Map<String, String> labels,
    List<String> finalizers,
    List<SavedContainer> initContainers,
    List<SavedContainer> containers,
    String restartPolicy,
    long terminationGracePeriodSeconds,
    boolean hostNetwork,
    List<String> volumes,
    @Nullable Long activeDeadlineSeconds,
    List<String> readinessGates,
    @Nullable Integer priority) {
  static SavedPod of(PodManifest pod) {
    PodSpec spec = pod.spec();
    return new SavedPod(
        pod.name().namespace(),
        pod.name().name(),
        new TreeMap<>(pod.labels()),
        pod.finalizers(),
        spec.initContainers().stream().map(SavedContainer::of).toList(),
        spec.containers().stream().map(SavedContainer::of).toList(),
        Json.name(spec.restartPolicy()),
        spec.terminationGracePeriod().toSeconds(),
        spec.hostNetwork(),
        spec.volumes(),
        spec.activeDeadline().map(Duration::toSeconds).orElse(null),
        spec.readinessGates(),
        spec.priority() == 0 ? null : spec.priority());
  }

  PodManifest manifest() {
    return new PodManifest(
        new PodName(requireNonNull(namespace), requireNonNull(name)),
        labels,
        finalizers,
        new PodSpec(
            initContainers.stream().map(SavedContainer::container).toList(),
            containers.stream().map(SavedContainer::container).toList(),
            Json.constant(RestartPolicy.class, restartPolicy).orElseThrow(),
            Duration.ofSeconds(terminationGracePeriodSeconds),
            hostNetwork,
            volumes,
            Optional.ofNullable(activeDeadlineSeconds).map(Duration::ofSeconds),
            readinessGates,
            requireNonNullElse(priority, 0),
            List.of()));
  }

  record SavedContainer(
      String name,
      String image,
      String pullPolicy,
      boolean sidecar,
      long milliCpu,
      long memoryBytes,
      Map<String, SavedProbe> probes,
      List<String> hooks,
      @Nullable SavedRules restartRules,
      @Nullable Boolean restartsOnResize) {
    static SavedContainer of(Container container) {
      Map<String, SavedProbe> probes = new TreeMap<>();
      container
          .probes()
          .forEach((type, probe) -> probes.put(Json.name(type), SavedProbe.of(probe)));
      Resources requests = container.requests();
      return new SavedContainer(
          container.name(),
          container.image(),
          Json.name(container.pullPolicy()),
          container.sidecar(),
          requests.milliCpu(),
          requests.memoryBytes(),
          probes,
          container.hooks().stream().map(Json::name).toList(),
          container.restartRules().map(SavedRules::of).orElse(null),
          container.restartsOnResize() ? true : null);
    }

    Container container() {
      Map<ProbeType, Probe> byType = new EnumMap<>(ProbeType.class);
      probes.forEach(
          (type, probe) ->
              byType.put(Json.constant(ProbeType.class, type).orElseThrow(), probe.probe()));
      return new Container(
          name,
          image,
          Json.constant(PullPolicy.class, pullPolicy).orElseThrow(),
          sidecar,
          new Resources(milliCpu, memoryBytes),
          byType,
          hooks.stream().map(hook -> Json.constant(HookType.class, hook).orElseThrow()).toList(),
          Optional.ofNullable(restartRules).map(SavedRules::rules),
          Boolean.TRUE.equals(restartsOnResize));
    }
  }

  record SavedProbe(
      long initialDelaySeconds, long periodSeconds, int successThreshold, int failureThreshold) {
    static SavedProbe of(Probe probe) {
      return new SavedProbe(
          probe.initialDelay().toSeconds(),
          probe.period().toSeconds(),
          probe.successThreshold(),
          probe.failureThreshold());
    }

    Probe probe() {
      return new Probe(
          Duration.ofSeconds(initialDelaySeconds),
          Duration.ofSeconds(periodSeconds),
          successThreshold,
          failureThreshold);
    }
  }

  record SavedRules(String policy, List<List<Integer>> exitsIn, List<List<Integer>> exitsNotIn) {
    static SavedRules of(RestartRules own) {
      return new SavedRules(Json.name(own.policy()), codes(own, true), codes(own, false));
    }

    private static List<List<Integer>> codes(RestartRules own, boolean in) {
      return own.rules().stream()
          .filter(rule -> rule.in() == in)
          .map(RestartRules.OnExit::codes)
          .toList();
    }

    RestartRules rules() {
      return new RestartRules(
          Json.constant(RestartPolicy.class, policy).orElseThrow(),
          Stream.concat(
                  exitsIn.stream().map(codes -> new RestartRules.OnExit(true, codes)),
                  exitsNotIn.stream().map(codes -> new RestartRules.OnExit(false, codes)))
              .toList());
    }
  }
}
