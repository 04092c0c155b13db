package dev.podrace.cli.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A race, a survey or a user's pod.
 *
 * @param bug present for a race
 * @param pod present for a pod
 * @param variants what is searched: for a race, the buggy variant, the fixed one, and then each
 *     single repair
 */
public record Subject(
    String name, String title, @Nullable Bug bug, @Nullable Pod pod, List<Variant> variants) {
  /** Refuses a subject that lacks a variant. */
  public Subject {
    List.of(name, title).forEach(Objects::requireNonNull);
    variants = List.copyOf(variants);
    Objects.checkIndex(bug == null ? 0 : 1, variants.size());
  }

  /**
   * An upstream bug, and the rule that it must break.
   *
   * @param kind "safety" or "liveness"; not every stored file has it
   */
  public record Bug(
      List<String> upstream,
      String story,
      String repair,
      String rule,
      @Nullable String kind,
      String statement) {
    /** Refuses null. */
    public Bug {
      upstream = List.copyOf(upstream);
      List.of(story, repair, rule, statement).forEach(Objects::requireNonNull);
    }
  }

  /** A user's pod. Its digest tells the shards of two edits of a manifest apart. */
  public record Pod(String digest, List<String> unmodelled) {
    /** Refuses null. */
    public Pod {
      requireNonNull(digest);
      unmodelled = List.copyOf(unmodelled);
    }
  }

  /** The code that is searched: with the bug, with one repair alone, or else as it is shipped. */
  public record Variant(boolean buggy, @Nullable String repair) {}
}
