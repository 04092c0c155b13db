package dev.podrace.junit;

import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import io.fabric8.kubernetes.api.model.Pod;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A user's watcher.
 *
 * @param initial absent if it carries no state
 * @param parts the user's own objects
 */
record Code<S extends @Nullable Object>(Optional<Value<S>> initial, Step<S> step, List<?> parts) {
  /** A state or a result, which may be null. */
  record Value<S extends @Nullable Object>(S value) {}

  /** What the code does with one update. */
  interface Step<S extends @Nullable Object> {
    S apply(Optional<Value<S>> state, Pod pod, boolean gone);
  }

  static <R extends @Nullable Object> Code<R> of(Function<Pod, R> code) {
    return new Code<R>(Optional.empty(), (none, pod, gone) -> code.apply(pod), List.of(code));
  }

  static <S> Code<S> of(S initial, BiFunction<S, Pod, S> onUpdate, BiFunction<S, Pod, S> onDelete) {
    return new Code<S>(
        Optional.of(new Value<>(requireValue(initial, IllegalArgumentException::new))),
        (known, pod, gone) -> {
          S state = known.orElseThrow().value();
          int hash = state.hashCode();
          S next = (gone ? onDelete : onUpdate).apply(state, pod);
          if (state.hashCode() != hash) {
            throw new NoVerdict(
                "the code has changed the "
                    + state.getClass().getSimpleName()
                    + " that it was given. Histories share their states, so return a changed copy");
          }
          return requireValue(next, NoVerdict::new);
        },
        // A hash shows all of a collection, but need not show every field of another class.
        initial instanceof Collection<?> || initial instanceof Map<?, ?>
            ? List.of(onUpdate, onDelete)
            : List.of(onUpdate, onDelete, initial));
  }

  Guard newGuard() {
    return new Guard(
        "the code",
        initial.isPresent()
            ? "Histories share their states, so keep all in the state, and return a changed copy"
            : "Hand that to watch(initial, onUpdate) instead",
        parts);
  }

  /** Returns what of a result the next update is handed. */
  Optional<Value<S>> carried(Optional<Value<S>> result) {
    return initial.isPresent() ? result : initial;
  }

  private static <S> S requireValue(@Nullable S state, Function<String, RuntimeException> refusal) {
    if (state == null) {
      throw refusal.apply("a watcher's state cannot be null. Use an Optional, or a constant");
    }
    if (!comparesByValue(state)) {
      throw refusal.apply(
          "a watcher's state must compare by value, and "
              + state.getClass().getName()
              + " or a part of it does not. Use a record, an enum or an immutable collection");
    }
    return state;
  }

  static boolean comparesByValue(Object value) {
    try {
      Class<?> type = value.getClass();
      List<@Nullable Object> parts = new ArrayList<>();
      if (type.isRecord()) {
        for (RecordComponent component : type.getRecordComponents()) {
          Method accessor = component.getAccessor();
          parts.add(accessor.trySetAccessible() ? accessor.invoke(value) : null);
        }
      } else if (value instanceof Collection<?> elements) {
        parts.addAll(elements);
      } else if (value instanceof Map<?, ?> map) {
        parts.addAll(map.keySet());
        parts.addAll(map.values());
      } else if (value instanceof Optional<?> optional) {
        parts.add(optional.orElse(null));
      }
      return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class
          && parts.stream().allMatch(part -> part == null || comparesByValue(part));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot look into " + value.getClass(), e);
    }
  }
}
