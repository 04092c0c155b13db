package dev.podrace.junit.internal.guard;

import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.StampedLock;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what one object holds. The JDK's fields are closed, so its objects are asked instead. */
final class Contents {
  /** The JDK's mutable classes whose text is their state, besides the atomic ones. */
  private static final List<Class<?>> SPOKEN =
      List.of(
          StringBuilder.class,
          StringBuffer.class,
          StringJoiner.class,
          StringWriter.class,
          CharArrayWriter.class,
          ByteArrayOutputStream.class,
          Matcher.class,
          Scanner.class,
          StampedLock.class,
          BitSet.class,
          Buffer.class,
          CountDownLatch.class,
          Semaphore.class);

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(
                  type,
                  owner -> !Origins.isJdk(owner) && !Origins.isTool(owner),
                  Class::getSuperclass)
              .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
              .filter(field -> !Modifier.isStatic(field.getModifiers()))
              .filter(Field::trySetAccessible)
              .toList();
        }
      };

  private Contents() {}

  static List<Field> fieldsOf(Object object) {
    return FIELDS.get(object.getClass());
  }

  static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      return field.trySetAccessible() ? field.get(owner) : null;
    } catch (IllegalAccessException | LinkageError e) {
      return null; // Its class cannot be initialized, so no code that runs can use it.
    }
  }

  static boolean isTool(@Nullable Object value) {
    return value != null && Origins.isTool(value.getClass());
  }

  /** Returns what the object holds other than in its fields. */
  @SuppressWarnings("JavaUtilDate") // It is the user's.
  static List<@Nullable Object> elementsOf(Object object) {
    List<@Nullable Object> elements = new ArrayList<>();
    if (object instanceof Object[] array) {
      elements.addAll(Arrays.asList(array));
    } else if (object.getClass().isArray()) {
      elements.add(Arrays.deepHashCode(new Object[] {object}));
    } else if (object instanceof Collection<?> collection) {
      elements.addAll(collection);
    } else if (object instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) -> {
            if (!isTool(value)) { // Such as a cache of compiled patterns.
              elements.add(key);
              elements.add(value);
            }
          });
    } else if (Proxy.isProxyClass(object.getClass())) {
      elements.add(Proxy.getInvocationHandler(object));
    } else if (object instanceof Map.Entry<?, ?> entry) {
      elements.add(entry.getKey());
      elements.add(entry.getValue());
    } else if (object instanceof Optional<?> optional) {
      elements.add(optional.orElse(null));
    } else if (object instanceof AtomicReference<?> reference) {
      elements.add(reference.get());
    } else if (object instanceof AtomicReferenceArray<?> array) {
      IntStream.range(0, array.length()).forEach(i -> elements.add(array.get(i)));
    } else if (object instanceof Reference<?> reference) {
      elements.add(reference.get());
    } else if (object instanceof InputStream
        || object instanceof Reader
        || (object instanceof Iterator<?> && !(object instanceof Scanner))) {
      elements.add(whatIsLeftIn(object));
    } else if (object instanceof ThreadLocal<?> local) {
      elements.add(local.get());
    } else if (object instanceof CompletableFuture<?> future) {
      elements.add(future.isDone());
    } else if (object instanceof Date date) {
      elements.add(date.getTime());
    } else if (object.getClass() == Random.class) {
      elements.add(seedOf(object));
    } else if (object.getClass().getPackageName().equals("java.util.concurrent.atomic")
        || SPOKEN.stream().anyMatch(type -> type.isInstance(object))) {
      elements.add(object.toString());
    }
    return elements;
  }

  /** It shows that a source has been used up, or closed. */
  private static Object whatIsLeftIn(Object source) {
    try {
      return source instanceof InputStream in
          ? (Object) in.available()
          : source instanceof Reader reader ? reader.ready() : ((Iterator<?>) source).hasNext();
    } catch (IOException | RuntimeException e) {
      return e.getClass();
    }
  }

  private static String seedOf(Object random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(random);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.toString(bytes.toByteArray());
  }
}
