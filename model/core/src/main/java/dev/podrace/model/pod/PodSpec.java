package dev.podrace.model.pod;

import dev.podrace.model.cell.Lists;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a pod is to run.
 *
 * @param volumes the names of the volumes that must be mounted before anything starts
 * @param activeDeadline how long the pod may be active before it is failed
 * @param readinessGates the types of the conditions, set by others, that Ready also needs
 * @param ephemeralContainers those that were added to debug it; they run once, and count for
 *     nothing
 */
public record PodSpec(
    List<Container> initContainers,
    List<Container> containers,
    RestartPolicy restartPolicy,
    Duration terminationGracePeriod,
    boolean hostNetwork,
    List<String> volumes,
    Optional<Duration> activeDeadline,
    List<String> readinessGates,
    int priority,
    List<Container> ephemeralContainers) {
  /** The least priority of a pod that the node cannot do without. */
  public static final int CRITICAL_PRIORITY = 2_000_000_000;

  private static final int KILLED = 137;

  /** Refuses a spec that the API server refuses. */
  public PodSpec {
    initContainers = List.copyOf(initContainers);
    containers = List.copyOf(containers);
    volumes = List.copyOf(volumes);
    readinessGates = List.copyOf(readinessGates);
    ephemeralContainers = List.copyOf(ephemeralContainers);
    if (activeDeadline.filter(limit -> limit.isNegative() || limit.isZero()).isPresent()) {
      throw new IllegalArgumentException("an active deadline must be positive");
    }
    if (containers.isEmpty()) {
      throw new IllegalArgumentException("a pod needs at least one container");
    }
    if (terminationGracePeriod.isNegative()) {
      throw new IllegalArgumentException("a grace period cannot be negative");
    }
    Set<String> names = new HashSet<>();
    for (Container container :
        Lists.<Container>concat(initContainers, Lists.concat(containers, ephemeralContainers))) {
      if (!names.add(container.name())) {
        throw new IllegalArgumentException("two containers are named " + container.name());
      }
    }
    if (containers.stream().anyMatch(Container::sidecar)) {
      throw new IllegalArgumentException("a sidecar belongs among the init containers");
    }
    if (initContainers.stream()
        .anyMatch(
            init -> !init.sidecar() && !(init.probes().isEmpty() && init.hooks().isEmpty()))) {
      throw new IllegalArgumentException(
          "of init containers, only sidecars may have probes or hooks");
    }
  }

  /** Returns a spec with the API's defaults: restart policy Always and 30 s of grace. */
  public static PodSpec of(Container... containers) {
    return new PodSpec(
        List.of(),
        List.of(containers),
        RestartPolicy.ALWAYS,
        Duration.ofSeconds(30),
        false,
        List.of(),
        Optional.empty(),
        List.of());
  }

  /** Describes a pod of priority 0 with no ephemeral container. */
  public PodSpec(
      List<Container> initContainers,
      List<Container> containers,
      RestartPolicy restartPolicy,
      Duration terminationGracePeriod,
      boolean hostNetwork,
      List<String> volumes,
      Optional<Duration> activeDeadline,
      List<String> readinessGates) {
    this(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        0,
        List.of());
  }

  /** Returns a copy with these init containers and sidecars, in starting order. */
  public PodSpec withInitContainers(Container... inits) {
    return new PodSpec(
        List.of(inits),
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with these app containers. */
  public PodSpec withContainers(List<Container> apps) {
    return new PodSpec(
        initContainers,
        apps,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with these ephemeral containers. */
  public PodSpec withEphemeralContainers(List<Container> all) {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        all);
  }

  /** Returns a copy with this restart policy. */
  public PodSpec withRestartPolicy(RestartPolicy policy) {
    return new PodSpec(
        initContainers,
        containers,
        policy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with this grace period. */
  public PodSpec withTerminationGracePeriod(Duration grace) {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        grace,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with this priority. */
  public PodSpec withPriority(int value) {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        value,
        ephemeralContainers);
  }

  /** Returns a copy with the node's network. */
  public PodSpec onHostNetwork() {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        true,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with these volumes. */
  public PodSpec withVolumes(String... names) {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        List.of(names),
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with this active deadline. */
  public PodSpec withActiveDeadline(Duration deadline) {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        Optional.of(deadline),
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns a copy with these readiness gates, which are types of conditions. */
  public PodSpec withReadinessGates(String... conditionTypes) {
    return new PodSpec(
        initContainers,
        containers,
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        List.of(conditionTypes),
        priority,
        ephemeralContainers);
  }

  /** Returns a copy in which every init and app container has been through {@code change}. */
  public PodSpec mapContainers(UnaryOperator<Container> change) {
    return new PodSpec(
        initContainers.stream().map(change).toList(),
        containers.stream().map(change).toList(),
        restartPolicy,
        terminationGracePeriod,
        hostNetwork,
        volumes,
        activeDeadline,
        readinessGates,
        priority,
        ephemeralContainers);
  }

  /** Returns the init containers, then the app containers. */
  public List<Container> allContainers() {
    return Lists.concat(initContainers, containers);
  }

  /** Returns the most that the pod asks for at one time, during initialisation or after it. */
  public Resources requests() {
    Resources lasting = Resources.NONE;
    Resources peak = Resources.NONE;
    for (Container container : allContainers()) {
      Resources now = lasting.plus(container.requests());
      peak = peak.max(now);
      lasting = isOrdinaryInit(container) ? lasting : now;
    }
    return peak;
  }

  /** Says whether any init container is a sidecar. */
  public boolean hasSidecars() {
    return initContainers.stream().anyMatch(Container::sidecar);
  }

  /** Finds an init, app or ephemeral container. */
  public Optional<Container> container(String name) {
    return Lists.last(
        Lists.concat(allContainers(), ephemeralContainers), each -> each.name().equals(name));
  }

  /** Says whether this is an init container that must run to completion: not a sidecar. */
  public boolean isOrdinaryInit(Container container) {
    return !container.sidecar() && initContainers.contains(container);
  }

  /**
   * Says whether the container is restarted, in the same sandbox, after it exits with this code.
   */
  public boolean restarts(Container container, int exitCode) {
    boolean byPolicy =
        container
            .restartRules()
            .map(own -> own.restartsAfter(exitCode))
            .orElse(restartPolicy.restartsAfter(exitCode));
    return container.sidecar()
        || (byPolicy
            && !ephemeralContainers.contains(container)
            && (exitCode != 0 || !isOrdinaryInit(container)));
  }

  /** Says whether the container is restarted after it has been killed, or lost. */
  public boolean outlivesAKill(Container container) {
    return restarts(container, KILLED);
  }
}
