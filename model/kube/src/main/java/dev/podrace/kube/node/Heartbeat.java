package dev.podrace.kube.node;

import dev.podrace.model.Kubelet;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Reports the node every 10 s, and more often until it has been reported Ready. */
final class Heartbeat implements AutoCloseable {
  private static final Duration PERIOD = Duration.ofSeconds(10);
  private static final Duration FIRST_RETRY = Duration.ofMillis(50);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Calls.daemons("heartbeat"));
  private final CountDownLatch reportedReady = new CountDownLatch(1);
  private final NodeRegistration node;
  private final Kubelet kubelet;
  private final NodeRuntime runtime;
  private final PodWatch watch;
  private Duration retry = FIRST_RETRY;
  private String lastSaid = "";
  private String runtimeVersion = "";

  Heartbeat(NodeRegistration node, Kubelet kubelet, NodeRuntime runtime, PodWatch watch) {
    this.node = node;
    this.kubelet = kubelet;
    this.runtime = runtime;
    this.watch = watch;
  }

  void start() {
    thread.execute(this::beat);
  }

  boolean awaitReady(Duration patience) throws InterruptedException {
    return reportedReady.await(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void beat() {
    Duration wait = retry;
    retry = retry.compareTo(PERIOD.dividedBy(2)) < 0 ? retry.multipliedBy(2) : retry;
    try {
      Optional<String> trouble = runtime.trouble();
      if (trouble.isEmpty()) {
        runtimeVersion = runtime.version();
      }
      if (trouble.isEmpty() && !(kubelet.health().isRuntimeUp() && watch.isSynced())) {
        // A restart must not make a Ready node flap, so the first lists get a moment.
        if (reportedReady.getCount() > 0 && !retry.equals(wait)) {
          return;
        }
        trouble = Optional.of("the runtime's pods or the API server's cannot be listed");
      }
      node.report(trouble, runtimeVersion, Instant.now());
      say("node " + node.name() + trouble.map(why -> " is not ready: " + why).orElse(" is ready"));
      if (trouble.isEmpty()) {
        reportedReady.countDown();
        retry = FIRST_RETRY;
        wait = PERIOD;
      }
    } catch (RuntimeException e) {
      say("cannot report node " + node.name() + ": " + Calls.describe(e));
    } finally {
      if (!thread.isShutdown()) {
        var unused = thread.schedule(this::beat, wait.toMillis(), TimeUnit.MILLISECONDS);
      }
    }
  }

  private void say(String news) {
    if (!news.equals(lastSaid) && !thread.isShutdown()) {
      Calls.LOG.log(Level.INFO, news);
    }
    lastSaid = news;
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
