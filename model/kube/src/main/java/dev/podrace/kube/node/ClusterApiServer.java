package dev.podrace.kube.node;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The API server port over a real one. Lists come from the watch; all else is a request. */
final class ClusterApiServer implements ApiServer {
  private final PodRequests requests;
  private final PodWatch watch;
  private final Stamps stamps;
  private final NodeRegistration node;
  private final NodeConfig pods;

  ClusterApiServer(
      PodRequests requests, PodWatch watch, Stamps stamps, NodeRegistration node, NodeConfig pods) {
    this.requests = requests;
    this.watch = watch;
    this.stamps = stamps;
    this.node = node;
    this.pods = pods;
  }

  @Override
  public List<Pod> listPods() {
    return pods.listApiPods();
  }

  @Override
  public Optional<Pod> getPod(PodName name) {
    return requests.get(name).filter(watch::isOurs).map(pod -> watch.read(pod).model());
  }

  @Override
  public Pod createPod(PodManifest manifest) {
    throw notForANode();
  }

  @Override
  public Pod createMirrorPod(Pod staticPod) {
    var whole =
        pods.find(staticPod.uid())
            .orElseThrow(
                () -> new PortException("the manifest of " + staticPod.name() + " is gone"));
    var mirror =
        new PodBuilder(whole)
            .editMetadata()
            .withUid(null)
            .withFinalizers(List.of())
            .addToAnnotations(PodMapping.MIRROR, staticPod.uid().value())
            .withOwnerReferences(node.asOwner())
            .endMetadata()
            .build();
    return watch.read(requests.create(mirror)).model();
  }

  @Override
  public Pod patchStatus(PodName name, PodUid uid, PodStatus status) {
    var patched =
        requests.patchStatus(
            name,
            uid,
            pod -> stamps.statusOf(watch.read(pod).model().withStatus(status), pod.getStatus()));
    return watch.read(patched).model();
  }

  @Override
  public void patchCondition(PodName name, PodUid uid, PodCondition condition) {
    throw notForANode();
  }

  @Override
  public void removeFinalizer(PodName name, PodUid uid, String finalizer) {
    throw notForANode();
  }

  @Override
  public void deletePod(PodName name, PodUid uid, Duration gracePeriod) {
    requests.delete(name, uid, gracePeriod);
  }

  @Override
  public void onPodsChanged(Runnable listener) {
    watch.onPodsChanged(listener);
  }

  /** The kubelet never makes these calls, and a user of the cluster has its client. */
  private static UnsupportedOperationException notForANode() {
    return new UnsupportedOperationException(
        "a node has no right to this: use the cluster's client");
  }
}
