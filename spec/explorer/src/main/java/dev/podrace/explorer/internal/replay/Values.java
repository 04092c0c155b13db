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
  private record Shape(@Nullable String defect, List<Field> fields) {}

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

  private Values() {}

  /** Throws the {@code refusal} of the first defect that it finds. */
  static void inspect(@Nullable Object value, Function<String, RuntimeException> refusal) {
    if (value == null || value instanceof Enum<?> || value instanceof Class<?>) {
      return;
    }
    Shape shape = SHAPES.get(value.getClass());
    if (shape.defect() != null) {
      throw refusal.apply(
          " holds a " + value.getClass().getTypeName() + ", which " + shape.defect());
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
  }

  private static Shape shapeOf(Class<?> type) {
    if (type.isArray() || comparesByIdentity(type)) {
      return new Shape("compares by identity", List.of());
    }
    if (isFromJdk(type)) {
      boolean collection =
          Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
      boolean mutable =
          type == BitSet.class
              || (collection
                  && READ_ONLY_COLLECTIONS.stream().noneMatch(type.getName()::startsWith));
      return new Shape(mutable ? "is mutable" : null, List.of());
    }
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type; !isFromJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        if (!Modifier.isFinal(field.getModifiers())) {
          return new Shape(
              "is mutable: its field '" + field.getName() + "' is not final", List.of());
        }
        if (!field.getType().isPrimitive() && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return new Shape(null, fields);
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
