package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the state graph level by level, and checks safety on the way. */
final class BreadthFirst {
  private static final int BLOCKS_PER_THREAD = 32;

  final StateGraph graph;

  long transitions;
  int depth;
  int brokenState = -1;
  @Nullable String brokenRule;

  private final boolean keepEdges;
  private final List<Expander> expanders = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private final Supplier<Block> newBlock;
  private int expanded;
  private int levelEnd = 1;

  BreadthFirst(Model model, List<Property> properties, boolean lazyReads, int threads) {
    this(model, properties, lazyReads, threads, null);
  }

  /**
   * Prepares a search that checks no rule, keeps every edge, and goes no further where {@code end}
   * is 1.
   */
  BreadthFirst(Model model, Memo end, int threads) {
    this(model, List.of(), true, threads, end);
  }

  private BreadthFirst(
      Model model, List<Property> properties, boolean lazyReads, int threads, @Nullable Memo end) {
    this.graph = new StateGraph(model.initialVector(), end != null);
    List<Property> invariants =
        properties.stream().filter(property -> property.kind() == Property.Kind.ALWAYS).toList();
    this.keepEdges = end != null || invariants.size() < properties.size();
    for (int i = 0; i < threads; i++) {
      expanders.add(new Expander(model, lazyReads));
    }
    this.newBlock = () -> new Block(model, graph, invariants, end);
  }

  boolean isFinished() {
    return brokenRule != null || expanded == graph.store.size();
  }

  /** Expands some states of the current level, stopping early once over {@code maxStates}. */
  void advance(long maxStates) {
    if (expanded == levelEnd) {
      depth++;
      levelEnd = graph.store.size();
    }
    int end = Math.min(levelEnd, expanded + expanders.size() * BLOCKS_PER_THREAD * Block.SIZE);
    int blockCount = (end - expanded + Block.SIZE - 1) / Block.SIZE;
    while (blocks.size() < blockCount) {
      blocks.add(newBlock.get());
    }
    try {
      expandInParallel(blockCount, end);
    } catch (BitLayout.Overflow e) {
      graph.store.widen();
      return;
    }
    for (Block block : blocks.subList(0, blockCount)) {
      block.merge(keepEdges);
      transitions += block.transitions;
      expanded = Math.min(end, expanded + Block.SIZE);
      brokenState = block.brokenState;
      brokenRule = block.brokenRule;
      if (brokenRule != null || graph.store.size() > maxStates) {
        return;
      }
    }
  }

  private void expandInParallel(int blockCount, int end) {
    AtomicInteger next = new AtomicInteger();
    Consumer<Expander> work =
        expander -> {
          for (int i = next.getAndIncrement(); i < blockCount; i = next.getAndIncrement()) {
            int from = expanded + i * Block.SIZE;
            blocks.get(i).expand(expander, from, Math.min(end, from + Block.SIZE));
          }
        };
    Crew.run(expanders.subList(0, Math.min(blockCount, expanders.size())), work);
  }
}
