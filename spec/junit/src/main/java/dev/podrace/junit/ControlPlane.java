package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Does for one node what a test's cluster lacks: it binds pods, and on the mock server it makes a
 * deletion graceful. The mock removes an object at once unless it has a finalizer, so each of the
 * node's pods gets one until it has stopped.
 */
final class ControlPlane implements AutoCloseable {
  static final String FINALIZER = "podrace.dev/graceful-deletion";

  private final KubernetesClient client;
  private final String nodeName;
  private final boolean mock;

  /** Empty stands for all. */
  private final Set<String> namespaces;

  private Optional<SharedIndexInformer<Pod>> informer = Optional.empty();
  private volatile String lastRefusal = "";
  private boolean closed;

  ControlPlane(KubernetesClient client, boolean mock, String nodeName, Set<String> namespaces) {
    this.client = client;
    this.nodeName = nodeName;
    this.mock = mock;
    this.namespaces = namespaces.isEmpty() && !mock ? Set.of(namespaceOf(client)) : namespaces;
  }

  static String namespaceOf(KubernetesClient client) {
    return Objects.requireNonNullElse(client.getNamespace(), "default");
  }

  /** Tends each pod from now on, whenever it changes. */
  void start() {
    informer =
        Optional.of(
            client
                .pods()
                .inAnyNamespace()
                .inform(
                    new ResourceEventHandler<>() {
                      @Override
                      public void onAdd(Pod pod) {
                        tend(pod);
                      }

                      @Override
                      public void onUpdate(Pod before, Pod after) {
                        tend(after);
                      }

                      @Override
                      public void onDelete(Pod pod, boolean missed) {}
                    }));
  }

  /** Tends these pods now, and says whether any needed it. */
  boolean tendAll(List<Pod> pods) {
    boolean any = false;
    for (Pod pod : pods) {
      any |= tend(pod);
    }
    return any;
  }

  boolean hosts(Pod pod) {
    return nodeName.equals(nodeOf(pod));
  }

  String whyNotHosted(Pod pod) {
    if (!nodeOf(pod).isEmpty()) {
      return "It is bound to node '%s', and this is '%s': see named()."
          .formatted(nodeOf(pod), nodeName);
    }
    return schedulesIn(pod)
        ? "It is not bound to a node: it has scheduling gates, no spec, or is being deleted."
        : "Only pods in " + namespaces + " are bound to this node: see schedulingIn().";
  }

  /** Returns why the last write failed, which is mostly that another writer came first. */
  String lastRefusal() {
    return lastRefusal;
  }

  /** Deletes a pod whose node has gone, as the pod garbage collector does. */
  void evict(Pod pod) {
    client.pods().resource(pod).withGracePeriod(0).delete();
    if (pod.hasFinalizer(FINALIZER)) {
      Optional.ofNullable(client.pods().resource(pod).get()).ifPresent(this::release);
    }
  }

  private synchronized boolean tend(Pod pod) {
    try {
      if (closed) {
        return false;
      } else if (needsNode(pod)) {
        bind(pod);
      } else if (!mock || !hosts(pod)) {
        return false;
      } else if (!pod.isMarkedForDeletion() && !pod.hasFinalizer(FINALIZER)) {
        patch(pod, Map.of("/metadata/finalizers", held(pod)));
      } else if (pod.isMarkedForDeletion() && pod.hasFinalizer(FINALIZER) && hasStopped(pod)) {
        release(pod);
      } else {
        return false;
      }
    } catch (KubernetesClientException e) {
      // If the pod has changed, its new version is tended in turn.
      lastRefusal = String.valueOf(e.getMessage());
    }
    return true;
  }

  private boolean needsNode(Pod pod) {
    return pod.getSpec() != null
        && nodeOf(pod).isEmpty()
        && schedulesIn(pod)
        && pod.getSpec().getSchedulingGates().isEmpty()
        && !pod.isMarkedForDeletion();
  }

  private boolean schedulesIn(Pod pod) {
    return namespaces.isEmpty() || namespaces.contains(pod.getMetadata().getNamespace());
  }

  /** On the mock it is one write, so that no pod that we bind can start without the finalizer. */
  private void bind(Pod pod) {
    if (mock) {
      patch(pod, Map.of("/spec/nodeName", nodeName, "/metadata/finalizers", held(pod)));
      return;
    }
    client
        .bindings()
        .resource(
            new BindingBuilder()
                .withNewMetadata()
                .withNamespace(pod.getMetadata().getNamespace())
                .withName(pod.getMetadata().getName())
                .withUid(pod.getMetadata().getUid())
                .endMetadata()
                .withNewTarget()
                .withKind("Node")
                .withName(nodeName)
                .endTarget()
                .build())
        .create();
  }

  private void release(Pod pod) {
    patch(pod, Map.of("/metadata/finalizers", othersFinalizers(pod).toList()));
  }

  /** It holds only for the version that was read. The mock never answers a "test" that fails. */
  private void patch(Pod pod, Map<String, Object> fields) {
    List<Map<String, Object>> steps = new ArrayList<>();
    String version = pod.getMetadata().getResourceVersion();
    steps.add(Map.of("op", "replace", "path", "/metadata/resourceVersion", "value", version));
    fields.forEach((path, value) -> steps.add(Map.of("op", "add", "path", path, "value", value)));
    client
        .pods()
        .resource(pod)
        .patch(PatchContext.of(PatchType.JSON), client.getKubernetesSerialization().asJson(steps));
  }

  private static List<String> held(Pod pod) {
    return Stream.concat(othersFinalizers(pod), Stream.of(FINALIZER)).toList();
  }

  private static Stream<String> othersFinalizers(Pod pod) {
    return pod.getFinalizers().stream().filter(each -> !each.equals(FINALIZER));
  }

  private static boolean hasStopped(Pod pod) {
    String phase = pod.getStatus() == null ? null : pod.getStatus().getPhase();
    return "Succeeded".equals(phase) || "Failed".equals(phase);
  }

  private static String nodeOf(Pod pod) {
    return pod.getSpec() == null ? "" : Objects.toString(pod.getSpec().getNodeName(), "");
  }

  /** Once this returns, no write is in flight or will begin. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    informer.ifPresent(SharedIndexInformer::close);
  }
}
