package dev.podrace.model.port;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The API server, as far as it holds the pods that are bound to this node. */
public interface ApiServer {
  /**
   * Returns the pods, mirror pods included, oldest first. The list may lag, as a watch does. It is
   * never older than the one before, and a kubelet's first is a consistent read: an older one could
   * show a pod whose name has since gone to another.
   */
  List<Pod> listPods();

  /** Finds a pod by its name. */
  Optional<Pod> getPod(PodName name);

  /** Creates a pod with a new UID. Fails with {@code CONFLICT} if the name is taken. */
  Pod createPod(PodManifest manifest);

  /** Creates a static pod's mirror pod. Fails with {@code CONFLICT} if the name is taken. */
  Pod createMirrorPod(Pod staticPod);

  /**
   * Replaces a pod's status, except for other writers' conditions of types that the new one does
   * not have. Fails with {@code CONFLICT} if the pod of that name has another UID.
   */
  Pod patchStatus(PodName name, PodUid uid, PodStatus status);

  /** Sets one condition, as the controller of a readiness gate does. The UID is a precondition. */
  void patchCondition(PodName name, PodUid uid, PodCondition condition);

  /**
   * Removes a finalizer. A pod whose deletion waited only for that goes. The UID is a precondition.
   */
  void removeFinalizer(PodName name, PodUid uid, String finalizer);

  /**
   * Asks for a pod's deletion. With no grace, or in a terminal phase, the object goes as soon as it
   * has no finalizer. A second request can only shorten the period. Fails with {@code CONFLICT} if
   * the pod of that name has another UID.
   */
  void deletePod(PodName name, PodUid uid, Duration gracePeriod);

  /**
   * Sets what to call when a pod is added, removed or changed in more than the kubelet's part of
   * its status.
   */
  void onPodsChanged(Runnable listener);
}
