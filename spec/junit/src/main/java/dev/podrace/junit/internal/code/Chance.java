package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.store.Http;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the names and secrets that code draws by chance. A request keeps a mark in the place of
 * each, which the search fills with one of a few values that the code has really drawn there.
 */
public final class Chance {
  /** What is shorter may well come twice, and so is a choice rather than a fresh name. */
  private static final int SHORTEST = 4;

  private static final int MOST_VALUES = 200;
  private static final Pattern NAME_SO_FAR =
      Pattern.compile("^\\w+\\n[^\\n]*\\z|\"name\":\"[^\"]*\\z");
  private static final Pattern RANDOM_UUID =
      Pattern.compile(
          ".*\\p{XDigit}{8}-\\p{XDigit}{4}-4\\p{XDigit}{3}-\\p{XDigit}{4}-\\p{XDigit}{12}");
  private static final Pattern MARK = Pattern.compile("\u27e6(\\d+)\u27e7");

  /** Values that one place in the code has drawn. */
  public static final class Pool {
    private final Set<String> values = new LinkedHashSet<>();
    private boolean isName;

    /** Returns the first that is not in use, so that a search meets only a few. */
    public Optional<String> firstFree(Predicate<String> inUse) {
      return values.stream().filter(inUse.negate()).findFirst();
    }

    void add(String value) {
      if (values.size() < MOST_VALUES) {
        values.add(value);
      }
    }
  }

  /** A request with marks. Those from {@code first} on are new in it. */
  record Marked(String text, int first, List<Pool> pools) {}

  private final Map<String, Pool> pools = new HashMap<>();
  private final Map<String, Pattern> patterns = new HashMap<>();
  private final Set<Marked> known = new LinkedHashSet<>();

  /** Returns the mark of a pass's first value, its second, and so on. */
  public static String mark(int index) {
    return "\u27e6" + index + "\u27e7";
  }

  /** Puts the values in the places of their marks. */
  public static String filled(String text, List<String> values) {
    String filled = text;
    for (int i = 0; i < values.size(); i++) {
      filled = filled.replace(mark(i), values.get(i));
    }
    return filled;
  }

  /** Puts marks in the places of some of the values. */
  static String marked(String text, List<String> values, Predicate<String> which) {
    String marked = text;
    for (int i = 0; i < values.size(); i++) {
      marked = which.test(values.get(i)) ? marked.replace(values.get(i), mark(i)) : marked;
    }
    return marked;
  }

  /** Says whether a value has been drawn for a name. */
  boolean isName(String value) {
    return pools.values().stream().anyMatch(pool -> pool.isName && pool.values.contains(value));
  }

  /**
   * Says whether a request's new values are surely draws of their own: UUIDs, names after names, or
   * a further Secret's.
   */
  boolean isIndependent(Marked marked, String request, List<String> earlier) {
    List<String> values = valuesIn(request, marked).orElseThrow();
    List<String> plain = earlier.stream().map(Chance::decoded).toList();
    return earlier.stream().allMatch(this::isName)
        || values.stream()
            .allMatch(
                value ->
                    plain.stream()
                            .noneMatch(
                                each ->
                                    value.contains(each)
                                        || decoded(value).contains(each)
                                        || each.contains(decoded(value)))
                        && (RANDOM_UUID.matcher(value).matches()
                            || Http.parse(request).resource().equals("secrets")));
  }

  private static String decoded(String value) {
    try {
      return new String(Base64.getDecoder().decode(value), StandardCharsets.ISO_8859_1);
    } catch (IllegalArgumentException e) {
      return value;
    }
  }

  /** Finds a known request that this one equals, but for its new values. */
  Optional<Marked> recognize(String request, int drawn) {
    return known.stream()
        .filter(
            each ->
                each.first() == drawn
                    && valuesIn(request, each).filter(values -> fit(values, each)).isPresent())
        .findFirst();
  }

  /** A name that the code has worked out must not be taken for one that it draws elsewhere. */
  private static boolean fit(List<String> values, Marked request) {
    return IntStream.range(0, values.size())
        .allMatch(
            i ->
                request.pools().get(i).values.stream()
                    .anyMatch(each -> each.length() == values.get(i).length()));
  }

  /**
   * Returns what a request has in the places of the new marks, if it equals the other elsewhere.
   */
  Optional<List<String>> valuesIn(String request, Marked like) {
    Matcher found =
        patterns
            .computeIfAbsent(like.first() + like.text(), any -> patternOf(like))
            .matcher(request);
    if (!found.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        IntStream.range(0, like.pools().size())
            .mapToObj(i -> found.group("v" + (like.first() + i)))
            .toList());
  }

  private static Pattern patternOf(Marked request) {
    StringBuilder pattern = new StringBuilder();
    Set<String> met = new HashSet<>();
    int from = 0;
    for (Matcher mark = MARK.matcher(request.text()); mark.find(); ) {
      if (Integer.parseInt(mark.group(1)) >= request.first()) {
        String group = "<v" + mark.group(1) + ">";
        pattern.append(Pattern.quote(request.text().substring(from, mark.start())));
        pattern.append(met.add(group) ? "(?" + group + "[^\"\\n]+?)" : "\\k" + group);
        from = mark.end();
      }
    }
    return Pattern.compile(pattern + Pattern.quote(request.text().substring(from)));
  }

  /**
   * Marks where these tries of one request differ, unless they differ in more than fresh values.
   */
  Optional<Marked> infer(List<String> tries, int drawn, String line) {
    List<String> texts = new ArrayList<>(tries);
    List<Pool> found = new ArrayList<>();
    while (texts.stream().distinct().count() > 1) {
      List<String> values = firstDifference(texts);
      if (values.stream().filter(each -> each.length() >= SHORTEST).distinct().count()
          < texts.size()) {
        return Optional.empty();
      }
      String before = texts.get(0).substring(0, texts.get(0).indexOf(values.get(0)));
      Pool pool =
          pools.computeIfAbsent(
              line + " " + found.size() + before.substring(Math.max(0, before.length() - 12)),
              any -> new Pool());
      values.forEach(pool::add);
      pool.isName = NAME_SO_FAR.matcher(before).find();
      for (int i = 0; i < texts.size(); i++) {
        texts.set(i, texts.get(i).replace(values.get(i), mark(drawn + found.size())));
      }
      found.add(pool);
    }
    Marked marked = new Marked(texts.get(0), drawn, List.copyOf(found));
    known.add(marked);
    return Optional.of(marked);
  }

  /** Returns the whole words in which the first strings of JSON differ that do. */
  private static List<String> firstDifference(List<String> texts) {
    int start = 0;
    while (agreeAt(texts, text -> 0, start)) {
      start++;
    }
    while (start > 0 && Character.isLetterOrDigit(texts.get(0).charAt(start - 1))) {
      start--;
    }
    int from = start;
    List<String> rests =
        texts.stream().map(text -> text.substring(from).split("[\"\\n]", 2)[0]).toList();
    int tail = 0;
    while (agreeAt(rests, text -> text.length() - 1, -tail)) {
      tail++;
    }
    String first = rests.get(0);
    while (tail > 0
        && (Character.isLetterOrDigit(first.charAt(first.length() - tail))
            || first.charAt(first.length() - tail) == '=')) {
      tail--;
    }
    int kept = tail;
    return rests.stream().map(rest -> rest.substring(0, rest.length() - kept)).toList();
  }

  private static boolean agreeAt(List<String> texts, ToIntFunction<String> origin, int offset) {
    Set<Character> letters = new HashSet<>();
    for (String text : texts) {
      int at = origin.applyAsInt(text) + offset;
      if (at < 0 || at >= text.length()) {
        return false;
      }
      letters.add(text.charAt(at));
    }
    return letters.size() == 1;
  }
}
