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

/** Runs each hook of a container once, in the background. */
final class Hooks {
  private final Handlers handlers;
  private final ExecutorService threads;
  private final Consumer<PodUid> ended;
  private final Map<Key, Run> runs = new ConcurrentHashMap<>();

  private record Key(ContainerId container, HookType type) {}

  private record Run(long began, CompletableFuture<HookResult> result) {
    Duration age() {
      return Duration.ofNanos(System.nanoTime() - began);
    }
  }

  Hooks(Handlers handlers, ExecutorService threads, Consumer<PodUid> ended) {
    this.handlers = handlers;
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
    threads.execute(
        () -> {
          boolean succeeded;
          try {
            succeeded = handlers.hook(key.container(), key.type(), timeout);
          } catch (RuntimeException | InterruptedException e) {
            succeeded = false;
          }
          run.result().complete(new HookResult(succeeded, run.age()));
        });
    var unused = run.result().thenRunAsync(() -> ended.accept(key.container().pod()), threads);
    return run;
  }
}
