package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the state graph level by level, and checks safety on the way. A batch of states goes
 * through four phases, in each of which the threads share the work and write to different places:
 * blocks are filled with successors, shards sift them, newcomers are numbered, edges are recorded.
 */
final class BreadthFirst implements AutoCloseable {
  private static final int BLOCKS_PER_THREAD = 48;
  private static final int MAX_BLOCKS = 1024;
  private static final int SHARDS_PER_THREAD = 8;

  /** With fewer successors than this, waking other threads costs more than the later phases. */
  private static final int WORTH_SHARING = 8 * Block.SIZE;

  final StateGraph graph;

  long transitions;
  int depth;
  int brokenState = -1;
  @Nullable String brokenRule;

  private final boolean keepEdges;
  private final Crew crew;
  private final @Nullable Scout[] scouts;
  private final Supplier<Scout> newScout;
  private final List<Block> blocks = new ArrayList<>();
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
    int shards = SHARDS_PER_THREAD * Integer.highestOneBit(Math.min(threads, MAX_BLOCKS));
    this.graph =
        new StateGraph(
            new StateStore(model.initialVector(), Math.min(shards, StateStore.MAX_SHARDS)),
            end != null);
    List<Property> invariants =
        properties.stream().filter(property -> property.kind() == Property.Kind.ALWAYS).toList();
    this.keepEdges = end != null || invariants.size() < properties.size();
    this.scouts = new Scout[Math.min(threads, MAX_BLOCKS)];
    this.crew = new Crew(scouts.length);
    this.newScout = () -> new Scout(model, graph.store, invariants, lazyReads, end);
  }

  boolean isFinished() {
    return brokenRule != null || expanded == graph.store.size();
  }

  /**
   * Expands some states of the current level. Once over {@code maxStates} it stops early, and the
   * search cannot go on.
   */
  void advance(long maxStates) {
    if (expanded == levelEnd) {
      depth++;
      levelEnd = graph.store.size();
    }
    List<Block> batch;
    try {
      batch = fill();
    } catch (BitLayout.Overflow e) {
      graph.store.widen();
      return;
    }
    boolean share = batch.size() * batch.get(0).transitions >= WORTH_SHARING;
    Shard[] shards = graph.store.shards;
    crew.run(shards.length, share, (thread, i) -> shards[i].sift(batch));
    List<Block> kept = makeRoom(batch, maxStates);
    crew.run(kept.size(), share, (thread, i) -> kept.get(i).admitNewcomers());
    if (keepEdges) {
      crew.run(kept.size(), share, (thread, i) -> kept.get(i).recordEdges());
    }
  }

  /** Ends the other threads. The graph stays. */
  @Override
  public void close() {
    crew.close();
    blocks.clear();
    Arrays.fill(scouts, null);
  }

  /** Fills the next blocks, and returns those up to the first that breaks a rule. */
  private List<Block> fill() {
    int most = Math.min(MAX_BLOCKS, scouts.length * BLOCKS_PER_THREAD);
    int states = Math.min(levelEnd - expanded, most * Block.SIZE);
    int count = (states + Block.SIZE - 1) / Block.SIZE;
    while (blocks.size() < count) {
      blocks.add(new Block(graph));
    }
    crew.run(
        count,
        true,
        (thread, i) ->
            scoutOf(thread)
                .fill(
                    blocks.get(i),
                    expanded + i * Block.SIZE,
                    expanded + Math.min(states, (i + 1) * Block.SIZE)));
    int sound = 0;
    while (sound < count - 1 && blocks.get(sound).brokenRule == null) {
      sound++;
    }
    return List.copyOf(blocks.subList(0, sound + 1));
  }

  private Scout scoutOf(int thread) {
    Scout scout = scouts[thread];
    if (scout == null) {
      scout = newScout.get();
      scouts[thread] = scout;
    }
    return scout;
  }

  /** Gives each block its numbers, and returns those up to the first that passes the limit. */
  private List<Block> makeRoom(List<Block> batch, long maxStates) {
    int kept = 0;
    do {
      Block block = batch.get(kept++);
      block.firstNewcomer = graph.extendStates(block.first, block.newcomers());
      if (keepEdges) {
        block.firstEdge = graph.extendEdges(block.states(), block.edges());
      }
      transitions += block.transitions;
      expanded += block.states();
      brokenState = block.brokenState;
      brokenRule = block.brokenRule;
    } while (kept < batch.size() && graph.store.size() <= maxStates);
    return batch.subList(0, kept);
  }
}
