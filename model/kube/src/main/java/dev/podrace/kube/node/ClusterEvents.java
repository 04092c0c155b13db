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
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Sends events in order, from a thread of its own. As in the kubelet, they wait for a server that
 * is away, and one that the server refuses is dropped.
 */
final class ClusterEvents implements EventRecorder, AutoCloseable {
  static final Duration PAUSE = Duration.ofSeconds(10);
  private static final int TRIES = 12;
  private static final int WAITING = 1000;
  private static final int TOO_MANY_REQUESTS = 429;

  private final KubernetesClient client;
  private final EventSeries series;
  private final SpamFilter spam;
  private final Duration pause;
  private final ExecutorService sender =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(WAITING),
          Calls.daemons("events"),
          new ThreadPoolExecutor.DiscardPolicy());

  ClusterEvents(KubernetesClient client, EventSeries series, SpamFilter spam, Duration pause) {
    this.client = client;
    this.series = series;
    this.spam = spam;
    this.pause = pause;
  }

  @Override
  public void record(PodEvent event) {
    Instant now = Instant.now();
    Event next = series.next(event, now); // One that is held back still counts.
    if (spam.lets(event, now)) {
      sender.execute(
          () -> {
            try {
              send(next);
            } catch (InterruptedException e) {
              // The node has been closed.
            }
          });
    }
  }

  private void send(Event event) throws InterruptedException {
    for (int tried = 1; ; tried++) {
      try {
        if (event.getCount() == 1 || !update(event)) {
          client.v1().events().resource(event).create();
        }
        return;
      } catch (KubernetesClientException e) {
        if (e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
          return; // An earlier try got through, and only its answer was lost.
        }
        boolean mayPass =
            e.getCode() <= 0
                || e.getCode() == TOO_MANY_REQUESTS
                || e.getCode() >= HttpURLConnection.HTTP_INTERNAL_ERROR;
        if (!mayPass || tried == TRIES) {
          Calls.LOG.log(Level.WARNING, "dropped an event: " + Calls.describe(e));
          return;
        }
      }
      // The first pause is random, so that nodes do not all come back at once.
      double share = tried == 1 ? ThreadLocalRandom.current().nextDouble() : 1;
      Thread.sleep(Math.round(pause.toMillis() * share));
    }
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
