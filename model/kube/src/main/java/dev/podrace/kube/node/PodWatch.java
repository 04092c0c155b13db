package dev.podrace.kube.node;

import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The node's pods, as a watch shows them. While the server is away, they stay as last seen. */
final class PodWatch implements AutoCloseable {
  private static final Comparator<Pod> OLDEST_FIRST =
      Comparator.comparing((Pod pod) -> String.valueOf(pod.getMetadata().getCreationTimestamp()))
          .thenComparing(PodMapping::nameOf);

  /** A watch that has said nothing for this long may be dead. */
  static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);

  private final String nodeName;
  private final Thread reflector;
  private final Map<PodUid, Seen> listed = new ConcurrentHashMap<>();
  private volatile Runnable listener = () -> {};
  private volatile Map<PodName, Pod> watched = Map.of();
  private volatile boolean synced;

  /** A pod in both forms. One that only a mock server would take is {@code invalid}. */
  record Seen(Pod whole, dev.podrace.model.pod.Pod model, Optional<String> invalid) {}

  PodWatch(KubernetesClient client, String nodeName, boolean allPods, Duration longestSilence) {
    this.nodeName = nodeName;
    var pods = client.pods().inAnyNamespace();
    this.reflector =
        Calls.daemons("watch")
            .newThread(
                new PodReflector(
                    allPods ? pods : pods.withField("spec.nodeName", nodeName),
                    longestSilence,
                    client.getConfiguration().getWatchReconnectInterval(),
                    this::show));
  }

  void start() {
    reflector.start();
  }

  void onPodsChanged(Runnable changed) {
    listener = changed;
  }

  private void show(Map<PodName, Pod> pods) {
    watched = pods;
    synced = true;
    listener.run();
  }

  boolean isSynced() {
    return synced;
  }

  /** Fails until the first list is whole: a pod that it left out would be killed as an orphan. */
  synchronized List<dev.podrace.model.pod.Pod> list() {
    if (!synced) {
      throw new PortException("the API server has not listed the node's pods yet");
    }
    List<Seen> all = ours().stream().map(this::read).toList();
    Map<PodUid, Seen> byUid =
        all.stream().collect(Collectors.toMap(seen -> seen.model().uid(), seen -> seen));
    listed.putAll(byUid);
    listed.keySet().retainAll(byUid.keySet());
    return all.stream().map(Seen::model).toList();
  }

  List<Pod> ours() {
    return watched.values().stream().filter(this::isOurs).sorted(OLDEST_FIRST).toList();
  }

  /** Finds a pod of the last list. */
  Optional<Seen> find(PodUid uid) {
    return Optional.ofNullable(listed.get(uid));
  }

  Optional<Pod> get(PodName name) {
    return Optional.ofNullable(watched.get(name));
  }

  boolean isOurs(Pod pod) {
    return pod.getSpec() != null && nodeName.equals(pod.getSpec().getNodeName());
  }

  /** Reading a spec is the costly part, and most changes leave it alone. */
  Seen read(Pod pod) {
    Seen known = listed.get(new PodUid(pod.getMetadata().getUid()));
    if (known != null && known.whole().getMetadata().equals(pod.getMetadata())) {
      return known;
    }
    if (known != null && Objects.equals(known.whole().getSpec(), pod.getSpec())) {
      return new Seen(pod, PodMapping.toModel(pod, known.model().spec()), known.invalid());
    }
    try {
      Pod bare = new PodBuilder().withNewMetadata().withName("spec").endMetadata().build();
      bare.setSpec(pod.getSpec());
      PodSpec spec = Manifests.of(bare).manifest().spec();
      return new Seen(pod, PodMapping.toModel(pod, spec), Optional.empty());
    } catch (ManifestException e) {
      PodSpec nothing = PodSpec.of(Container.of("invalid", "invalid"));
      return new Seen(pod, PodMapping.toModel(pod, nothing), Optional.ofNullable(e.getMessage()));
    }
  }

  @Override
  public void close() {
    reflector.interrupt();
  }
}
