package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.cache.Lister;
import java.util.List;

/**
 * The cluster as a controller under {@link Interleavings} sees it. Anything else may happen between
 * two calls. A call that fails throws {@link KubernetesClientException} with the API server's code.
 */
public final class Cluster {
  /** What a search answers. */
  interface Calls {
    KubernetesClient client();

    <T extends HasMetadata> Lister<T> lister(Class<T> type);

    List<Pod> cachedPods();

    List<Pod> livePods();

    void create(Pod pod);

    void delete(Pod pod);

    void setCondition(Pod pod, String type, boolean status);

    void removeFinalizer(Pod pod, String finalizer);
  }

  private final Calls calls;

  Cluster(Calls calls) {
    this.calls = calls;
  }

  /**
   * Returns a fabric8 client whose namespace is {@code default}. Each of its requests is a step,
   * and it cannot watch.
   */
  public KubernetesClient client() {
    return calls.client();
  }

  /**
   * Returns an informer's cache of this kind, in all namespaces. It lags, even behind the
   * controller's own writes, and apart from those of other kinds. A key with no namespace is also
   * looked for in {@code default}.
   */
  public <T extends HasMetadata> Lister<T> lister(Class<T> type) {
    return calls.lister(type);
  }

  /**
   * Lists the pods in the informer's cache, in any order. It lags, even behind the controller's own
   * writes.
   */
  public List<Pod> cachedPods() {
    return calls.cachedPods();
  }

  /** Lists the pods that the API server has now, by name. */
  public List<Pod> livePods() {
    return calls.livePods();
  }

  /** Creates a pod. It fails with 409 if the name is taken. */
  public void create(Pod pod) {
    calls.create(pod);
  }

  /**
   * Deletes a pod with its grace period, unless it is gone. If the pod has a UID, as a listed one
   * has, that is a precondition, and a namesake gives 409.
   */
  public void delete(Pod pod) {
    calls.delete(pod);
  }

  /** Sets a condition of a listed pod, as the controller of a readiness gate does. */
  public void setCondition(Pod pod, String type, boolean status) {
    calls.setCondition(pod, type, status);
  }

  /** Removes a finalizer from a listed pod. */
  public void removeFinalizer(Pod pod, String finalizer) {
    calls.removeFinalizer(pod, finalizer);
  }
}
