package dev.podrace.junit.internal.code;

import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Code of a user's that makes requests. */
public interface Subject {
  /** When its pass runs. */
  enum Role {
    /** At any time, and again and again. */
    PERIODIC,
    /** For an object, when an event, a retry or a rescheduling asks for it. */
    WOKEN,
    /** Once. It is a user's action, which no fault hits. */
    ONCE
  }

  /** An informer. The first of a subject's has its primary objects. */
  record Source(String id, String resource) {}

  /**
   * What its framework has kept of a pass so far.
   *
   * @param remembering the sources that have cached the reply to its last request
   * @param registered the sources that it has added in this pass
   */
  record Kept(List<String> remembering, List<Source> registered) {
    public static final Kept NOTHING = new Kept(List.of(), List.of());
  }

  /** A limit of so many retries, or more, counts as none. */
  int ENDLESS_RETRIES = 10;

  String name();

  Role role();

  Guard guard();

  /** Runs one pass, unless the conversation stops it. */
  Ask.End run(Conversation conversation, Name primary, boolean isRetry);

  default List<Source> sources() {
    return List.of();
  }

  default int retries() {
    return ENDLESS_RETRIES;
  }

  /** Returns the finalizers that its configuration names. */
  default List<String> finalizers() {
    return List.of();
  }

  /** Returns the primary objects that a change wakes it for. Either side may be null. */
  default Set<Name> woken(
      Source source, @Nullable Text old, @Nullable Text now, Surroundings around) {
    return Set.of();
  }

  /** Returns the line of the user's behind a request that no method of the user's has made. */
  default Optional<String> lineBehind(Http request) {
    return Optional.empty();
  }

  /** Lets go of all that it has started. */
  default void close() {}
}
