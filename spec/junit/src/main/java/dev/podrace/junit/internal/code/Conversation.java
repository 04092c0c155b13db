package dev.podrace.junit.internal.code;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.store.Calendar;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Resources;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a pass. It feeds the code the replies that it has had, and stops it at what it asks
 * next.
 */
public final class Conversation implements Line {
  private static final int MAX_CALLS = 100;

  /** A line of a stack trace, as JSON escapes it once or more. */
  private static final Pattern FRAME =
      Pattern.compile(
          "(?:\\\\++r)?\\\\++n(?:\\\\++t)++(?:at [^\\\\\"(]++\\([^\\\\\")]*+\\)|\\.\\.\\. \\d+"
              + " more)");

  /** Unwinds the code. It is an {@code Error} so that ordinary handlers let it through. */
  private static final class Stopped extends Error {
    private static final long serialVersionUID = 1L;

    Stopped() {
      super("podrace runs this pass again from its start", null, false, false);
    }
  }

  /** What the code has asked, and the reply. */
  record Exchange(Cue cue, Object reply) {}

  final Name primary;
  final boolean isRetry;
  final List<String> drawn = new ArrayList<>();
  final Calendar.Visit times;

  /** What the code asks beyond its history: an {@link Ask}, or the characters of a request. */
  @Nullable Object next;

  @Nullable String divergence;
  @Nullable Throwable thrown;
  boolean isPrelude;
  String line = "";
  Subject.Kept kept = Subject.Kept.NOTHING;

  /** Gives the reply to {@link #next}, or null to stop the code. */
  Supplier<@Nullable Object> onNext = () -> null;

  private final Script script;
  private final Thread thread = Thread.currentThread();
  private final Iterator<Exchange> history;
  private final int shift;
  private Supplier<Subject.Kept> keeping = () -> Subject.Kept.NOTHING;
  private int calls;
  private boolean stopsQuietly;

  /** The code is shown each version plus {@code shift}. */
  Conversation(Script script, Name primary, boolean isRetry, List<Exchange> history, int shift) {
    this.script = script;
    this.primary = primary;
    this.isRetry = isRetry;
    this.history = history.iterator();
    this.shift = shift;
    this.times = script.server.calendar.visit();
  }

  @Override
  public String send(Http request) {
    if (request.resource().matches(Resources.EVENTS + "(\\.events\\.k8s\\.io)?")) {
      return dropped(request);
    }
    Text text =
        script.server.texts.of(
            Chance.marked(
                times.kept(withoutFrames(request.toString()), script.readsClock),
                drawn,
                any -> true));
    return shown((Text) exchange(text.reranked((owner, rank) -> rank - shift).toString()));
  }

  /**
   * An error in a status often brings its stack, whose frames are podrace's and differ by the run.
   */
  private static String withoutFrames(String request) {
    return request.contains("\\tat ") ? FRAME.matcher(request).replaceAll("") : request;
  }

  /** Events have fresh names and counts without end, and no decision rests on them. */
  private static String dropped(Http request) {
    return request.method().matches("POST|PUT") || request.contentType().contains("apply")
        ? Http.reply(201, request.body())
        : request.subject().get(1).isEmpty()
            ? Http.reply(200, "{\"metadata\":{},\"items\":[]}")
            : Http.reply(404, "{\"code\":404,\"reason\":\"NotFound\"}");
  }

  @Override
  public void watch() {
    refuse(
        "opens a watch or a stream, as waitUntilCondition, inform and exec do",
        "Read with cluster.lister or the client, and return: it is run again");
  }

  /** Reads the caches of these kinds. */
  public Sight look(List<String> resources) {
    return (Sight) exchange(new Ask.Look(resources));
  }

  /** Returns how often the pass has been retried. */
  public int attempts() {
    return (Integer) exchange(new Ask.Attempts());
  }

  /** Returns a text as the code is to see it. */
  public String shown(Text text) {
    return times.shown(
        Chance.filled(text.reranked((owner, rank) -> rank + shift).toString(), drawn));
  }

  /** Says how to find out what the code's framework has kept. */
  public void keeps(Supplier<Subject.Kept> kept) {
    keeping = kept;
  }

  /** Notes that the framework makes this pass alone, or that it is one of a clean-up. */
  public void markPrelude() {
    isPrelude = true;
  }

  /** Notes what has ended the pass. */
  public void threw(Throwable cause) {
    thrown = cause;
  }

  /** Runs code whose framework would log the {@code Error} that stops it. */
  public void quietly(Runnable code) {
    stopsQuietly = true;
    try {
      code.run();
    } finally {
      stopsQuietly = false;
    }
    requireGoing();
  }

  /** Gives the search no verdict, and unwinds the code. */
  public void refuse(String what, String advice) {
    script.subject.guard().refuse(what, advice);
    script.subject.guard().cutShortIfRefused();
  }

  /** Takes the end of the pass for what it asks next, unless it was stopped before. */
  public Ask.End ends(Ask.End end) {
    if (next == null && divergence == null) {
      if (history.hasNext()) {
        diverge(history.next().cue());
      } else {
        kept = keeping.get();
        next = end;
      }
    }
    return end;
  }

  private Object exchange(Object asked) {
    if (!thread.equals(Thread.currentThread())) {
      refuse(
          "calls the cluster from another thread, or after the pass",
          "Make every call in the pass itself");
    }
    if (++calls > MAX_CALLS) {
      refuse(
          "makes over "
              + MAX_CALLS
              + " calls in one pass, as in a loop that polls, with or without a sleep",
          "Return instead: it is run again");
    }
    requireGoing();
    Object reply = history.hasNext() ? replayed(history.next(), asked) : fresh(asked);
    requireGoing();
    return requireNonNull(reply);
  }

  private @Nullable Object replayed(Exchange past, Object asked) {
    Cue cue = past.cue();
    boolean same =
        asked.equals(cue.ask instanceof Ask.Send send ? send.request().toString() : cue.ask);
    if (cue.ask instanceof Ask.Send send
        && !cue.draws.isEmpty()
        && asked instanceof String request) {
      Optional<List<String>> values =
          script.chance.valuesIn(
              request, new Chance.Marked(send.request().toString(), drawn.size(), cue.draws));
      same = values.isPresent();
      values.ifPresent(
          all -> {
            IntStream.range(0, all.size()).forEach(i -> cue.draws.get(i).add(all.get(i)));
            drawn.addAll(all);
          });
    }
    if (!same) {
      diverge(cue);
    }
    return past.reply();
  }

  private @Nullable Object fresh(Object asked) {
    Subject subject = script.subject;
    subject.guard().noteCallers();
    line =
        script
            .line()
            .or(
                () ->
                    asked instanceof String request
                        ? subject.lineBehind(Http.parse(request))
                        : Optional.empty())
            .orElse("");
    kept = keeping.get();
    next = asked;
    Object reply = onNext.get();
    if (reply != null) {
      next = null;
    }
    return reply;
  }

  private void diverge(Cue expected) {
    divergence = script.line().orElse(expected.line);
  }

  private void requireGoing() {
    if (next != null || divergence != null) {
      if (stopsQuietly) {
        throw new CancellationException("podrace runs this pass again from its start");
      }
      throw new Stopped();
    }
  }
}
