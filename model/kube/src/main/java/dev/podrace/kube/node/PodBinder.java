package dev.podrace.kube.node;

import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Stands in for the scheduler that a test cluster lacks: every unscheduled pod comes here. */
final class PodBinder implements AutoCloseable {
  private final KubernetesClient client;
  private final PodRequests requests;
  private final PodWatch watch;
  private final String nodeName;

  /** A round that waits serves every change that comes before it begins. */
  private final ExecutorService thread =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(1),
          Calls.daemons("binder"),
          new ThreadPoolExecutor.DiscardPolicy());

  PodBinder(KubernetesClient client, PodRequests requests, PodWatch watch, String nodeName) {
    this.client = client;
    this.requests = requests;
    this.watch = watch;
    this.nodeName = nodeName;
  }

  void start() {
    watch.onEveryChange(() -> thread.execute(this::bindAll));
  }

  private void bindAll() {
    for (Pod seen : watch.all()) {
      try {
        if (isUnscheduled(seen)) {
          // The watch may not show the last round's bindings yet.
          requests
              .get(PodMapping.nameOf(seen))
              .filter(PodBinder::isUnscheduled)
              .ifPresent(this::bind);
        }
      } catch (PortException | KubernetesClientException e) {
        Calls.LOG.log(
            Level.WARNING, "cannot bind " + PodMapping.nameOf(seen) + ": " + Calls.describe(e));
      }
    }
  }

  /** A mock server knows no bindings, and a real one lets nothing else set the node. */
  private void bind(Pod pod) {
    String uid = pod.getMetadata().getUid();
    try {
      requests.patch(PodMapping.nameOf(pod), new PodUid(uid), "/spec/nodeName", any -> nodeName);
    } catch (PortException e) {
      if (!(e.getCause() instanceof KubernetesClientException refusal)
          || refusal.getCode() != Calls.UNPROCESSABLE) {
        throw e;
      }
      client
          .bindings()
          .resource(
              new BindingBuilder()
                  .withNewMetadata()
                  .withNamespace(pod.getMetadata().getNamespace())
                  .withName(pod.getMetadata().getName())
                  .withUid(uid)
                  .endMetadata()
                  .withNewTarget()
                  .withKind("Node")
                  .withName(nodeName)
                  .endTarget()
                  .build())
          .create();
    }
  }

  private static boolean isUnscheduled(Pod pod) {
    return pod.getSpec() != null
        && Objects.toString(pod.getSpec().getNodeName(), "").isEmpty()
        && pod.getSpec().getSchedulingGates().isEmpty()
        && !pod.isMarkedForDeletion();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
