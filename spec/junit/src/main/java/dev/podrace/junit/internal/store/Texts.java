package dev.podrace.junit.internal.store;

import dev.podrace.model.api.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes the {@link Text}s of one search. A version is a number of 14 digits, too large for an int:
 * a 7, nine digits that follow from its object's name, and its rank. So it is recognized wherever
 * code copies it to, and can be renumbered there.
 */
public final class Texts {
  /** The rank of a version that has just been written, which is above all that are in use. */
  public static final int NEWEST = 63;

  /** It is above each version, and so serves as that of a list. */
  public static final long LATEST = 79_999_999_999_999L;

  private static final Pattern VERSION = Pattern.compile("7(?<!\\d7)(\\d{9})(\\d{4})(?!\\d)");
  private static final long RANKS = 10_000;
  private static final long CODES = 999_999_999;

  private final Map<List<Object>, Text.Form> forms = new HashMap<>();
  private final Map<String, Integer> ownerByName = new HashMap<>();
  private final Map<Long, Integer> ownerByCode = new HashMap<>();
  private final List<Long> codes = new ArrayList<>();

  public Text of(String text) {
    List<String> pieces = new ArrayList<>();
    List<Integer> owners = new ArrayList<>();
    StringBuilder ranks = new StringBuilder();
    int from = 0;
    for (Matcher version = VERSION.matcher(text); version.find(); ) {
      Integer owner = ownerByCode.get(Long.parseLong(version.group(1)));
      if (owner != null) {
        pieces.add(text.substring(from, version.start()));
        owners.add(owner);
        ranks.append((char) Integer.parseInt(version.group(2)));
        from = version.end();
      }
    }
    pieces.add(text.substring(from));
    return forms
        .computeIfAbsent(
            List.of(pieces, owners),
            any -> new Text.Form(pieces, owners.stream().mapToInt(each -> each).toArray(), this))
        .with(ranks.toString());
  }

  /** Returns how many objects have had a version. */
  public int owners() {
    return codes.size();
  }

  /** Namesakes are one owner, so that a successor's versions are the greater. */
  int ownerOf(String resource, Name name) {
    return ownerByName.computeIfAbsent(
        resource + " " + name,
        key -> {
          long code = Math.floorMod(key.hashCode(), CODES);
          while (ownerByCode.putIfAbsent(code, codes.size()) != null) {
            code = (code + 1) % CODES;
          }
          codes.add(code);
          return codes.size() - 1;
        });
  }

  long version(int owner, int rank) {
    return (7_000_000_000L + codes.get(owner)) * RANKS + rank;
  }
}
