package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A point in a pass: the replies so far, and what the code asks next. It is equal only to itself.
 */
public final class Cue {
  public final Ask ask;

  /** The values that the code draws by chance for this request, in the order of their marks. */
  public final List<Chance.Pool> draws;

  public final Subject.Kept kept;

  /** Where the user's source asks it, as {@code File.java:12}, if that is known. */
  public final String line;

  public final @Nullable Throwable thrown;

  /** Whether the pass has got to the user's own code, and has not only added a finalizer. */
  public final boolean hasRunCode;

  final Name primary;
  final boolean isRetry;
  final @Nullable Cue previous;

  /** The reply that has led here. */
  final @Nullable Object reply;

  final Map<Object, Cue> next = new HashMap<>(2);

  Cue(
      Conversation run,
      Ask ask,
      List<Chance.Pool> draws,
      @Nullable Cue previous,
      @Nullable Object reply) {
    this.ask = ask;
    this.draws = draws;
    this.kept = run.kept;
    this.line = run.line;
    this.thrown = run.thrown;
    this.hasRunCode = !run.isPrelude;
    this.primary = run.primary;
    this.isRetry = run.isRetry;
    this.previous = previous;
    this.reply = reply;
  }

  /** Says whether the pass has been told this word. */
  public boolean hasHeard(String word) {
    boolean heard =
        reply instanceof Sight sight
            ? Stream.of(sight.cached(), sight.own())
                .flatMap(each -> each.values().stream())
                .flatMap(List::stream)
                .anyMatch(each -> each.mentions(word))
            : reply instanceof Text text && text.mentions(word);
    return heard || (previous != null && previous.hasHeard(word));
  }
}
