package dev.podrace.junit;

import io.fabric8.kubernetes.api.model.Pod;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The user's code, run once for each state and update. */
final class Code<S extends @Nullable Object> {
  /** A state or a result, which may be null. */
  record Value<S extends @Nullable Object>(S value) {}

  private record Call<S extends @Nullable Object>(Optional<Value<S>> state, Truth update) {}

  private final Optional<Value<S>> initial;
  private final BiFunction<Optional<Value<S>>, Truth, S> step;
  private final Map<Call<S>, Value<S>> results = new HashMap<>();

  private Code(Optional<Value<S>> initial, BiFunction<Optional<Value<S>>, Truth, S> step) {
    this.initial = initial;
    this.step = step;
  }

  static <R extends @Nullable Object> Code<R> of(Function<Pod, R> code) {
    return new Code<R>(Optional.empty(), (none, update) -> code.apply(update.pod()));
  }

  static <S> Code<S> of(S initial, BiFunction<S, Pod, S> onUpdate, BiFunction<S, Pod, S> onDelete) {
    return new Code<S>(
        Optional.of(new Value<>(requireValue(initial))),
        (known, update) -> {
          S state = known.orElseThrow().value();
          int hash = state.hashCode();
          S next = (update.isGone() ? onDelete : onUpdate).apply(state, update.pod());
          if (state.hashCode() != hash) {
            throw new Unfit(
                "the code has changed the "
                    + state.getClass().getSimpleName()
                    + " that it was given. Histories share their states, so return a changed copy");
          }
          return requireValue(next);
        });
  }

  Optional<Value<S>> initial() {
    return initial;
  }

  /** Returns what of a result the next update is handed. */
  Optional<Value<S>> carried(Optional<Value<S>> result) {
    return initial.isPresent() ? result : initial;
  }

  Value<S> run(Optional<Value<S>> last, Truth update) {
    return results.computeIfAbsent(
        new Call<>(carried(last), update), call -> new Value<>(step.apply(call.state(), update)));
  }

  /**
   * Code that keeps a state of its own would be run over no real history, and could pass by chance.
   */
  void requirePure() {
    results.forEach(
        (call, result) -> {
          S first = result.value();
          if ((first == null || comparesByValue(first))
              && !Objects.equals(first, step.apply(call.state(), call.update()))) {
            throw new Unfit(
                "the code gave two answers for one update, so it keeps a state of its own. Hand that to watch(initial, onUpdate) instead");
          }
        });
  }

  private static <S> S requireValue(@Nullable S state) {
    if (state == null) {
      throw new Unfit("a watcher's state cannot be null. Use an Optional, or a constant");
    }
    if (!comparesByValue(state)) {
      throw new Unfit(
          "a watcher's state must compare by value, and "
              + state.getClass().getName()
              + " or a part of it does not. Use a record, an enum or an immutable collection");
    }
    return state;
  }

  private static boolean comparesByValue(Object value) {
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

  /** The code cannot be checked, which is not to say that it is wrong. */
  static final class Unfit extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Unfit(String message) {
      super(message);
    }
  }
}
