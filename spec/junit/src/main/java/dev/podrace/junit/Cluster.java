package dev.podrace.junit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as a controller under {@link Interleavings} sees it. Anything else may happen between
 * two calls. A call that fails throws {@link KubernetesClientException} with the API server's code.
 */
public final class Cluster {
  private final ApiServer api;
  private final Supplier<List<dev.podrace.model.pod.Pod>> cache;
  private final DeclaredPods declared;
  private volatile @Nullable Thread passThread;
  private volatile boolean calledFromOutside;

  Cluster(ApiServer api, Supplier<List<dev.podrace.model.pod.Pod>> cache, DeclaredPods declared) {
    this.api = api;
    this.cache = cache;
    this.declared = declared;
  }

  /**
   * Lists the pods in the informer's cache, by name. It lags, even behind the controller's own
   * writes.
   */
  public List<Pod> cachedPods() {
    return declared.render(call(cache));
  }

  /** Lists the pods that the API server has now, by name. */
  public List<Pod> livePods() {
    return declared.render(call(api::listPods));
  }

  /**
   * Creates one of the pods that were given to {@link Interleavings#mayCreate}. It fails with 409
   * if the name is taken.
   */
  public void create(Pod pod) {
    PodManifest manifest = declared.creatable(pod);
    call(() -> api.createPod(manifest));
  }

  /**
   * Deletes a pod with its grace period, unless it is gone. If the pod has a UID, as a listed one
   * has, that is a precondition, and a namesake gives 409.
   */
  public void delete(Pod pod) {
    PodName name = nameOf(pod);
    Optional<PodUid> uid =
        Optional.ofNullable(pod.getMetadata().getUid())
            .map(PodUid::new)
            .or(() -> call(() -> api.getPod(name)).map(found -> found.uid()));
    enter();
    try {
      uid.ifPresent(target -> api.deletePod(name, target, declared.gracePeriodOf(target)));
    } catch (PortException e) {
      if (e.kind() != PortException.Kind.NOT_FOUND) {
        throw translate(e);
      }
    }
  }

  /** Sets a condition of a listed pod, as the controller of a readiness gate does. */
  public void setCondition(Pod pod, String type, boolean status) {
    call(
        () -> {
          api.patchCondition(nameOf(pod), uidOf(pod), new PodCondition(type, status, ""));
          return pod;
        });
  }

  /** Removes a finalizer from a listed pod. */
  public void removeFinalizer(Pod pod, String finalizer) {
    call(
        () -> {
          api.removeFinalizer(nameOf(pod), uidOf(pod), finalizer);
          return pod;
        });
  }

  void during(Runnable pass) {
    passThread = Thread.currentThread();
    try {
      pass.run();
    } finally {
      passThread = null;
    }
  }

  /** Another thread's exception would be lost, and its call with it. */
  void requireOneThread() {
    if (calledFromOutside) {
      throw new IllegalStateException(
          "no verdict: the cluster was called from another thread, or after the pass. Make every call in the pass itself");
    }
  }

  private void enter() {
    if (!Thread.currentThread().equals(passThread)) {
      calledFromOutside = true;
      requireOneThread();
    }
  }

  private static PodName nameOf(Pod pod) {
    return new PodName(
        requireNonNullElse(pod.getMetadata().getNamespace(), "default"),
        pod.getMetadata().getName());
  }

  private static PodUid uidOf(Pod pod) {
    return new PodUid(
        requireNonNull(pod.getMetadata().getUid(), "the pod has no UID: pass one that was listed"));
  }

  private <T> T call(Supplier<T> request) {
    enter();
    try {
      return request.get();
    } catch (PortException e) {
      throw translate(e);
    }
  }

  private static KubernetesClientException translate(PortException failure) {
    int code =
        switch (failure.kind()) {
          case NOT_FOUND -> 404;
          case CONFLICT -> 409;
          case FAILED -> 504;
        };
    return new KubernetesClientException(failure.getMessage(), code, null);
  }
}
