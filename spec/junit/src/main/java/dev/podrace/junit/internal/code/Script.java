package dev.podrace.junit.internal.code;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.code.Conversation.Exchange;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Calendar;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every way through a subject's pass that has been met. The code runs once for each new series of
 * replies.
 */
public class Script {
  private static final int SAMPLES = 6;
  private static final int DOUBTED_CUES = 10;
  private static final String CHOICES =
      "java\\.(util\\.(.*Random|random\\..*)|security\\.SecureRandom)\\.(next.*|ints)|java\\.lang\\.Math\\.random|java\\.util\\.Collections\\.shuffle";
  private static final String TIME_SUMS =
      "java\\.time\\..*\\.(parse|between|until|isBefore|isAfter|compareTo|toEpochMilli|getEpochSecond|toEpochSecond|millis)"
          + "|java\\.lang\\.System\\.currentTimeMillis|java\\.util\\.Date\\.(before|after|getTime|compareTo)";

  public final Subject subject;
  final Server server;
  final Chance chance = new Chance();
  final boolean readsClock;
  private final boolean drawsChoices;
  private final boolean readsVersions;
  private final Map<List<Object>, Cue> starts = new HashMap<>();
  private final Set<Text> requests = new HashSet<>();
  private boolean showsKeptSecrets;
  private int cues;
  private int runs;

  public Script(Subject subject, Server server) {
    this.subject = subject;
    this.server = server;
    this.readsClock = subject.guard().mayReadClock();
    this.drawsChoices = subject.guard().mayCall(CHOICES);
    this.readsVersions = subject.guard().mayCall(".*\\.ObjectMeta\\.getResourceVersion");
  }

  /** Says whether the code may tell what is old from what is fresh. */
  public boolean mayCompareTimes() {
    return (readsClock && subject.guard().mayCall(TIME_SUMS))
        || subject.guard().mayCall(".*\\.ObjectMeta\\.getCreationTimestamp");
  }

  /** Says whether the code may draw numbers, of which the search sees only a few. */
  public boolean drawsNumbers() {
    return drawsChoices;
  }

  /** Returns how often the code has been run. */
  public int runs() {
    return runs;
  }

  /** Returns what a pass asks first. */
  public Cue start(Name primary, boolean isRetry) {
    return starts.computeIfAbsent(
        List.of(primary, isRetry), any -> learn(primary, isRetry, null, null));
  }

  /** Returns what a pass asks after this reply. */
  public Cue after(Cue cue, Object reply) {
    return cue.next.computeIfAbsent(reply, any -> learn(cue.primary, cue.isRetry, cue, reply));
  }

  /** Lets go of all that it has started. */
  public void close() {
    subject.close();
  }

  Optional<String> line() {
    return subject.guard().line();
  }

  static List<Exchange> historyOf(@Nullable Cue last, @Nullable Object lastReply) {
    List<Exchange> history = new ArrayList<>();
    Object reply = lastReply;
    for (Cue cue = last; cue != null; reply = cue.reply, cue = cue.previous) {
      history.add(0, new Exchange(cue, requireNonNull(reply)));
    }
    return history;
  }

  private Cue learn(Name primary, boolean isRetry, @Nullable Cue previous, @Nullable Object reply) {
    List<Exchange> history = historyOf(previous, reply);
    Supplier<Conversation> again = () -> faithful(attempt(primary, isRetry, history, 0));
    Conversation run = again.get();
    Ask ask = askOf(run);
    boolean isNew = ask instanceof Ask.Send send && !requests.contains(send.request());
    Optional<Chance.Marked> marked = Optional.empty();
    // A coin may fall the same way twice.
    int repeats = !drawsChoices ? (isNew ? 1 : 0) : cues++ < DOUBTED_CUES ? 3 * SAMPLES : 1;
    for (; repeats > 0 && marked.isEmpty(); repeats--) {
      awaitNextMillisecond();
      if (!Objects.equals(again.get().next, run.next)) {
        marked =
            chance
                .recognize(String.valueOf(run.next), run.drawn.size())
                .or(() -> Optional.of(drawnIn(run, again)));
      }
    }
    if (marked.isPresent()) {
      requireIndependent(run, marked.get());
      return new Cue(
          run,
          new Ask.Send(server.texts.of(marked.get().text())),
          marked.get().pools(),
          previous,
          reply);
    }
    if (isNew && ask instanceof Ask.Send send) {
      requests.add(send.request());
      requireNoTimeInName(run);
      requireNoUnknownTime(run);
      if (readsVersions) {
        requireOnlyCopiedVersions(run, attempt(primary, isRetry, history, 1));
      }
    }
    return new Cue(run, ask, List.of(), previous, reply);
  }

  /** Returns a reply with marks for the values that the code is to find as it has drawn them. */
  public String marked(String reply, List<String> drawn) {
    return Chance.marked(reply, drawn, value -> !showsKeptSecrets || chance.isName(value));
  }

  /**
   * The values of two requests are chosen apart, so one must not follow from the other, as a
   * checksum does from a password. If it is worked out from a reply, it stops being drawn once the
   * reply has the value that the search has kept.
   */
  private void requireIndependent(Conversation run, Chance.Marked request) {
    if (chance.isIndependent(request, String.valueOf(run.next), run.drawn)) {
      return;
    }
    if (showsKeptSecrets) {
      throw refusal(
          "sends a value that it may have worked out from one that it drew for an earlier request",
          run.line,
          "Work it out from that request's reply, or in the next pass");
    }
    showsKeptSecrets = true;
    starts.clear();
    throw new BeginAgain();
  }

  Ask askOf(Conversation run) {
    return run.next instanceof String request
        ? new Ask.Send(server.texts.of(request))
        : (Ask) requireNonNull(run.next);
  }

  private Chance.Marked drawnIn(Conversation run, Supplier<Conversation> again) {
    List<String> tries = new ArrayList<>();
    for (Object next = run.next; tries.size() < SAMPLES; next = again.get().next) {
      if (!(next instanceof String request)) {
        throw twoWays(run.line);
      }
      tries.add(request);
      awaitNextMillisecond();
    }
    return chance.infer(tries, run.drawn.size(), run.line).orElseThrow(() -> twoWays(run.line));
  }

  private void requireNoTimeInName(Conversation run) {
    Instant now = Instant.now();
    String minute =
        DateTimeFormatter.ofPattern("yyyy-?MM-?dd.?HH-?mm", Locale.ROOT)
            .format(now.atZone(ZoneId.systemDefault()));
    String times = "(" + now.getEpochSecond() / 1000 + "\\d{3}|" + minute + ")";
    if (readsClock
        && Pattern.compile("\"name\":\"[^\"]*" + times).matcher(String.valueOf(run.next)).find()) {
      throw refusal(
          "names an object after the time of day",
          run.line,
          "The clock does not move on in a search, so two such names would be one. Use"
              + " generateName");
    }
  }

  /**
   * Versions are renumbered, which a hash of one would not follow. The order of a set may change
   * with them.
   */
  private void requireOnlyCopiedVersions(Conversation run, Conversation shifted) {
    if (run.next instanceof String one
        && shifted.next instanceof String other
        && Http.parse(one).target().equals(Http.parse(other).target())
        && !Arrays.equals(one.chars().sorted().toArray(), other.chars().sorted().toArray())
        && nameIn(one).equals(nameIn(other))) {
      throw refusal(
          "works a value out from a resourceVersion",
          run.line,
          "The search keeps only the order of versions. Copy it as it is");
    }
  }

  /** Such a time would pass for a constant until the clock ticks. */
  private void requireNoUnknownTime(Conversation run) {
    for (ZoneId zone : List.of(ZoneId.systemDefault(), ZoneOffset.UTC)) {
      ZonedDateTime now = Instant.now().atZone(zone);
      String minute = String.format(Locale.ROOT, "%d:%02d", now.getHour(), now.getMinute());
      if (readsClock
          && Stream.of(Calendar.withoutTimes(String.valueOf(run.next)).split("\"", -1))
              .anyMatch(
                  text -> text.contains(minute) && text.contains(String.valueOf(now.getYear())))) {
        throw refusal(
            "writes the time in a form that the search cannot follow",
            run.line,
            "Use ISO 8601, or a count since 1970");
      }
    }
  }

  private static List<String> nameIn(String request) {
    return Pattern.compile("\"name\":\"[^\"]*")
        .matcher(request)
        .results()
        .map(each -> each.group())
        .sorted()
        .toList();
  }

  private Conversation attempt(Name primary, boolean isRetry, List<Exchange> history, int shift) {
    Conversation run;
    int tries = 0;
    do {
      runs++;
      Conversation each = new Conversation(this, primary, isRetry, history, shift);
      subject.guard().run(() -> perform(each));
      subject.guard().requireFit();
      run = each;
    } while (readsClock && run.times.wasSlow() && ++tries < 3);
    return run;
  }

  Ask.End perform(Conversation run) {
    try {
      return run.ends(subject.run(run, run.primary, run.isRetry));
    } catch (OutOfMemoryError | NoVerdict e) {
      throw e;
    } catch (Throwable thrown) {
      if (run.next == null) {
        run.threw(thrown);
      }
      return run.ends(new Ask.End(Ask.Ending.CRASHED, thrown.getClass().getSimpleName()));
    }
  }

  Conversation faithful(Conversation run) {
    if (run.divergence != null) {
      throw twoWays(run.divergence);
    }
    return run;
  }

  private NoVerdict twoWays(String line) {
    return refusal(
        "goes two ways on the same replies",
        line,
        "It decides by chance, by the order of a hash set, by a state of its own, or writes a time"
            + " in a form that is neither ISO 8601 nor a count since 1970");
  }

  private NoVerdict refusal(String what, String line, String advice) {
    return new NoVerdict(
        subject.name() + " " + what + (line.isEmpty() ? "" : ", at " + line) + ". " + advice);
  }

  /** A name that is made of the clock's milliseconds must differ between two runs. */
  private void awaitNextMillisecond() {
    for (long now = System.currentTimeMillis(); readsClock && now == System.currentTimeMillis(); ) {
      Thread.onSpinWait();
    }
  }
}
