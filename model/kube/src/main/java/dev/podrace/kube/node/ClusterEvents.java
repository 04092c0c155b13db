package dev.podrace.kube.node;

import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.port.EventRecorder;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.lang.System.Logger.Level;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Sends events in order, from a thread of its own. One that does not get through is dropped. */
final class ClusterEvents implements EventRecorder, AutoCloseable {
  private static final int WAITING = 1000;

  private final KubernetesClient client;
  private final EventSeries series;
  private final ExecutorService sender =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(WAITING),
          Calls.daemons("events"),
          new ThreadPoolExecutor.DiscardPolicy());

  ClusterEvents(KubernetesClient client, EventSeries series) {
    this.client = client;
    this.series = series;
  }

  @Override
  public void record(PodEvent event) {
    Event next = series.next(event, Instant.now());
    sender.execute(
        () -> {
          try {
            if (next.getCount() == 1 || !update(next)) {
              client.v1().events().resource(next).create();
            }
          } catch (KubernetesClientException e) {
            Calls.LOG.log(Level.WARNING, "dropped an event: " + Calls.describe(e));
          }
        });
  }

  /** Says whether there was an event to update: it may have expired, or have been dropped. */
  private boolean update(Event event) {
    Map<String, Object> patch =
        Map.of("count", event.getCount(), "lastTimestamp", event.getLastTimestamp());
    try {
      client
          .v1()
          .events()
          .resource(event)
          .patch(
              PatchContext.of(PatchType.JSON_MERGE),
              client.getKubernetesSerialization().asJson(patch));
      return true;
    } catch (KubernetesClientException e) {
      if (e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public void close() {
    sender.shutdownNow();
  }
}
