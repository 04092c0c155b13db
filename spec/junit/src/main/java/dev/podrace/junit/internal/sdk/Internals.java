package dev.podrace.junit.internal.sdk;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.guard.NoVerdict;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reaches the few parts of the SDK that it does not export. */
final class Internals {
  private static final Map<List<Object>, Field> FIELDS = new ConcurrentHashMap<>();

  private Internals() {}

  /** Later releases filter the echoes of other writes, so they would run and get false verdicts. */
  static void requireKnown(String release) {
    if (release.matches("\\d+\\.\\d+\\..*") && !release.matches("5\\.[123]\\..*")) {
      throw new NoVerdict(
          "podrace knows what wakes a reconciler in the Operator SDK 5.1 to 5.3, and this is "
              + release
              + ". Test it on an EmbeddedCluster");
    }
  }

  static Object get(Object owner, String field) {
    try {
      return requireNonNull(fieldOf(owner.getClass(), field).get(owner));
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  static void set(Object owner, String field, Object value) {
    try {
      fieldOf(owner.getClass(), field).set(owner, value);
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  static Object call(Object owner, String name, Object... arguments) {
    try {
      for (Method method : owner.getClass().getDeclaredMethods()) {
        if (method.getName().equals(name) && method.trySetAccessible()) {
          return method.invoke(owner, arguments);
        }
      }
      throw new NoSuchMethodException(name);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  /**
   * Makes an object whose constructor differs between releases: each parameter gets the value of
   * its type, or none.
   */
  static Object create(String className, ClassLoader loader, @Nullable Object value) {
    try {
      Constructor<?> constructor =
          Class.forName(className, true, loader).getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return constructor.newInstance(
          Stream.of(constructor.getParameterTypes())
              .map(
                  type ->
                      type.isInstance(value)
                          ? value
                          : type == boolean.class ? (Object) false : null)
              .toArray());
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  private static Field fieldOf(Class<?> type, String name) throws NoSuchFieldException {
    Field field = FIELDS.get(List.of(type, name));
    if (field == null) {
      field =
          Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
              .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
              .filter(each -> each.getName().equals(name) && each.trySetAccessible())
              .findFirst()
              .orElseThrow(() -> new NoSuchFieldException(name));
      FIELDS.put(List.of(type, name), field);
    }
    return field;
  }

  private static NoVerdict unsupported(ReflectiveOperationException e) {
    return new NoVerdict(
        "podrace cannot enter this release of the Operator SDK; it knows 5.1 to 5.3: " + e, e);
  }
}
