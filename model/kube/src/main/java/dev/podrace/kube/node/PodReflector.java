package dev.podrace.kube.node;

import dev.podrace.model.pod.PodName;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.utils.ExponentialBackoffIntervalCalculator;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists pods and then watches them, until its thread is interrupted. It lists again after a failure
 * or a gap that the server cannot fill.
 *
 * <p>A connection that has died without a word looks like a quiet one, and fabric8's informer
 * trusts it for up to ten minutes. So a silent watch is replaced, from the version that it reached.
 */
final class PodReflector implements Runnable {
  /** The server sends a bookmark about 2 s before a watch's end, which keeps the version fresh. */
  private static final long BOOKMARK_LEAD_SECONDS = 2;

  private final FilterWatchListDeletable<Pod, PodList, PodResource> source;
  private final Duration longestSilence;
  private final ExponentialBackoffIntervalCalculator backOff;
  private final Consumer<Map<PodName, Pod>> publish;
  private final Map<PodName, Pod> pods = new HashMap<>();
  private @Nullable String version;

  private record Change(Watcher.Action action, Pod pod) {}

  PodReflector(
      FilterWatchListDeletable<Pod, PodList, PodResource> source,
      Duration longestSilence,
      int firstRetryMillis,
      Consumer<Map<PodName, Pod>> publish) {
    this.source = source;
    this.longestSilence = longestSilence;
    this.backOff = new ExponentialBackoffIntervalCalculator(firstRetryMillis, -1);
    this.publish = publish;
  }

  @Override
  public void run() {
    try {
      while (true) {
        try {
          list();
          while (watch()) {
            backOff.resetReconnectAttempts();
          }
        } catch (RuntimeException e) {
          if (Thread.currentThread().isInterrupted()) {
            return;
          }
          Calls.LOG.log(Level.WARNING, "cannot watch pods: " + Calls.describe(e));
        }
        TimeUnit.MILLISECONDS.sleep(backOff.nextReconnectInterval());
      }
    } catch (InterruptedException e) {
      // The node has been closed.
    }
  }

  /** It names no version, since a server that lags could then bring a deleted pod back. */
  private void list() {
    PodList list = source.list();
    pods.clear();
    list.getItems().forEach(pod -> pods.put(PodMapping.nameOf(pod), pod));
    version = list.getMetadata().getResourceVersion();
  }

  /** Follows one watch, and says whether another can take up where it ends. */
  private boolean watch() throws InterruptedException {
    BlockingQueue<Change> changes = new LinkedBlockingQueue<>();
    Watch watch;
    try {
      watch =
          source.watch(
              new ListOptionsBuilder()
                  .withResourceVersion(version)
                  .withAllowWatchBookmarks(true)
                  .withTimeoutSeconds(longestSilence.toSeconds() + BOOKMARK_LEAD_SECONDS - 1)
                  .build(),
              new Watcher<>() {
                @Override
                public void eventReceived(Action action, Pod pod) {
                  changes.add(new Change(action, pod));
                }

                @Override
                public void onClose(WatcherException cause) {
                  changes.add(new Change(Action.ERROR, new Pod()));
                }
              });
    } finally {
      // Not sooner: the mock server replays no deletion that came before the watch.
      publish.accept(Map.copyOf(pods));
    }
    try (watch) {
      while (true) {
        Change next = changes.poll(longestSilence.toMillis(), TimeUnit.MILLISECONDS);
        if (next == null || next.action() == Watcher.Action.ERROR) {
          return next == null;
        }
        version = next.pod().getMetadata().getResourceVersion();
        if (next.action() == Watcher.Action.BOOKMARK) {
          return true; // The client would wait for the watch's end, and a second longer.
        } else if (next.action() == Watcher.Action.DELETED) {
          pods.remove(PodMapping.nameOf(next.pod()));
        } else {
          pods.put(PodMapping.nameOf(next.pod()), next.pod());
        }
        publish.accept(Map.copyOf(pods));
      }
    }
  }
}
