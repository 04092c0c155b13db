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
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.lang.System.Logger.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * The node's pods, as a watch shows them. The informer lists again after a gap that the server
 * cannot fill. While the server is away, the pods stay as they were last seen.
 */
final class PodWatch implements AutoCloseable {
  private static final Comparator<Pod> OLDEST_FIRST =
      Comparator.comparing((Pod pod) -> String.valueOf(pod.getMetadata().getCreationTimestamp()))
          .thenComparing(PodMapping::nameOf);

  private static final long PAGE = 500;

  private final String nodeName;
  private final SharedIndexInformer<Pod> informer;
  private final Map<PodUid, Seen> listed = new ConcurrentHashMap<>();
  private volatile Runnable listener = () -> {};
  private volatile boolean synced;

  /** A pod in both forms. One that only a mock server would take is {@code invalid}. */
  record Seen(Pod whole, dev.podrace.model.pod.Pod model, Optional<String> invalid) {}

  PodWatch(KubernetesClient client, String nodeName, boolean allPods) {
    this.nodeName = nodeName;
    var pods = client.pods().inAnyNamespace();
    this.informer =
        (allPods ? pods : pods.withField("spec.nodeName", nodeName))
            // Without a limit the informer lists at any version, and a server that lags may answer.
            .withLimit(PAGE)
            .runnableInformer(0);
    informer.exceptionHandler(
        (started, failure) -> {
          Calls.LOG.log(Level.WARNING, "cannot watch pods: " + Calls.describe(failure));
          return true;
        });
    onEveryChange(() -> listener.run());
  }

  void start() {
    var unused =
        informer
            .start()
            .thenRun(
                () -> {
                  synced = true;
                  listener.run();
                });
  }

  void onPodsChanged(Runnable changed) {
    listener = changed;
  }

  void onEveryChange(Runnable changed) {
    informer.addEventHandler(
        new ResourceEventHandler<>() {
          @Override
          public void onAdd(Pod pod) {
            changed.run();
          }

          @Override
          public void onUpdate(Pod before, Pod after) {
            changed.run();
          }

          @Override
          public void onDelete(Pod pod, boolean missed) {
            changed.run();
          }
        });
  }

  boolean isSynced() {
    return synced;
  }

  /** Fails until the first list is whole: a pod that it left out would be killed as an orphan. */
  synchronized List<dev.podrace.model.pod.Pod> list() {
    if (!synced) {
      throw new PortException("the API server has not listed the node's pods yet");
    }
    List<Seen> all = all().stream().filter(this::isOurs).map(this::read).toList();
    Map<PodUid, Seen> byUid =
        all.stream().collect(Collectors.toMap(seen -> seen.model().uid(), seen -> seen));
    listed.putAll(byUid);
    listed.keySet().retainAll(byUid.keySet());
    return all.stream().map(Seen::model).toList();
  }

  /** Returns all that is watched, on whichever node. */
  List<Pod> all() {
    return informer.getStore().list().stream().sorted(OLDEST_FIRST).toList();
  }

  /** Finds a pod of the last list. */
  Optional<Seen> find(PodUid uid) {
    return Optional.ofNullable(listed.get(uid));
  }

  Optional<Pod> get(PodName name) {
    return Optional.ofNullable(
        informer.getStore().getByKey(Cache.namespaceKeyFunc(name.namespace(), name.name())));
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
    informer.close();
  }
}
