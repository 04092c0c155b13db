package dev.podrace.cli.audit;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.watch.WatchException;
import dev.podrace.cli.watch.WatchReader;
import dev.podrace.spec.audit.Observed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Reads the files of {@code audit} into one stream, on the caller's thread. Saved files come first,
 * in the order given. Pipes, which may never end, are then read side by side.
 */
final class WatchInputs {
  /** A live watch has caught up when nothing has come for this long. */
  private static final Duration LULL = Duration.ofSeconds(2);

  private static final int QUEUE_LENGTH = 64;
  private static final String STANDARD_INPUT = "-";

  private final Console console;
  private final boolean keepJson;
  private final Consumer<Observed> observer;
  private final Runnable onLull;

  /** What the pipes' threads ask the caller's thread to do. */
  private final BlockingQueue<Runnable> inbox = new ArrayBlockingQueue<>(QUEUE_LENGTH);

  private int openPipes;

  /** Takes {@code keepJson} to say whether each pod update is to carry its object as text. */
  WatchInputs(Console console, boolean keepJson, Consumer<Observed> observer, Runnable onLull) {
    this.console = console;
    this.keepJson = keepJson;
    this.observer = observer;
    this.onLull = onLull;
  }

  void read(List<String> files) throws InterruptedException {
    Map<Boolean, List<String>> byPipe =
        files.stream().distinct().collect(Collectors.partitioningBy(WatchInputs::isPipe));
    for (String file : byPipe.getOrDefault(false, List.of())) {
      read(file, Runnable::run);
    }
    readPipes(byPipe.getOrDefault(true, List.of()));
  }

  private static boolean isPipe(String file) {
    if (file.equals(STANDARD_INPUT)) {
      return true;
    }
    Path path;
    try {
      path = Path.of(file);
    } catch (InvalidPathException e) {
      throw new BadInput(file + ": is not a file name", e);
    }
    if (!Files.exists(path)) {
      throw new BadInput(file + ": no such file or folder");
    }
    if (Files.isDirectory(path)) {
      throw new BadInput(file + ": is a folder; name the files in it");
    }
    return !Files.isRegularFile(path);
  }

  private void readPipes(List<String> pipes) throws InterruptedException {
    List<Thread> threads = pipes.stream().map(this::startReading).toList();
    try {
      while (openPipes > 0) {
        Runnable next = inbox.poll(LULL.toMillis(), TimeUnit.MILLISECONDS);
        (next == null ? onLull : next).run();
      }
    } finally {
      threads.forEach(Thread::interrupt);
    }
  }

  private Thread startReading(String pipe) {
    openPipes++;
    Thread thread =
        new Thread(
            () -> {
              read(pipe, this::post);
              post(() -> openPipes--);
            },
            "podrace-read " + pipe);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((unused, e) -> post(() -> rethrow(e)));
    thread.start();
    return thread;
  }

  private static void rethrow(Throwable e) {
    if (e instanceof Error error) {
      throw error;
    }
    throw (RuntimeException) e;
  }

  private void post(Runnable action) {
    try {
      inbox.put(action);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt(); // The audit is over, so nothing more is wanted.
    }
  }

  private void read(String file, Consumer<Runnable> caller) {
    boolean standard = file.equals(STANDARD_INPUT);
    try (InputStream in = standard ? console.in() : Files.newInputStream(Path.of(file))) {
      WatchReader.read(
          file,
          in,
          keepJson,
          observed -> caller.accept(() -> observer.accept(observed)),
          warning -> caller.accept(() -> console.complain("warning: " + warning)));
    } catch (IOException e) {
      throw new BadInput(file + ": cannot be read: " + BadInput.reason(e), e);
    } catch (WatchException e) {
      throw new BadInput(String.valueOf(e.getMessage()), e);
    }
  }
}
