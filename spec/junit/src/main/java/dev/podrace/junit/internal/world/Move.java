package dev.podrace.junit.internal.world;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that may happen next. It is worked out only when it is taken.
 *
 * @param take returns null if it turns out that it cannot happen
 */
public record Move(Lane lane, Need need, Supplier<@Nullable Step> take) {
  /** Tells a move from the others of a state. Fairness is by lane. */
  public record Lane(String actor, String what, Object subject) {
    @Override
    public String toString() {
      return (actor + ": " + what + " " + subject).strip();
    }
  }

  /** Whether it must happen in the end, if it stays possible. */
  public enum Need {
    /** It is a step of the cluster, or of a cache. */
    OF_CLUSTER,
    OF_CODE,
    /** Days pass. */
    OF_CLOCK,
    /** It is a fault, or an end that may never come. */
    NONE
  }

  /** One line of a story. The place is a line of the user's source, or empty. */
  public record Told(String actor, String words, String place) {
    public Told(String actor, String words) {
      this(actor, words, "");
    }
  }

  /**
   * A move that has been taken.
   *
   * @param writer the controller that has changed an object with it, or the empty text
   * @param broken the rule that the step itself breaks, or the empty text
   */
  public record Step(
      World world,
      Supplier<List<Told>> story,
      String writer,
      String broken,
      @Nullable Throwable thrown) {
    Step(World world, Supplier<List<Told>> story) {
      this(world, story, "", "", null);
    }
  }
}
