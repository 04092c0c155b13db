package dev.podrace.cri;

import dev.podrace.cri.wire.Wire;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The runtime's images. Each pull has a thread, and sends no credentials. */
final class CriImages implements Images {
  private static final Duration PULL_DEADLINE = Duration.ofMinutes(30);

  private final CriChannel cri;
  private final Executor threads;
  private final Map<Pull, CompletableFuture<Optional<PortException>>> pulls =
      new ConcurrentHashMap<>();
  private volatile Consumer<PodUid> listener = pod -> {};

  private record Pull(PodUid pod, String image) {}

  CriImages(CriChannel cri, Executor threads) {
    this.cri = cri;
    this.threads = threads;
  }

  @Override
  public boolean isPresent(String image) {
    return cri.call("ImageStatus", query(image), Wire.ImageReport.getDefaultInstance()).hasImage();
  }

  /** An outcome is told once, so that the pull policy Always pulls again for the next start. */
  @Override
  public boolean ensurePulled(PodUid pod, String image) {
    Pull pull = new Pull(pod, image);
    CompletableFuture<Optional<PortException>> fresh = new CompletableFuture<>();
    CompletableFuture<Optional<PortException>> known = pulls.putIfAbsent(pull, fresh);
    if (known == null) {
      threads.execute(
          () -> {
            fresh.complete(pull(image));
            listener.accept(pod);
          });
    }
    if (known == null || !known.isDone()) {
      return false;
    }
    pulls.remove(pull);
    Optional<PortException> failure = known.join();
    if (failure.isPresent()) {
      throw failure.get();
    }
    return true;
  }

  @Override
  public void onSettled(Consumer<PodUid> settled) {
    listener = settled;
  }

  void forget(PodUid pod) {
    pulls.keySet().removeIf(pull -> pull.pod().equals(pod));
  }

  private Optional<PortException> pull(String image) {
    try {
      cri.call("PullImage", query(image), CriChannel.NOTHING, PULL_DEADLINE);
      return Optional.empty();
    } catch (PortException e) {
      return Optional.of(e);
    }
  }

  private static Wire.ImageQuery query(String image) {
    return Wire.ImageQuery.newBuilder().setImage(CriChannel.id(image)).build();
  }
}
