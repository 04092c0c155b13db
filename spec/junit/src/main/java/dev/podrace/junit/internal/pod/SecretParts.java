package dev.podrace.junit.internal.pod;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds in a text the pieces of secrets that code has split, cut short or put in another case. */
final class SecretParts {
  /** So many characters in a row give a secret away, wherever they stand. */
  private static final int RUN = 6;

  /** So many do as a whole word. */
  private static final int SHORTEST_WORD = 4;

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
  private static final String COMMON = "true false null pending running succeeded failed throws";

  private final Set<String> runs = new HashSet<>();
  private final Set<String> words = new HashSet<>();

  /** Takes the secrets, and the text that is shown anyway, whose pieces give nothing away. */
  SecretParts(Collection<String> secrets, String shown) {
    for (String secret : secrets) {
      runsOf(secret).forEach(runs::add);
      wordsOf(secret).forEach(words::add);
    }
    runsOf(shown + " " + COMMON).forEach(runs::remove);
    wordsOf(shown + " " + COMMON).forEach(words::remove);
  }

  /** Returns the text without each word that is such a piece, or overlaps one. */
  String withheldFrom(String text) {
    String folded = fold(text);
    BitSet hidden = new BitSet();
    for (int i = 0; i + RUN <= folded.length(); i++) {
      if (runs.contains(folded.substring(i, i + RUN))) {
        hidden.set(i, i + RUN);
      }
    }
    WORD.matcher(folded)
        .results()
        .filter(
            word -> words.contains(word.group()) || !hidden.get(word.start(), word.end()).isEmpty())
        .forEach(word -> hidden.set(word.start(), word.end()));
    StringBuilder rest = new StringBuilder();
    int end = 0;
    for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
      rest.append(text, end, start).append(Secrets.WITHHELD);
      end = hidden.nextClearBit(start);
    }
    return rest.append(text, end, text.length()).toString();
  }

  private static Stream<String> runsOf(String text) {
    return Stream.of(fold(text).split("\\s+", -1))
        .flatMap(
            piece ->
                IntStream.rangeClosed(0, piece.length() - RUN)
                    .mapToObj(i -> piece.substring(i, i + RUN)));
  }

  private static Stream<String> wordsOf(String text) {
    return WORD.matcher(fold(text))
        .results()
        .map(MatchResult::group)
        .filter(word -> word.length() >= SHORTEST_WORD);
  }

  /** Unlike {@link String#toLowerCase}, it keeps each character in its place. */
  private static String fold(String text) {
    StringBuilder folded = new StringBuilder();
    text.chars().forEach(each -> folded.append(Character.toLowerCase((char) each)));
    return folded.toString();
  }
}
