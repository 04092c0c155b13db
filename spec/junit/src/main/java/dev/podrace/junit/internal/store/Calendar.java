package dev.podrace.junit.internal.store;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.model.api.tree.Times;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The times of a search. They are kept as constants in a far year, and shown to code as this moment
 * or as some days ago. A time that code sends is turned back into the constant that it stands for.
 */
public final class Calendar {
  /** The second in which all happens, until days pass. */
  public static final long FRESH = 7_000_000_000L;

  /**
   * The control plane's clock is ahead, so that its short waits are over. Its times count as fresh.
   */
  public static final long OF_CONTROL_PLANE = FRESH + 86_402;

  private static final long DAYS = Stamp.DAYS.toSeconds();
  private static final long YEARS = 100 * DAYS;
  private static final long FURTHEST = Duration.ofDays(4_000).toSeconds();

  /** What is fresh is shown so much earlier, which tells its copy from a reading of the clock. */
  private static final long SHOWN_EARLIER = 2;

  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(?::\\d\\d)?)(\\.\\d+)?(Z|[+-]\\d\\d:?\\d\\d)?"
              + "|(?<=[\":\\[,])(\\d{10})(\\d{3}|\\.\\d+)?(?=[\",}\\]])");

  private final Set<Long> constants = new HashSet<>(Set.of(FRESH, OF_CONTROL_PLANE, FRESH - DAYS));
  private final Set<Long> readings = new HashSet<>();
  private final Set<String> literals = new HashSet<>();
  private final Set<Long> offsets = new HashSet<>();
  private final Map<String, String> fractions = new HashMap<>();
  private final Map<Text, Text> aged = new HashMap<>();
  private final Map<Text, Text> agedByYears = new HashMap<>();
  private final Map<Text, Boolean> readOutsideStatus = new HashMap<>();
  private final long start = Instant.now().getEpochSecond();
  private boolean followsClock;

  /**
   * Keeps what is fresh close to the real clock. Otherwise each run is shown the very same times.
   */
  public void followClock() {
    followsClock = true;
  }

  /** Leaves the times in a user's own object as they are, wherever they turn up. */
  public void keepTimesOf(String text) {
    TIME.matcher(text).results().map(MatchResult::group).forEach(literals::add);
  }

  /** Begins one run of a user's code. */
  public Visit visit() {
    return new Visit();
  }

  /** Returns the text once days have passed. */
  public Text aged(Text text) {
    return aged.computeIfAbsent(text, any -> agedBy(DAYS, text));
  }

  /**
   * A reading of the clock is a second late, so that it is a change. Once stored, it is as fresh as
   * any.
   */
  String stored(String text) {
    return moved(text, time -> readings.contains(time) ? known(time - 1) : time);
  }

  /** Returns the text once years have passed over what was old already. */
  public Text agedByYears(Text text) {
    return agedByYears.computeIfAbsent(text, any -> agedBy(YEARS, text));
  }

  private Text agedBy(long span, Text text) {
    return text.edited(
        all ->
            moved(
                all,
                time -> isConstant(time) && time > FRESH - span / 2 ? known(time - span) : time));
  }

  /** Says whether a request has a reading of the clock, other than for a status. */
  public boolean isReadOutsideStatus(Text request) {
    return !readings.isEmpty()
        && readOutsideStatus.computeIfAbsent(
            request,
            any -> {
              String text = request.toString();
              return !Http.parse(text).subject().get(2).equals("status")
                  && !stored(text).equals(text);
            });
  }

  /** Returns the text without the times whose forms are known. */
  public static String withoutTimes(String text) {
    return replaced(text, any -> "");
  }

  private boolean isConstant(long time) {
    // The server derives times of its own, such as the end of a grace period.
    return constants.contains(time) || Math.abs(time - FRESH) < 2 * DAYS;
  }

  private long known(long time) {
    constants.add(time);
    return time;
  }

  private static String moved(String text, LongUnaryOperator change) {
    return replaced(
        text,
        found -> {
          long time = secondsOf(found);
          long next = change.applyAsLong(time);
          return next == time ? found.group() : spelled(found, next, fractionOf(found));
        });
  }

  /** The pattern is tried only where four digits stand in a row, since most text has none. */
  private static String replaced(String text, Function<MatchResult, String> change) {
    StringBuilder out = new StringBuilder();
    Matcher found = TIME.matcher(text).useTransparentBounds(true);
    int copied = 0;
    for (int at = 0, digits = 0; at < text.length(); at++) {
      digits = Character.isDigit(text.charAt(at)) ? digits + 1 : 0;
      if (digits == 4 && at - 3 >= copied && found.region(at - 3, text.length()).lookingAt()) {
        out.append(text, copied, found.start()).append(change.apply(found));
        copied = found.end();
      }
    }
    return copied == 0 ? text : out.append(text, copied, text.length()).toString();
  }

  private static String fractionOf(MatchResult found) {
    return requireNonNullElse(found.group(found.group(1) == null ? 5 : 2), "");
  }

  private static ZoneId zoneOf(MatchResult found) {
    return found.group(3) == null ? ZoneId.systemDefault() : ZoneOffset.of(found.group(3));
  }

  /** Returns 0 for what only looks like a time. */
  private static long secondsOf(MatchResult found) {
    try {
      return found.group(1) == null
          ? Long.parseLong(found.group(4))
          : LocalDateTime.parse(found.group(1).replace(' ', 'T'))
              .atZone(zoneOf(found))
              .toEpochSecond();
    } catch (DateTimeException e) {
      return 0;
    }
  }

  private static String spelled(MatchResult like, long time, String fraction) {
    if (like.group(1) == null) {
      return time + fraction;
    }
    long local =
        time + zoneOf(like).getRules().getOffset(Instant.ofEpochSecond(time)).getTotalSeconds();
    return Times.format(local)
        .replace('T', like.group(1).charAt(10))
        .replace("Z", fraction + requireNonNullElse(like.group(3), ""));
  }

  /** The translation of times for one run of a user's code. */
  public final class Visit {
    private final long began = Instant.now().getEpochSecond();
    private final long shownFresh = (followsClock ? began : start) - SHOWN_EARLIER;
    private final Map<String, String> shownTexts = new HashMap<>();
    private final Map<Long, Long> shownTimes = new HashMap<>();

    /** Returns the text with real times. */
    public String shown(String text) {
      return replaced(
          text,
          found -> {
            long time = secondsOf(found);
            if (!isConstant(time)) {
              return found.group();
            }
            boolean ofControlPlane = Math.floorMod(OF_CONTROL_PLANE - time, DAYS) == 0;
            long real = shownFresh + time - (ofControlPlane ? OF_CONTROL_PLANE : FRESH);
            String shown = spelled(found, real, fractionOf(found));
            shownTexts.putIfAbsent(contextOf(text, found) + shown, found.group());
            shownTimes.putIfAbsent(real, time);
            return shown;
          });
    }

    /** Returns the text with constants for the times that were shown, or read from the clock. */
    public String kept(String text, boolean mayReadClock) {
      return replaced(
          text,
          found -> {
            String context = contextOf(text, found);
            String copy = shownTexts.get(context + found.group());
            if (copy != null || literals.contains(found.group())) {
              return copy == null ? found.group() : copy;
            }
            long time =
                constantFor(
                    secondsOf(found), found.group(1) == null ? DAYS : FURTHEST, mayReadClock);
            // Java leaves out a fraction's zeros, so the first spelling in each place stands.
            return time == 0
                ? found.group()
                : spelled(
                    found,
                    time,
                    fractions.computeIfAbsent(
                        context, any -> fractionOf(found).replaceAll("\\d", "0")));
          });
    }

    /** Says whether the run has taken so long that a time which lies ahead may be misread. */
    public boolean wasSlow() {
      return Instant.now().getEpochSecond() - began > 1;
    }

    /** Returns 0 for a time that has nothing to do with the clock. */
    private long constantFor(long real, long furthest, boolean mayReadClock) {
      if (real >= began && real <= Instant.now().getEpochSecond()) {
        return reading(0);
      }
      if (shownTimes.containsKey(real) || !mayReadClock || Math.abs(real - began) > furthest) {
        return shownTimes.getOrDefault(real, 0L);
      }
      if (followsClock && isOffset(real - shownFresh, real)) {
        return known(FRESH + real - shownFresh);
      }
      long ahead = real - began - Math.floorMod(real - began, 5);
      return real - began - ahead <= 1 && isOffset(ahead, real) ? reading(ahead) : 0;
    }

    /** A whole hour is more likely a date in the source than the sum of now and a period. */
    private boolean isOffset(long seconds, long real) {
      if (seconds % (Math.abs(seconds) <= 300 ? 5 : 60) == 0 && real % 3600 != 0) {
        offsets.add(seconds);
      }
      return offsets.contains(seconds);
    }

    private long reading(long offset) {
      readings.add(FRESH + offset + 1);
      return FRESH + offset + 1;
    }

    private String contextOf(String text, MatchResult found) {
      return text.substring(Math.max(0, found.start() - 12), found.start());
    }
  }
}
