package dev.podrace.explorer.internal.replay;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Refuses objects that would make equal states look different, or different ones equal. */
final class Values {
  /** Either why instances of a class are unfit, or the fields to look into. */
  private record Shape(@Nullable String defect, List<Field> fields, boolean isLeaf) {
    static Shape unfit(String defect) {
      return new Shape(defect, List.of(), true);
    }
  }

  private static final List<String> READ_ONLY_COLLECTIONS =
      List.of(
          "java.util.ImmutableCollections$",
          "java.util.Collections$Unmodifiable",
          "java.util.Collections$Empty",
          "java.util.Collections$Singleton",
          "java.util.Collections$CopiesList");

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return shapeOf(type);
        }
      };

  /**
   * Some of the objects that were found fit, by identity. A new value mostly shares its parts with
   * an old one, such as a pod's spec.
   */
  private final @Nullable Object[] fit = new Object[1 << 12];

  /** Throws the {@code refusal} of the first defect that it finds. */
  @SuppressWarnings("ReferenceEquality") // Equal objects may be of different classes.
  void inspect(@Nullable Object value, Function<String, RuntimeException> refusal) {
    if (value == null || value instanceof Enum<?> || value instanceof Class<?>) {
      return;
    }
    Shape shape = SHAPES.get(value.getClass());
    if (shape.defect() != null) {
      throw refusal.apply(
          " holds a " + value.getClass().getTypeName() + ", which " + shape.defect());
    }
    if (shape.isLeaf()) {
      return;
    }
    int place = System.identityHashCode(value) & (fit.length - 1);
    if (fit[place] == value) {
      return;
    }
    if (value instanceof Collection<?> elements) {
      elements.forEach(element -> inspect(element, refusal));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, element) -> {
            inspect(key, refusal);
            inspect(element, refusal);
          });
    } else if (value instanceof Optional<?> optional) {
      inspect(optional.orElse(null), refusal);
    } else {
      for (Field field : shape.fields()) {
        inspect(read(field, value), refusal);
      }
    }
    fit[place] = value;
  }

  private static Shape shapeOf(Class<?> type) {
    if (type.isArray() || comparesByIdentity(type)) {
      return Shape.unfit("compares by identity");
    }
    if (isFromJdk(type)) {
      boolean collection =
          Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
      boolean mutable =
          type == BitSet.class
              || (collection
                  && READ_ONLY_COLLECTIONS.stream().noneMatch(type.getName()::startsWith));
      return mutable
          ? Shape.unfit("is mutable")
          : new Shape(null, List.of(), !collection && type != Optional.class);
    }
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; !isFromJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        if (!Modifier.isFinal(field.getModifiers())) {
          return Shape.unfit("is mutable: its field '" + field.getName() + "' is not final");
        }
        if (!field.getType().isPrimitive() && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return new Shape(null, fields, false);
  }

  private static boolean isFromJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  private static boolean comparesByIdentity(Class<?> type) {
    try {
      return type.getMethod("equals", Object.class).getDeclaringClass() == Object.class
          || type.getMethod("hashCode").getDeclaringClass() == Object.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("every class has equals and hashCode", e);
    }
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }
}
