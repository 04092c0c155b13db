package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.model.api.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs each pass just once, on a thread that waits for each reply, so that a debugger can follow
 * it.
 */
public final class LiveScript extends Script {
  private static final class Pass {
    final BlockingQueue<Object> replies = new LinkedBlockingQueue<>();
    final BlockingQueue<Conversation> pauses = new LinkedBlockingQueue<>();
  }

  private final Map<Cue, Pass> waiting = new HashMap<>();
  private final List<Thread> threads = new ArrayList<>();

  public LiveScript(Subject subject, Server server) {
    super(subject, server);
  }

  @Override
  public Cue start(Name primary, boolean isRetry) {
    return next(begin(primary, isRetry, List.of()), null, null);
  }

  @Override
  public Cue after(Cue cue, Object reply) {
    Pass pass = waiting.remove(cue);
    if (pass == null) { // A user's action goes back to its last write after a conflict.
      return next(begin(cue.primary, cue.isRetry, historyOf(cue, reply)), cue, reply);
    }
    pass.replies.add(reply);
    return next(pass, cue, reply);
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    super.close();
  }

  private Pass begin(Name primary, boolean isRetry, List<Conversation.Exchange> history) {
    Pass pass = new Pass();
    Thread thread =
        new Thread(
            () -> {
              Conversation run = new Conversation(this, primary, isRetry, history, 0);
              run.onNext =
                  () -> {
                    pass.pauses.add(run);
                    try {
                      return pass.replies.take();
                    } catch (InterruptedException e) {
                      return null; // The replay is over.
                    }
                  };
              try {
                perform(run);
              } finally {
                pass.pauses.add(run);
              }
            },
            "podrace replay: " + subject.name());
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
    return pass;
  }

  private Cue next(Pass pass, @Nullable Cue previous, @Nullable Object reply) {
    try {
      Conversation run = faithful(pass.pauses.take());
      subject.guard().requireFit();
      Cue cue = new Cue(run, askOf(run), List.of(), previous, reply);
      waiting.put(cue, pass);
      return cue;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("the test was interrupted");
    }
  }
}
