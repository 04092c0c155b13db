package dev.podrace.junit;

import dev.podrace.kube.node.NodeRuntime;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PodDetails;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The in-memory runtime on a test's clock, with the test's scripts. */
final class ClockedRuntime implements NodeRuntime {
  final ManualClock clock = new ManualClock();
  final Map<String, ContainerScript> scripts = new ConcurrentHashMap<>();

  private final NodeRuntime scripted =
      new ScriptedRuntime((pod, container) -> Optional.ofNullable(scripts.get(container)));
  private volatile Pods pods = uid -> Optional.empty();

  /** Finds a pod as the node last listed it. */
  Optional<Pod> listed(PodUid uid) {
    return pods.find(uid);
  }

  @Override
  public void plugInto(Kubelet.Builder kubelet, Pods config) {
    pods = config;
    scripted.plugInto(kubelet, config);
    kubelet.clock(clock);
    if (config instanceof PodDetails details) {
      kubelet.podDetails(new AgesOnTheClock(details, clock, new ConcurrentHashMap<>()));
    }
  }

  @Override
  public Optional<String> unsupported(Pod pod) {
    return scripted.unsupported(pod);
  }

  @Override
  public List<Instance> instances(PodUid pod, String container) {
    return scripted.instances(pod, container);
  }

  @Override
  public String version() {
    return scripted.version();
  }

  @Override
  public Optional<String> trouble() {
    return scripted.trouble();
  }

  /** A restarted kubelet would otherwise count an active deadline from a wall-clock start time. */
  private record AgesOnTheClock(PodDetails rest, ManualClock clock, Map<PodUid, Duration> starts)
      implements PodDetails {
    @Override
    public Optional<String> unsupported(PodUid pod) {
      return rest.unsupported(pod);
    }

    @Override
    public Duration activeFor(PodUid pod) {
      Duration now = clock.elapsed();
      return now.minus(starts.computeIfAbsent(pod, unused -> now));
    }
  }
}
