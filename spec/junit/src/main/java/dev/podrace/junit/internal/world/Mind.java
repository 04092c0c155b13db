package dev.podrace.junit.internal.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.code.Ask;
import dev.podrace.junit.internal.code.Cue;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import dev.podrace.model.collection.PersistentMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the machinery around one controller keeps in memory.
 *
 * @param own its writes that it has not yet heard of, by source and name
 * @param work its queue, by primary object
 * @param registered the sources that its passes have added
 * @param earlier what a cache once held, to which a stale list takes it back at the next restart
 */
public record Mind(
    PersistentMap<String, Cache> caches,
    PersistentMap<String, Own> own,
    PersistentMap<Name, Work> work,
    List<Source> registered,
    PersistentMap<String, Shelf> earlier) {

  /**
   * An informer's cache.
   *
   * @param gone objects that have come and gone since, whose events are still on their way
   * @param creations how many passes have since created an object with a fresh name
   */
  record Cache(Shelf shelf, List<Text> gone, int creations) {
    static Cache of(Shelf shelf) {
      return new Cache(shelf, List.of(), 0);
    }
  }

  /**
   * A write that the SDK has cached.
   *
   * @param coversOthers whether somebody else's change lies between the cache and it
   */
  record Own(Source source, Text object, boolean coversOthers) {
    static String key(Source source, Name name) {
      return source.id() + " " + name;
    }
  }

  /**
   * One entry of the queue.
   *
   * @param isDue whether an event or a timer asks for a pass
   * @param isRetry whether the last pass has thrown
   * @param isFailing whether that was of a kind which must not go on for ever
   * @param resumesAt where a user's action goes on after a conflict: behind its last write
   */
  record Work(
      boolean isDue,
      boolean isRetry,
      int attempts,
      boolean isFailing,
      boolean isFinalized,
      @Nullable Run run,
      @Nullable Run resumesAt) {
    static final Work IDLE = new Work(false, false, 0, false, false, null, null);

    Work due(boolean due) {
      return new Work(due, isRetry, attempts, isFailing, isFinalized, run, resumesAt);
    }

    Work running(@Nullable Run now, @Nullable Run resumed) {
      return new Work(isDue, isRetry, attempts, isFailing, isFinalized, now, resumed);
    }

    /**
     * Returns it after a reconciler has thrown. No cache lags for as long as all the retries take,
     * so a stale one uses up none.
     */
    Work afterFailure(Ask.Ending how, int retries, boolean wasStale) {
      boolean mayRetry = attempts < retries;
      boolean counts = mayRetry && !isDue && !wasStale && attempts < Subject.ENDLESS_RETRIES - 1;
      return new Work(
          isDue || mayRetry,
          true,
          attempts + (counts ? 1 : 0),
          how == Ask.Ending.FAILED,
          false,
          null,
          null);
    }

    Work afterSuccess(Ask.Ending how) {
      boolean letGo = how == Ask.Ending.FINALIZED;
      return new Work(
          !letGo && (isDue || how == Ask.Ending.RESCHEDULED), false, 0, false, letGo, null, null);
    }

    Stream<Run> runs() {
      return Stream.concat(Stream.ofNullable(run), Stream.ofNullable(resumesAt));
    }
  }

  /**
   * A pass that has begun.
   *
   * @param drawn the values that stand for those which it has drawn by chance
   * @param isStale whether a cache was behind when it read it, and no fault has hit it
   * @param created the kinds in which it has created an object with a fresh name
   */
  record Run(Cue cue, Seen seen, List<String> drawn, boolean isStale, Set<String> created) {
    Run with(Seen other) {
      return new Run(cue, other, drawn, isStale, created);
    }
  }

  /** Says whether it throws, and has not since come to the end of a pass. */
  public boolean isFailing() {
    return work.anyValue(Work::isFailing);
  }

  /** Says whether a user's action has made some of its writes, and cannot go on. */
  public boolean isHalfDone() {
    return work.anyValue(each -> each.resumesAt() != null);
  }

  /** Says whether a pass for this primary object has begun, and not ended. */
  public boolean isRunning(Object primary) {
    return work.getOrDefault(primary, Work.IDLE).run() != null;
  }

  Work workOn(Name primary) {
    return work.getOrDefault(primary, Work.IDLE);
  }

  Cache cache(String resource) {
    return requireNonNull(caches.get(resource));
  }

  Mind with(Name primary, Work entry) {
    return new Mind(
        caches,
        own,
        entry.equals(Work.IDLE) ? work.without(primary) : work.with(primary, entry),
        registered,
        earlier);
  }

  Mind with(String resource, Cache cache) {
    return new Mind(caches.with(resource, cache), own, work, registered, earlier);
  }

  Mind withOwn(PersistentMap<String, Own> writes) {
    return new Mind(caches, writes, work, registered, earlier);
  }

  Mind withRegistered(List<Source> sources) {
    return new Mind(caches, own, work, sources, earlier);
  }

  Mind withEarlier(String resource, Shelf shelf) {
    return new Mind(caches, own, work, registered, earlier.with(resource, shelf));
  }

  /** Returns what a cache has, with the own writes laid over it. */
  Shelf withOwnWrites(String resource) {
    Shelf shelf = cache(resource).shelf();
    for (Own each : own.values()) {
      shelf =
          each.source().resource().equals(resource)
              ? shelf.with(each.object().name(), each.object())
              : shelf;
    }
    return shelf;
  }

  boolean isBehind(String resource, Store store) {
    Cache cache = cache(resource);
    return !cache.shelf().equals(store.shelf(resource))
        || !cache.gone().isEmpty()
        || own.anyValue(each -> each.source().resource().equals(resource));
  }

  boolean mentions(String word) {
    boolean[] found = {false};
    forEachText(text -> found[0] |= text.mentions(word));
    return found[0]
        || work.anyValue(
            entry ->
                entry
                    .runs()
                    .anyMatch(run -> run.drawn().contains(word) || run.cue().hasHeard(word)));
  }

  void markRanks(long[] used) {
    forEachText(text -> text.markRanks(used));
    for (Work entry : work.values()) {
      if (entry.run() != null) {
        entry.run().seen().markRanks(used);
      }
      if (entry.resumesAt() != null) {
        entry.resumesAt().seen().markRanks(used);
      }
    }
  }

  private void forEachText(Consumer<Text> action) {
    for (Cache cache : caches.values()) {
      cache.shelf().objects().forEach(action);
      cache.gone().forEach(action);
    }
    own.values().forEach(each -> action.accept(each.object()));
    earlier.values().forEach(shelf -> shelf.objects().forEach(action));
  }

  Mind map(UnaryOperator<Text> texts, UnaryOperator<Seen> seen) {
    return new Mind(
        caches.mapValues(
            each ->
                new Cache(
                    each.shelf().map(texts),
                    each.gone().stream().map(texts).toList(),
                    each.creations())),
        own.mapValues(
            each -> new Own(each.source(), texts.apply(each.object()), each.coversOthers())),
        work.mapValues(each -> each.running(map(each.run(), seen), map(each.resumesAt(), seen))),
        registered,
        earlier.mapValues(shelf -> shelf.map(texts)));
  }

  private static @Nullable Run map(@Nullable Run run, UnaryOperator<Seen> seen) {
    return run == null ? null : run.with(seen.apply(run.seen()));
  }
}
