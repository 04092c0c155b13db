package dev.podrace.model.assembly;

import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.memory.HostParts;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * One of a node's shared objects, with the ways from a state to the shipped code and back.
 *
 * @param ports the interfaces through which the kubelet calls it, if it lies outside the kubelet.
 *     Such a part outlasts a restart, and a call on it can fail
 */
public record Part<I, S>(
    String name,
    Class<I> type,
    List<Class<?>> ports,
    S initial,
    BiFunction<Context, S, I> restore,
    Function<I, S> snapshot) {
  /** What the objects of one node have in common. */
  public record Context(Concurrency concurrency, Wakeups<HostParts> host) {}

  static <I extends Component<S>, S> Part<I, S> component(
      String name, Class<I> type, S initial, BiFunction<Concurrency, S, I> restore) {
    return new Part<>(
        name,
        type,
        List.of(),
        initial,
        (node, state) -> restore.apply(node.concurrency(), state),
        I::snapshot);
  }

  @SuppressWarnings("unchecked") // A part reads out only what it has restored.
  static <I, T extends I, S> Part<I, S> port(
      String name,
      Class<I> type,
      S initial,
      BiFunction<Context, S, T> restore,
      Function<T, S> snapshot,
      Class<?>... ports) {
    return new Part<>(
        name, type, List.of(ports), initial, restore::apply, object -> snapshot.apply((T) object));
  }

  /** Says whether it is the kubelet's own, so that a restart resets it. */
  public boolean isComponent() {
    return ports.isEmpty();
  }

  /** Returns an object in the initial state. */
  public I create(Context node) {
    return restore.apply(node, initial);
  }
}
