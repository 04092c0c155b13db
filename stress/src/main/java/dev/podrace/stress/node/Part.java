package dev.podrace.stress.node;

import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One of a node's shared objects, with the ways from a state to the shipped code and back. */
public record Part<I, S>(
    Class<I> type, S initial, BiFunction<Concurrency, S, I> restore, Function<I, S> snapshot) {
  static <I extends Component<S>, S> Part<I, S> component(
      Class<I> type, S initial, BiFunction<Concurrency, S, I> restore) {
    return new Part<>(type, initial, restore, I::snapshot);
  }

  /** Returns the key of its state in a {@link NodeState}. */
  public String name() {
    return type.getSimpleName();
  }
}
