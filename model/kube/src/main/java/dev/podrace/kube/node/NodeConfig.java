package dev.podrace.kube.node;

import dev.podrace.model.ManualClock;
import dev.podrace.model.pod.HostPort;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.port.PodDetails;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The whole pods of both sources, as they were last listed, and what admission asks of them. */
final class NodeConfig implements NodeRuntime.Pods, PodDetails {
  private static final int PODS_KEPT = 4096;

  private final PodWatch watch;
  private final Optional<StaticPods> staticPods;
  private final NodeRuntime runtime;
  private final int speedUp;
  private final Optional<ManualClock> testClock;
  private final Map<PodUid, Duration> startsOnTestClock = new ConcurrentHashMap<>();

  /** Empty if the node takes any pod, wherever it asks to be placed. */
  private final Optional<NodeRegistration> placement;

  /** A force-deleted pod leaves the config before it lets go of its ports. */
  private final Map<PodUid, List<HostPort>> ports = Recent.map(PODS_KEPT);

  private Set<PodUid> lastListed = Set.of();
  private volatile Optional<Node> nodeAtLastArrival = Optional.empty();

  NodeConfig(
      PodWatch watch,
      Optional<StaticPods> staticPods,
      Optional<NodeRegistration> placement,
      NodeRuntime runtime,
      int speedUp,
      Optional<ManualClock> testClock) {
    this.watch = watch;
    this.staticPods = staticPods;
    this.placement = placement;
    this.runtime = runtime;
    this.speedUp = speedUp;
    this.testClock = testClock;
  }

  /**
   * Lists the API's pods. The Node is read after a new pod has been seen, since a refusal is for
   * good, and the label that the pod selects may be only a moment older than the pod.
   */
  synchronized List<dev.podrace.model.pod.Pod> listApiPods() {
    var pods = watch.list();
    Set<PodUid> uids = pods.stream().map(pod -> pod.uid()).collect(Collectors.toSet());
    if (!lastListed.containsAll(uids)) {
      nodeAtLastArrival = placement.map(NodeRegistration::read);
    }
    lastListed = uids;
    return pods;
  }

  @Override
  public Optional<Pod> find(PodUid uid) {
    return watch.find(uid).map(PodWatch.Seen::whole).or(() -> findStatic(uid));
  }

  @Override
  public Optional<String> unsupported(PodUid uid) {
    return watch
        .find(uid)
        .flatMap(PodWatch.Seen::invalid)
        .or(() -> find(uid).flatMap(runtime::unsupported));
  }

  /** A static pod must not wait for the API server, so it goes by what is known of the Node. */
  @Override
  public Optional<Refusal> mismatch(PodUid uid) {
    Optional<Node> node =
        findStatic(uid).isPresent()
            ? placement.map(NodeRegistration::lastKnown)
            : nodeAtLastArrival;
    return node.flatMap(here -> find(uid).flatMap(pod -> Placement.mismatch(pod, here)));
  }

  @Override
  public List<HostPort> hostPorts(PodUid uid) {
    if (placement.isPresent()) {
      find(uid)
          .map(pod -> Placement.hostPorts(pod.getSpec()))
          .filter(taken -> !taken.isEmpty())
          .ifPresent(taken -> ports.put(uid, taken));
    }
    return ports.getOrDefault(uid, List.of());
  }

  @Override
  public Duration activeFor(PodUid uid) {
    if (testClock.isPresent()) { // A status has real times, which say nothing of that clock.
      Duration now = testClock.get().elapsed();
      return now.minus(startsOnTestClock.computeIfAbsent(uid, unused -> now));
    }
    try {
      return find(uid)
          .map(Pod::getStatus)
          .map(PodStatus::getStartTime)
          .map(start -> Duration.between(Instant.parse(start), Instant.now()))
          .filter(time -> !time.isNegative())
          .map(time -> time.multipliedBy(speedUp))
          .orElse(Duration.ZERO);
    } catch (DateTimeParseException e) {
      return Duration.ZERO; // A mock server takes any text for a time.
    }
  }

  private Optional<Pod> findStatic(PodUid uid) {
    return staticPods.flatMap(source -> source.find(uid));
  }
}
