package dev.podrace.spec.world;

import dev.podrace.explorer.Call;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces single methods of components and ports, or single stages. A replacement runs as part of
 * the calling pass.
 */
public final class Decorators {
  /** What runs in place of a method. */
  @FunctionalInterface
  public interface Replacement<T> {
    /** Returns the reply, or null for a void method. {@code original} makes the replaced call. */
    @Nullable Object run(T shipped, Call call, Supplier<@Nullable Object> original);
  }

  private record Entry<T>(Class<T> type, String method, Replacement<T> replacement) {}

  private final List<Entry<?>> entries = new ArrayList<>();
  private final Set<Class<?>> applied = new HashSet<>();
  private final Map<Class<?>, BiFunction<Stage<KubeletParts>, KubeletParts, Stage<KubeletParts>>>
      stages = new HashMap<>();

  /** Replaces the methods of this name, wherever the kubelet is handed a {@code type}. */
  public <T> void replace(Class<T> type, String method, Replacement<T> replacement) {
    if (Stream.of(type.getMethods()).noneMatch(each -> each.getName().equals(method))) {
      throw new IllegalArgumentException(type.getSimpleName() + " has no method " + method);
    }
    entries.add(new Entry<>(type, method, replacement));
  }

  /** Runs {@code replacement} in place of each stage of this type. It may run the stage itself. */
  public <S extends Stage<KubeletParts>> void replaceStage(
      Class<S> type, BiFunction<S, KubeletParts, Stage<KubeletParts>> replacement) {
    if (stages.put(type, (stage, parts) -> replacement.apply(type.cast(stage), parts)) != null) {
      throw new IllegalArgumentException(type.getSimpleName() + " has been replaced already");
    }
  }

  Stage<KubeletParts> run(Stage<KubeletParts> stage, KubeletParts parts) {
    return stages.getOrDefault(stage.getClass(), Stage::run).apply(stage, parts);
  }

  <T> T apply(Class<T> type, T shipped) {
    applied.add(type);
    T decorated = shipped;
    for (Entry<?> entry : entries) {
      if (entry.type() == type) {
        decorated = type.cast(decorate(entry, decorated));
      }
    }
    return decorated;
  }

  /** A decorator that nothing passes through would let a scenario pass for the wrong reason. */
  void requireAllApplied() {
    for (Entry<?> entry : entries) {
      if (!applied.contains(entry.type())) {
        throw new IllegalArgumentException(
            "the kubelet is handed no " + entry.type().getSimpleName());
      }
    }
  }

  private static <T> Object decorate(Entry<T> entry, Object inner) {
    Class<T> type = entry.type();
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          if (!method.getName().equals(entry.method())) {
            return invoke(method, inner, arguments);
          }
          List<Object> given = arguments == null ? List.of() : Arrays.asList(arguments);
          Call call = new Call(type.getSimpleName(), method.getName(), given);
          return entry
              .replacement()
              .run(type.cast(inner), call, () -> invoke(method, inner, arguments));
        });
  }

  private static @Nullable Object invoke(
      Method method, Object target, Object @Nullable [] arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError("components and ports are public", e);
    }
  }
}
