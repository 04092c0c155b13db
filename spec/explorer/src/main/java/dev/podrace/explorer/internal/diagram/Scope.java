package dev.podrace.explorer.internal.diagram;

import dev.podrace.explorer.internal.state.IntMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that can fire within a node: the rest of those that only read the values on the way to
 * it.
 */
final class Scope {
  private static final class Below extends IntMap.Entry {
    final Scope scope;

    Below(int value, Scope scope) {
      super(value);
      this.scope = scope;
    }
  }

  /** What all scopes of one saturation share. */
  private record Family(Diagrams diagrams, List<Map<List<Relation>, Scope>> byLevel) {}

  final int level;

  /** The number under which results in this scope are kept. */
  final int operation;

  /** The relations that look at this level. */
  final Relation[] active;

  private final Family family;
  private final List<Relation> waiting;
  private final IntMap<Below> belows = new IntMap<>();
  private @Nullable Scope onlyBelow;

  private Scope(Family family, int level, List<Relation> inherited) {
    this.family = family;
    this.level = level;
    this.operation = family.diagrams.newOperation();
    List<Relation> here = new ArrayList<>();
    this.waiting = new ArrayList<>();
    inherited.forEach(relation -> (relation.level == level ? here : waiting).add(relation));
    this.active = here.toArray(Relation[]::new);
  }

  static Scope top(Diagrams diagrams, Relation relation) {
    return new Scope(new Family(diagrams, new ArrayList<>()), 0, List.of(relation));
  }

  Scope below(int value) {
    if (active.length == 0) {
      if (onlyBelow == null) {
        onlyBelow = workOut(value);
      }
      return onlyBelow;
    }
    Below known = belows.get(value);
    if (known == null) {
      known = new Below(value, workOut(value));
      belows.put(known);
    }
    return known.scope;
  }

  private Scope workOut(int value) {
    List<Relation> inherited = new ArrayList<>(waiting);
    for (Relation relation : active) {
      for (int entry = relation.firstFor(value);
          entry >= 0;
          entry = relation.nextFor(value, entry)) {
        Relation rest = relation.next[entry];
        if (relation.give(entry, value) == value && !rest.isDone() && !inherited.contains(rest)) {
          inherited.add(rest);
        }
      }
    }
    inherited.sort(Comparator.comparingInt(relation -> relation.id));
    if (family.byLevel.size() == level) {
      family.byLevel.add(new HashMap<>());
    }
    return family
        .byLevel
        .get(level)
        .computeIfAbsent(inherited, any -> new Scope(family, level + 1, inherited));
  }
}
