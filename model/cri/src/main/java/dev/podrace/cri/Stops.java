package dev.podrace.cri;

import dev.podrace.cri.wire.Wire;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Splits CRI's stop, which returns only when the container has exited, into a begin and an end. */
final class Stops {
  private static final Duration LONGEST = Duration.ofDays(365);

  private final CriChannel cri;
  private final Executor threads;
  private final Runnable stopped;
  private final Consumer<PodUid> failed;

  /** When each container is due to be killed, as time since an arbitrary origin. */
  private final Map<ContainerId, Duration> deadlines = new HashMap<>();

  private final Map<ContainerId, PortException> failures = new HashMap<>();

  Stops(CriChannel cri, Executor threads, Runnable stopped, Consumer<PodUid> failed) {
    this.cri = cri;
    this.threads = threads;
    this.stopped = stopped;
    this.failed = failed;
  }

  /** A stop that has ended badly fails one call, and the call after that begins another. */
  synchronized boolean begin(ContainerId container, Duration asked) {
    PortException failure = failures.remove(container);
    if (failure != null) {
      throw failure;
    }
    Duration grace = Collections.min(List.of(asked, LONGEST));
    Duration deadline = Duration.ofNanos(System.nanoTime()).plus(grace);
    Duration known = deadlines.get(container);
    if (known == null || deadline.compareTo(known) < 0) {
      deadlines.put(container, deadline);
      threads.execute(() -> stop(container, grace));
    }
    return known == null;
  }

  synchronized void forget(Predicate<ContainerId> gone) {
    deadlines.keySet().removeIf(gone);
    failures.keySet().removeIf(gone);
  }

  private void stop(ContainerId container, Duration grace) {
    long seconds = grace.plusMillis(999).toSeconds();
    var request =
        Wire.StopContainer.newBuilder().setId(Marks.bare(container)).setTimeoutSeconds(seconds);
    try {
      cri.call(
          "StopContainer", request.build(), CriChannel.NOTHING, grace.plus(CriChannel.DEADLINE));
    } catch (PortException e) {
      if (e.kind() != PortException.Kind.NOT_FOUND) {
        noteFailure(container, e);
        failed.accept(container.pod());
      }
    }
    stopped.run();
  }

  private synchronized void noteFailure(ContainerId container, PortException failure) {
    deadlines.remove(container);
    failures.put(container, failure);
  }
}
