package dev.podrace.junit.internal.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.code.Surroundings;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.junit.internal.world.Mind.Own;
import dev.podrace.junit.internal.world.Mind.Work;
import dev.podrace.junit.internal.world.Move.Lane;
import dev.podrace.junit.internal.world.Move.Need;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One controller's informers in one state: how they catch up, whom that wakes, and how they start
 * again.
 */
final class Caches {
  /** The key in the queue of code that has no primary objects. */
  static final Name ONLY = Name.of("");

  private enum Way {
    PLAIN,
    /** A stale list will take the cache back to where it was. */
    REVERSIBLE,
    SWALLOWING,
    /** The calls that mappers and filters make on the API server fail. */
    FAILING
  }

  private final Setting setting;
  private final World world;
  private final int index;
  private final Party party;
  private final Mind mind;

  Caches(Setting setting, World world, int index) {
    this.setting = setting;
    this.world = world;
    this.index = index;
    this.party = setting.parties.get(index);
    this.mind = world.minds().get(index);
  }

  /** Returns the memory of a controller whose informers have just listed these objects. */
  static Mind started(Party party, Map<String, Shelf> lists, Store store) {
    Mind mind =
        new Mind(
            PersistentMap.copyOf(lists).mapValues(Mind.Cache::of),
            PersistentMap.empty(),
            PersistentMap.empty(),
            List.of(),
            PersistentMap.empty());
    if (party.isUser()) {
      return mind.with(ONLY, Work.IDLE.due(true));
    }
    Set<Name> woken = new TreeSet<>();
    Surroundings around = new Surroundings(lists, store, false);
    for (Source source : party.subject.sources()) {
      mind.cache(source.resource())
          .shelf()
          .objects()
          .forEach(each -> woken.addAll(party.subject.woken(source, null, each, around)));
    }
    return wake(party, mind, woken);
  }

  /** An event for an object that is not in the cache, or has been let go, is dropped. */
  private static Mind wake(Party party, Mind mind, Set<Name> woken) {
    woken.removeIf(name -> !knows(party, mind, name) || mind.workOn(name).isFinalized());
    Mind next = mind;
    for (Name name : woken) {
      next = next.with(name, next.workOn(name).due(true));
    }
    return next;
  }

  static boolean knows(Party party, Mind mind, Name primary) {
    return mind.cache(party.subject.sources().get(0).resource()).shelf().get(primary) != null;
  }

  /** Says whether all caches are current. */
  boolean addMoves(List<Move> moves) {
    int restart = party.isUser() ? -1 : setting.budgetFor(world, Allowed.RESTART);
    int swallowing = setting.budgetFor(world, Allowed.SWALLOWED_EVENT);
    int failure =
        party.subject.role() == Subject.Role.WOKEN
            ? setting.budgetFor(world, Allowed.API_FAILURE)
            : -1;
    boolean isCurrent = true;
    for (String resource : mind.caches().keys()) {
      if (mind.isBehind(resource, world.store())) {
        isCurrent = false;
        moves.add(
            new Move(
                new Lane(party.name, "hears of", resource),
                Need.OF_CLUSTER,
                () -> catchUp(resource, Way.PLAIN, -1)));
        if (restart >= 0 && mind.earlier().isEmpty()) {
          moves.add(
              new Move(
                  new Lane(party.name, "hears, until it restarts, of", resource),
                  Need.NONE,
                  () -> catchUp(resource, Way.REVERSIBLE, restart)));
        }
        if (failure >= 0) {
          moves.add(
              new Move(
                  new Lane(party.name, "fails to map an event of", resource),
                  Need.NONE,
                  () -> catchUp(resource, Way.FAILING, failure)));
        }
        if (swallowing >= 0
            && mind.own()
                .anyValue(
                    each -> each.coversOthers() && each.source().resource().equals(resource))) {
          moves.add(
              new Move(
                  new Lane(party.name, "swallows an event of", resource),
                  Need.NONE,
                  () -> catchUp(resource, Way.SWALLOWING, swallowing)));
        }
      }
    }
    if (restart >= 0 || !mind.earlier().isEmpty()) {
      moves.add(new Move(new Lane(party.name, "restarts", ""), Need.NONE, () -> restart(restart)));
    }
    return isCurrent;
  }

  private Move.@Nullable Step catchUp(String resource, Way way, int budget) {
    Mind.Cache old = mind.cache(resource);
    Shelf now = world.store().shelf(resource);
    PersistentMap<String, Own> own = mind.own();
    for (String key : mind.own().keys()) {
      own =
          requireNonNull(mind.own().get(key)).source().resource().equals(resource)
              ? own.without(key)
              : own;
    }
    Mind next = mind.with(resource, Mind.Cache.of(now)).withOwn(own);
    Set<Name> woken = new TreeSet<>();
    Surroundings around =
        new Surroundings(
            next.caches().mapValues(Mind.Cache::shelf), world.store(), way == Way.FAILING);
    if (party.subject.role() == Subject.Role.WOKEN) {
      for (Source source : Lists.concat(party.subject.sources(), mind.registered())) {
        if (source.resource().equals(resource)) {
          forEachEvent(
              source,
              old,
              now,
              way,
              (before, after) -> woken.addAll(party.subject.woken(source, before, after, around)));
        }
      }
      if (around.callsFail && !around.hasCalled) {
        return null;
      }
      party.hasMapperThatCalls |= around.hasCalled;
      next =
          wake(
              party,
              resource.equals(party.subject.sources().get(0).resource())
                  ? withoutDeleted(next, old.shelf(), now)
                  : next,
              woken);
    }
    Draft draft = new Draft(setting, world);
    draft.minds.set(index, way == Way.REVERSIBLE ? next.withEarlier(resource, old.shelf()) : next);
    if (budget >= 0) {
      draft.spend(budget, 1);
    }
    return new Move.Step(draft.finish(), () -> List.of(told(resource, way, around.thrown, woken)));
  }

  private Move.Told told(String resource, Way way, @Nullable Throwable thrown, Set<Name> woken) {
    String mishap =
        switch (way) {
          case SWALLOWING ->
              ", and the SDK takes another's change for the echo of its own write ("
                  + Allowed.SWALLOWED_EVENT
                  + ")";
          case FAILING ->
              ", and a call that a mapper or a filter makes fails (" + Allowed.API_FAILURE + ")";
          default ->
              thrown == null
                  ? ""
                  : ", and a mapper or a filter throws " + thrown.getClass().getSimpleName();
        };
    String wakes =
        woken.isEmpty()
            ? ", which wakes nothing"
            : woken.stream()
                .map(Name::name)
                .collect(Collectors.joining(", ", ", which wakes it for ", ""));
    return new Move.Told(
        party.name,
        "its cache of "
            + Words.plural(resource)
            + " catches up"
            + mishap
            + (party.subject.role() == Subject.Role.WOKEN ? wakes : ""),
        thrown == null ? "" : party.subject.guard().lineOf(thrown).orElse(""));
  }

  /** All changes of an object since the last time are merged into one event. */
  private void forEachEvent(
      Source source,
      Mind.Cache old,
      Shelf now,
      Way way,
      BiConsumer<@Nullable Text, @Nullable Text> event) {
    for (Text gone : old.gone()) {
      event.accept(null, gone);
      event.accept(gone, null);
    }
    for (Text before : old.shelf().objects()) {
      if (!isSame(before, now.get(before.name()))) {
        event.accept(before, null);
      }
    }
    for (Text after : now.objects()) {
      Text before = old.shelf().get(after.name());
      Own own = mind.own().get(Own.key(source, after.name()));
      boolean isEcho = own != null && own.object().equals(after);
      if (own != null && !isEcho && isSame(own.object(), after)) {
        event.accept(own.object(), after);
      }
      if (!after.equals(before)
          && !(own != null && isEcho && (!own.coversOthers() || way == Way.SWALLOWING))) {
        event.accept(isSame(after, before) ? before : null, after);
      }
    }
  }

  private static boolean isSame(Text object, @Nullable Text other) {
    return other != null && Meta.uid(object.tree()).equals(Meta.uid(other.tree()));
  }

  /** The queue forgets a primary object that has gone, though a pass for it runs on. */
  private static Mind withoutDeleted(Mind mind, Shelf old, Shelf now) {
    Mind next = mind;
    for (Name name : mind.work().keys()) {
      Text before = old.get(name);
      if (before != null && !isSame(before, now.get(name))) {
        next = next.with(name, Work.IDLE.running(mind.workOn(name).run(), null));
      }
    }
    return next;
  }

  /**
   * The first list is as old as the cache was, or older still. A fault that goes back has been paid
   * for.
   */
  private Move.@Nullable Step restart(int budget) {
    Map<String, Shelf> lists = new HashMap<>(mind.caches().mapValues(Mind.Cache::shelf));
    lists.putAll(mind.earlier());
    Draft draft = new Draft(setting, world);
    draft.minds.set(index, started(party, lists, world.store()));
    if (draft.minds.get(index).equals(mind)) {
      return null;
    }
    if (mind.earlier().isEmpty()) {
      draft.spend(budget, 1);
    }
    String stale =
        mind.earlier().keys().stream()
            .map(
                resource ->
                    ", and its first list of "
                        + Words.plural(resource)
                        + " is older than what it had seen")
            .collect(Collectors.joining());
    return new Move.Step(
        draft.finish(),
        () ->
            List.of(new Move.Told(party.name, "restarts" + stale + " (" + Allowed.RESTART + ")")));
  }
}
