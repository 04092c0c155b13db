package dev.podrace.cli.audit;

import dev.podrace.audit.read.Unread;
import dev.podrace.audit.read.WatchReader;
import dev.podrace.audit.rule.Observed;
import dev.podrace.audit.rule.PodUpdate;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of {@code audit} into one stream, on the caller's thread. Saved files come first,
 * merged by resource version, so that their order does not matter. Pipes, which may never end, are
 * then read side by side.
 */
final class WatchInputs {
  /** A live watch has caught up when nothing has come for this long. */
  private static final Duration LULL = Duration.ofSeconds(2);

  private static final int QUEUE_LENGTH = 64;
  private static final String STANDARD_INPUT = "-";

  private final Console console;
  private final boolean keepJson;
  private final Consumer<Observed> observer;
  private final Consumer<Unread> unread;
  private final Runnable onLull;

  /** What the pipes' threads ask the caller's thread to do. */
  private final BlockingQueue<Runnable> inbox = new ArrayBlockingQueue<>(QUEUE_LENGTH);

  private int openPipes;

  /** Takes {@code keepJson} to say whether each pod update is to carry its object as text. */
  WatchInputs(
      Console console,
      boolean keepJson,
      Consumer<Observed> observer,
      Consumer<Unread> unread,
      Runnable onLull) {
    this.unread = unread;
    this.console = console;
    this.keepJson = keepJson;
    this.observer = observer;
    this.onLull = onLull;
  }

  void read(List<String> files) throws InterruptedException {
    Map<Boolean, List<String>> byPipe =
        files.stream().distinct().collect(Collectors.partitioningBy(WatchInputs::isPipe));
    merge(byPipe.getOrDefault(false, List.of()), Runnable::run);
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
              merge(List.of(pipe), this::post);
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

  /** Always hands on the oldest of the files' next objects. Events have no order to keep. */
  private void merge(List<String> files, Consumer<Runnable> caller) {
    List<Input> inputs = new ArrayList<>();
    PriorityQueue<Input> waiting =
        new PriorityQueue<>(
            Comparator.<Input>comparingLong(each -> each.version)
                .thenComparingInt(each -> each.number));
    try {
      for (String file : files) {
        inputs.add(
            new Input(file, inputs.size(), part -> caller.accept(() -> unread.accept(part))));
      }
      waiting.addAll(inputs);
      for (Input input = waiting.poll(); input != null; input = waiting.poll()) {
        Observed next = input.next;
        if (next != null) {
          caller.accept(() -> observer.accept(next));
        }
        if (input.advance()) {
          waiting.add(input);
        }
      }
    } finally {
      inputs.forEach(Input::close);
    }
  }

  /** A file and its next object. */
  private final class Input {
    final String file;
    final int number;
    final InputStream in;
    final WatchReader reader;
    @Nullable Observed next;
    long version = Long.MIN_VALUE;

    Input(String file, int number, Consumer<Unread> unread) {
      this.file = file;
      this.number = number;
      try {
        in = file.equals(STANDARD_INPUT) ? console.in() : Files.newInputStream(Path.of(file));
      } catch (IOException e) {
        throw BadInput.unreadable(file, e);
      }
      reader = new WatchReader(file, in, keepJson, unread);
    }

    boolean advance() {
      try {
        next = reader.next();
      } catch (IOException e) {
        throw BadInput.unreadable(file, e);
      }
      version = next instanceof PodUpdate update ? update.version() : -1;
      return next != null;
    }

    void close() {
      try {
        in.close();
      } catch (IOException e) {
        throw BadInput.unreadable(file, e);
      }
    }
  }
}
