package dev.podrace.junit.internal.guard;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that some code can reach at one moment: what it captures, its fields and static fields. */
final class Snapshot {
  /** A field or an object's elements, as they were. */
  private record Place(
      String name, @Nullable Field field, Supplier<@Nullable Object> now, @Nullable Object was) {}

  /** An object, and the last field on the way to it. */
  private record Found(Object object, String name, @Nullable Field holder) {}

  private final Origins origins;
  private final List<Place> places = new ArrayList<>();
  private final List<Found> found = new ArrayList<>();
  private final List<Found> times = new ArrayList<>();
  private final Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Class<?>> types = new LinkedHashSet<>();

  /** Takes it, and tells {@code code} of the classes that it meets, which may name more fields. */
  Snapshot(List<?> roots, ReachableCode code, Origins origins) {
    this.origins = origins;
    roots.forEach(root -> add(root, "", null));
    Set<Field> statics = new HashSet<>();
    int next = 0;
    do {
      for (; next < found.size(); next++) {
        open(found.get(next));
      }
      types.forEach(code::addObject);
      code.statics().stream().filter(statics::add).forEach(field -> addField(field, null, ""));
    } while (next < found.size());
  }

  int size() {
    return places.size();
  }

  /** Returns the classes of the objects, tools included. */
  Set<Class<?>> types() {
    return types;
  }

  /** Says whether every place holds what it did. */
  boolean isCurrent() {
    return places.stream().allMatch(place -> Objects.equals(place.was(), place.now().get()));
  }

  /** Names a place whose change is more than the filling of a cache. */
  Optional<String> change() {
    return places.stream().filter(Snapshot::hasChanged).map(Place::name).findFirst();
  }

  /** Names a reading of a clock that the code both uses and can compare with a new one. */
  Optional<String> clockReadingUsedBy(ReachableCode certain, ReachableCode possible) {
    for (Found time : times) {
      Field holder = time.holder();
      if (holder == null) {
        continue;
      }
      Class<?> owner = holder.getDeclaringClass();
      ReachableCode code = isCallback(owner) ? possible : certain;
      boolean isNanoTime = !ClockReadings.isOfToday(time.object());
      if ((owner.isHidden() || code.reads(holder))
          && code.calls().stream()
              .anyMatch(
                  call -> call.readsClock() && call.name().equals("nanoTime") == isNanoTime)) {
        return Optional.of(time.name());
      }
    }
    return Optional.empty();
  }

  /** A library may call such an object, so that no call of the user's leads to it. */
  private static boolean isCallback(Class<?> type) {
    return !type.isHidden()
        && ClassFiles.lineOf(type)
            .anyMatch(parent -> parent.isAnnotationPresent(FunctionalInterface.class));
  }

  static String nameOf(Field field) {
    String type = field.getDeclaringClass().getName();
    return (Modifier.isStatic(field.getModifiers()) ? "the static field " : "the field ")
        + type.substring(type.lastIndexOf('.') + 1)
        + "."
        + field.getName();
  }

  private static boolean hasChanged(Place place) {
    Object was = place.was();
    Object now = place.now().get();
    if (Objects.equals(was, now)
        || (Contents.isTool(now) && (was == null || Contents.isTool(was)))) {
      return false;
    }
    boolean wasUnset = was == null || was.equals(0);
    return !(wasUnset && place.field() != null && isCache(place.field(), now));
  }

  /**
   * A getter with no argument has nothing to remember of a pass, unless it keeps a time, hands out
   * a collection to fill, or has the cluster at hand in a field.
   */
  private static boolean isCache(Field field, @Nullable Object value) {
    boolean fillable =
        (value instanceof Collection<?> || value instanceof Map<?, ?>)
            && !value.getClass().getName().matches(".*(Immutable|Unmodifiable).*");
    return !(fillable
            || value instanceof Temporal
            || value instanceof Date
            || value instanceof Long)
        && Stream.of(field.getDeclaringClass().getDeclaredFields())
            .noneMatch(
                other ->
                    other.getType().getPackageName().equals("dev.podrace.junit")
                        && Origins.isTool(other.getType()))
        && ClassFiles.isFilledByGetter(field);
  }

  private void open(Found each) {
    Object object = each.object();
    List<@Nullable Object> elements = Contents.elementsOf(object);
    boolean isCollection = object instanceof Collection<?> || object instanceof Map<?, ?>;
    if (isCollection || !elements.isEmpty()) {
      String name = "the " + object.getClass().getSimpleName() + " " + each.name();
      places.add(new Place(name, null, () -> Contents.elementsOf(object), elements));
      elements.forEach(element -> add(element, each.name(), each.holder()));
    }
    // A library's collection keeps views and counts in its fields, which are not its contents.
    if (!isCollection || origins.isUsers(object.getClass())) {
      Contents.fieldsOf(object).forEach(field -> addField(field, object, each.name()));
    }
  }

  private void addField(Field field, @Nullable Object owner, String within) {
    Class<?> type = field.getDeclaringClass();
    String name = nameOf(field);
    Object value = Contents.read(field, owner);
    if (!Modifier.isFinal(field.getModifiers())) {
      places.add(new Place(name, field, () -> Contents.read(field, owner), value));
    }
    add(
        value,
        type.isHidden() ? (within.isEmpty() ? "that it captures" : within) : "in " + name,
        field);
  }

  private void add(@Nullable Object object, String name, @Nullable Field holder) {
    if (object != null && (ClockReadings.isOfToday(object) || ClockReadings.isOfNanoTime(object))) {
      times.add(new Found(object, name, holder));
    }
    if (object != null && !(object instanceof String) && met.add(object)) {
      types.add(object.getClass());
      if (!Contents.isTool(object)) {
        found.add(new Found(object, name, holder));
      }
    }
  }
}
