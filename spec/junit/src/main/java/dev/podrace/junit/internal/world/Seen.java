package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;

/**
 * The versions that one pass has been shown. It has numbers of its own for them, in the same order,
 * so that the search can renumber its own while the pass runs.
 */
record Seen(List<Version> versions) {
  static final Seen NOTHING = new Seen(List.of());

  private static final int FIRST = 5_000;
  private static final int STEP = 128;

  record Version(int owner, int rank, int shown) {}

  /** Translates the texts of one step. */
  static final class Translation {
    private final List<Version> versions;

    Translation(Seen seen) {
      this.versions = new ArrayList<>(seen.versions());
    }

    Seen seen() {
      return new Seen(List.copyOf(versions));
    }

    Text toPass(Text text) {
      return text.reranked(this::shown);
    }

    Text fromPass(Text text, Supplier<RuntimeException> madeUp) {
      return text.reranked(
          (owner, shown) ->
              versions.stream()
                  .filter(each -> each.owner() == owner && each.shown() == shown)
                  .findFirst()
                  .orElseThrow(madeUp)
                  .rank());
    }

    int shown(int owner, int rank) {
      int at = 0;
      int below = -1;
      int above = -1;
      for (Version each : versions) {
        if (each.owner() == owner && each.rank() == rank) {
          return each.shown();
        }
        if (each.owner() < owner || (each.owner() == owner && each.rank() < rank)) {
          at++;
          below = each.owner() == owner ? each.shown() : -1;
        } else if (each.owner() == owner && above < 0) {
          above = each.shown();
        }
      }
      int shown =
          below < 0
              ? (above < 0 ? FIRST : above - STEP)
              : above < 0 ? below + STEP : (below + above) / 2;
      if (shown <= below || shown > 2 * FIRST - STEP) {
        throw new NoVerdict(
            "one pass reads too many versions of one object, as in a loop that polls. Return"
                + " instead: it is run again");
      }
      versions.add(at, new Version(owner, rank, shown));
      return shown;
    }
  }

  void markRanks(long[] used) {
    for (Version each : versions) {
      used[each.owner()] |= 1L << each.rank();
    }
  }

  Seen reranked(IntBinaryOperator change) {
    return new Seen(
        versions.stream()
            .map(
                each ->
                    new Version(
                        each.owner(), change.applyAsInt(each.owner(), each.rank()), each.shown()))
            .toList());
  }
}
