package dev.podrace.junit.internal.guard;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks into the states that a watcher carries through one search. It opens the user's own classes
 * and the JDK's containers, and trusts a library's classes.
 */
public final class CarriedStates {
  private final Origins origins;
  private final Map<Object, Object> known = new HashMap<>();

  CarriedStates(Origins origins) {
    this.origins = origins;
  }

  /**
   * Throws if the state equals an earlier one from which it differs: the search would merge them.
   */
  public void requireFaithfulEquals(Object state) {
    Optional<String> ignored =
        difference(known.computeIfAbsent(state, first -> first), state, "", identitySet());
    if (ignored.isPresent()) {
      throw new NoVerdict(
          "two states of the code are equal although they differ in "
              + ignored.get()
              + ", and the search would follow only one of them. Let equals compare every field, as a record's does");
    }
  }

  /** Says whether a state holds a time of about today. */
  public boolean holdsTimeOfToday(Object state) {
    return holdsTimeOfToday(state, identitySet());
  }

  private boolean holdsTimeOfToday(@Nullable Object value, Set<Object> met) {
    if (value == null || !met.add(value)) {
      return false;
    }
    return ClockReadings.isOfToday(value)
        || Contents.elementsOf(value).stream().anyMatch(each -> holdsTimeOfToday(each, met))
        || fieldsOf(value).stream()
            .anyMatch(field -> holdsTimeOfToday(Contents.read(field, value), met));
  }

  @SuppressWarnings("ReferenceEquality") // It is equals that is in doubt.
  private Optional<String> difference(
      @Nullable Object one, @Nullable Object other, String place, Set<Object> open) {
    if (one == other || open.contains(one) || (Contents.isTool(one) && Contents.isTool(other))) {
      return Optional.empty();
    }
    if (one == null || other == null) {
      return Optional.of(place);
    }
    boolean isOwn = origins.isUsers(one.getClass());
    if (isOwn && one.getClass() != other.getClass()) {
      return Optional.of("the class " + one.getClass().getName());
    }
    List<@Nullable Object> ones = Contents.elementsOf(one);
    List<@Nullable Object> others = elementsInOrderOf(one, other);
    if (ones.size() != others.size()
        || (one instanceof Enum<?>)
        || (!isOwn && ones.isEmpty() && !one.getClass().isArray() && !one.equals(other))) {
      return Optional.of(place);
    }
    open.add(one);
    Optional<String> found = Optional.empty();
    for (int i = 0; i < ones.size() && found.isEmpty(); i++) {
      found = difference(ones.get(i), others.get(i), place, open);
    }
    for (Field field : fieldsOf(one)) {
      if (found.isEmpty()) {
        found =
            difference(
                    Contents.read(field, one),
                    Contents.read(field, other),
                    Snapshot.nameOf(field),
                    open)
                .filter(any -> !ClassFiles.isFilledByGetter(field));
      }
    }
    open.remove(one);
    return found;
  }

  /** Equal sets and maps may list their elements in different orders. */
  private static List<@Nullable Object> elementsInOrderOf(Object one, Object other) {
    if (one instanceof Set<?> ones && other instanceof Set<?> others && ones.equals(others)) {
      Map<Object, Object> twins = new HashMap<>();
      others.forEach(each -> twins.put(each, each));
      return Contents.elementsOf(ones.stream().map(twins::get).toList());
    }
    if (one instanceof Map<?, ?> ones
        && other instanceof Map<?, ?> others
        && ones.keySet().equals(others.keySet())) {
      Map<@Nullable Object, @Nullable Object> ordered = new LinkedHashMap<>();
      elementsInOrderOf(ones.keySet(), others.keySet())
          .forEach(key -> ordered.put(key, others.get(key)));
      return Contents.elementsOf(ordered);
    }
    return Contents.elementsOf(other);
  }

  private List<Field> fieldsOf(Object value) {
    return origins.isUsers(value.getClass()) ? Contents.fieldsOf(value) : List.of();
  }

  private static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
