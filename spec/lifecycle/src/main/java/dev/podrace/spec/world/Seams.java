package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Replaces single operations of components and ports, or single stages. A replacement gets the
 * shipped object and then the call's arguments, and runs as part of the calling pass:
 *
 * <pre>{@code
 * seams.replace(BackOffs::endWait, (backOffs, pod, container) -> false);
 * }</pre>
 */
@SuppressWarnings("unchecked") // A reference gives its replacement the types of its arguments.
public final class Seams implements Overrides {
  private interface Body {
    @Nullable Object run(Object shipped, Method method, Object[] given);
  }

  private record Entry(Class<?> type, Predicate<Method> methods, Body body) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Class<?>, Object> handed = new HashMap<>();
  private final Map<Class<?>, BiFunction<Stage<KubeletParts>, KubeletParts, Stage<KubeletParts>>>
      stages = new HashMap<>();
  private final Map<Stage<KubeletParts>, Duration> periodic = new LinkedHashMap<>();

  public <T, R> void replace(Operation.Of0<T, R> method, Operation.Of0<T, R> by) {
    add(method, (shipped, given) -> by.call((T) shipped));
  }

  public <T, A, R> void replace(Operation.Of1<T, A, R> method, Operation.Of1<T, A, R> by) {
    add(method, (shipped, given) -> by.call((T) shipped, (A) given[0]));
  }

  public <T, A, B, R> void replace(Operation.Of2<T, A, B, R> method, Operation.Of2<T, A, B, R> by) {
    add(method, (shipped, given) -> by.call((T) shipped, (A) given[0], (B) given[1]));
  }

  public <T, A, B, C, R> void replace(
      Operation.Of3<T, A, B, C, R> method, Operation.Of3<T, A, B, C, R> by) {
    add(method, (shipped, given) -> by.call((T) shipped, (A) given[0], (B) given[1], (C) given[2]));
  }

  public <T> void replaceVoid(Operation.Void0<T> method, Operation.Void0<T> by) {
    addVoid(method, (shipped, given) -> by.call((T) shipped));
  }

  public <T, A> void replaceVoid(Operation.Void1<T, A> method, Operation.Void1<T, A> by) {
    addVoid(method, (shipped, given) -> by.call((T) shipped, (A) given[0]));
  }

  public <T, A, B> void replaceVoid(Operation.Void2<T, A, B> method, Operation.Void2<T, A, B> by) {
    addVoid(method, (shipped, given) -> by.call((T) shipped, (A) given[0], (B) given[1]));
  }

  public <T, A, B, C> void replaceVoid(
      Operation.Void3<T, A, B, C> method, Operation.Void3<T, A, B, C> by) {
    addVoid(
        method, (shipped, given) -> by.call((T) shipped, (A) given[0], (B) given[1], (C) given[2]));
  }

  /** Runs {@code guard} before each call on a port, whichever methods that comes to have. */
  public void beforeEachCall(Class<?> port, Runnable guard) {
    entries.add(
        new Entry(
            port,
            any -> true,
            (shipped, method, given) -> {
              guard.run();
              return invoke(method, shipped, given);
            }));
  }

  /** Runs {@code replacement} in place of each stage of this type. It may run the stage itself. */
  public <S extends Stage<KubeletParts>> void replaceStage(
      Class<S> type, BiFunction<S, KubeletParts, Stage<KubeletParts>> replacement) {
    if (stages.put(type, (stage, parts) -> replacement.apply(type.cast(stage), parts)) != null) {
      throw new IllegalArgumentException(type.getSimpleName() + " has been replaced already");
    }
  }

  /** Gives the kubelet a further pass, which runs by itself. */
  public void addPeriodic(Stage<KubeletParts> pass, Duration period) {
    periodic.put(pass, period);
  }

  /** Returns a component or a port as it is with nothing replaced, for a replacement to call. */
  public <T> T shipped(Class<T> type) {
    return type.cast(requireNonNull(handed.get(type), type::getSimpleName));
  }

  @Override
  public <T> T hand(Class<T> type, T shipped) {
    handed.put(type, shipped);
    Object outermost = shipped;
    for (Entry entry : Lists.without(entries, each -> each.type() != type)) {
      Object inner = outermost;
      outermost =
          Proxy.newProxyInstance(
              type.getClassLoader(),
              new Class<?>[] {type},
              (proxy, method, given) ->
                  entry.methods().test(method)
                      ? entry.body().run(inner, method, given)
                      : invoke(method, inner, given));
    }
    return type.cast(outermost);
  }

  @Override
  public Stage<KubeletParts> run(Stage<KubeletParts> stage, KubeletParts kubelet) {
    return stages.getOrDefault(stage.getClass(), Stage::run).apply(stage, kubelet);
  }

  @Override
  public Map<Stage<KubeletParts>, Duration> periodicPasses() {
    return periodic;
  }

  /** Counts what has been replaced. */
  public int size() {
    return entries.size() + stages.size();
  }

  /** A replacement that nothing passes through would let a scenario pass for the wrong reason. */
  void requireAllHanded() {
    for (Entry entry : entries) {
      if (!handed.containsKey(entry.type())) {
        throw new IllegalArgumentException(
            "the kubelet is handed no " + entry.type().getSimpleName());
      }
    }
  }

  private void add(Serializable reference, BiFunction<Object, Object[], @Nullable Object> by) {
    Operation operation = Operation.of(reference);
    entries.add(
        new Entry(
            operation.type(),
            method -> method.getName().equals(operation.name()),
            (shipped, method, given) -> by.apply(shipped, given)));
  }

  private void addVoid(Serializable reference, BiConsumer<Object, Object[]> by) {
    add(
        reference,
        (shipped, given) -> {
          by.accept(shipped, given);
          return null;
        });
  }

  private static @Nullable Object invoke(Method method, Object target, Object[] arguments) {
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
