package dev.podrace.stress.node;

import dev.podrace.model.assembly.Part;
import dev.podrace.model.component.Concurrency;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The state of each part of a node, by the part's name. */
public record NodeState(Map<String, Object> parts) {
  /** A node on which nothing has happened. */
  public static final NodeState EMPTY = new NodeState(Map.of());

  /** Returns one part's state. */
  @SuppressWarnings("unchecked") // Each state is stored under the name of the part that gave it.
  public <S> S of(Part<?, S> part) {
    return (S) parts.getOrDefault(part.name(), part.initial());
  }

  /** Returns a copy in which one part has this state. */
  public <S> NodeState with(Part<?, S> part, S state) {
    Map<String, Object> changed = new TreeMap<>(parts);
    changed.put(part.name(), state);
    return new NodeState(changed);
  }

  /** Returns the source of the shipped objects in this state. */
  public TestNode.Source restoredAs(Concurrency concurrency) {
    return new TestNode.Source() {
      @Override
      public <I, S> I objectOf(Part<I, S> part) {
        return part.restore().apply(new Part.Context(concurrency, new IdleHost()), of(part));
      }
    };
  }

  /** Returns the state that a script leaves, on one thread. */
  public NodeState after(Consumer<TestNode> script) {
    TestNode node = new TestNode(restoredAs(Concurrency.LOCK_FREE));
    script.accept(node);
    return node.snapshot();
  }
}
