package dev.podrace.cri;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.HookResult;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs each hook of a container once, in the background. A restarted node finds the result of a
 * postStart hook that had ended on disk, and runs one that was cut off again.
 */
final class Hooks {
  private final Handlers handlers;
  private final PodDirectories directories;
  private final ExecutorService threads;
  private final Consumer<PodUid> ended;
  private final Map<Key, Run> runs = new ConcurrentHashMap<>();

  private record Key(ContainerId container, HookType type) {}

  private record Run(long began, CompletableFuture<HookResult> result) {
    Duration age() {
      return Duration.ofNanos(System.nanoTime() - began);
    }
  }

  Hooks(
      Handlers handlers,
      PodDirectories directories,
      ExecutorService threads,
      Consumer<PodUid> ended) {
    this.handlers = handlers;
    this.directories = directories;
    this.threads = threads;
    this.ended = ended;
  }

  /** Of the timeouts that have been asked for, the first to end wins. */
  Optional<HookResult> run(ContainerId container, HookType type, Optional<Duration> timeout) {
    Run run = runs.computeIfAbsent(new Key(container, type), key -> begin(key, timeout));
    if (timeout.isPresent()) {
      var unused =
          run.result()
              .completeOnTimeout(
                  new HookResult(false, timeout.get()),
                  timeout.get().minus(run.age()).toMillis(),
                  TimeUnit.MILLISECONDS);
    }
    return run.result().isDone() ? Optional.of(run.result().join()) : Optional.empty();
  }

  void forget(Predicate<ContainerId> gone) {
    runs.keySet().removeIf(key -> gone.test(key.container()));
  }

  private Run begin(Key key, Optional<Duration> timeout) {
    Run run = new Run(System.nanoTime(), new CompletableFuture<>());
    boolean lasting = key.type() == HookType.POST_START;
    Optional<Boolean> earlier = lasting ? directories.postStart(key.container()) : Optional.empty();
    if (earlier.isPresent()) {
      run.result().complete(new HookResult(earlier.get(), Duration.ZERO));
      return run;
    }
    threads.execute(
        () -> {
          boolean succeeded = false;
          try {
            succeeded = handlers.hook(key.container(), key.type(), timeout);
            if (lasting) {
              directories.writePostStart(key.container(), succeeded);
            }
          } catch (RuntimeException | InterruptedException e) {
            // It gave no answer, or that cannot be kept. Either way a restart runs it again.
          }
          run.result().complete(new HookResult(succeeded, run.age()));
        });
    var unused = run.result().thenRunAsync(() -> ended.accept(key.container().pod()), threads);
    return run;
  }
}
