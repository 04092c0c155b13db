package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.replay.Interpreter;
import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.replay.Property;
import dev.podrace.explorer.internal.state.BitLayout;
import dev.podrace.explorer.internal.state.Mailbox;
import dev.podrace.explorer.internal.state.Shard;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the state graph level by level, and checks safety on the way. A batch of states goes
 * through four phases, in each of which the threads share the work and write to different places:
 * blocks are filled with successors, shards sift them, newcomers are numbered, edges are recorded.
 */
public final class BreadthFirst {
  /** Makes the API's record of how far a search has come. */
  public interface Report<P> {
    P of(long states, long transitions, long stepsLearnt, int depth, Duration elapsed);
  }

  private static final int BLOCKS_PER_THREAD = 64;
  private static final int MAX_BLOCKS = 1024;
  private static final int SHARDS_PER_THREAD = 8;

  /** With fewer successors than this, waking other threads costs more than the later phases. */
  private static final int WORTH_SHARING = 8 * Block.SIZE;

  public final StateGraph graph;

  public final Forecast forecast;
  public int brokenState = -1;
  public @Nullable String brokenRule;

  private final long bytesWithEdges;
  private final @Nullable Scout[] scouts;
  private final Supplier<Scout> newScout;
  private final List<Block> blocks = new ArrayList<>();
  private final Interpreter interpreter;
  private final long start = System.nanoTime();
  private long transitions;
  private int depth;
  private int expanded;
  private int levelEnd = 1;

  public BreadthFirst(
      Program program,
      StateVector first,
      List<Property> properties,
      boolean lazyReads,
      int threads,
      Memory memory) {
    this(program, first, properties, lazyReads, threads, memory, null);
  }

  /**
   * Prepares a search that checks no rule, keeps every edge, and goes no further where {@code end}
   * is 1.
   */
  public BreadthFirst(Program program, Memo end, int threads) {
    this(
        program,
        program.initialVector(),
        List.of(),
        true,
        threads,
        Memory.forThreads(threads),
        end);
  }

  private BreadthFirst(
      Program program,
      StateVector first,
      List<Property> properties,
      boolean lazyReads,
      int threads,
      Memory memory,
      @Nullable Memo end) {
    int shards = SHARDS_PER_THREAD * Integer.highestOneBit(Math.min(threads, MAX_BLOCKS));
    this.graph =
        new StateGraph(new StateStore(first, Math.min(shards, StateStore.MAX_SHARDS)), end != null);
    List<Property> invariants = properties.stream().filter(Property::isInvariant).toList();
    if (end == null && invariants.size() == properties.size()) {
      graph.dropEdges();
    }
    this.bytesWithEdges = end == null ? memory.withEdges() : Long.MAX_VALUE;
    this.scouts = new Scout[Math.min(threads, MAX_BLOCKS)];
    this.interpreter = program.interpreter;
    this.forecast = new Forecast(program, graph.store, lazyReads && end == null);
    this.newScout =
        () ->
            new Scout(
                program, new Expander(program, graph.store, lazyReads, memory), invariants, end);
  }

  public boolean isFinished() {
    return brokenRule != null || expanded == graph.store.size();
  }

  /**
   * Searches to the end, a limit or a pause, and ends the other threads. {@code pause} is asked
   * only between levels, where the counts do not depend on the number of threads.
   */
  public void run(long maxStates, BooleanSupplier pause, Runnable listener) {
    try (Crew crew = new Crew(scouts.length)) {
      while (!isFinished()
          && graph.store.size() <= maxStates
          && !(expanded == levelEnd && pause.getAsBoolean())) {
        advance(crew, maxStates);
        listener.run();
      }
    } finally {
      blocks.clear();
      if (isFinished() || expanded != levelEnd) {
        Arrays.fill(scouts, null);
      }
    }
  }

  /** Returns the work of a plain search, where a transition is one unit and a state is four. */
  public static long workOf(long states, long transitions) {
    return 4 * states + transitions;
  }

  public long work() {
    return workOf(graph.store.size(), transitions);
  }

  public <P> P progress(Report<P> report) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    return report.of(graph.store.size(), transitions, interpreter.stepsLearnt, depth, elapsed);
  }

  /**
   * Expands some states of the current level. Once over {@code maxStates} it stops early, and the
   * search cannot go on.
   */
  private void advance(Crew crew, long maxStates) {
    if (expanded == levelEnd) {
      depth++;
      levelEnd = graph.store.size();
    }
    if (graph.hasEdges() && graph.bytes() > bytesWithEdges) {
      graph.dropEdges();
    }
    List<Block> batch;
    try {
      batch = fill(crew);
    } catch (BitLayout.Overflow e) {
      graph.store.widen();
      return;
    }
    boolean share = batch.size() * batch.get(0).transitions >= WORTH_SHARING;
    Shard[] shards = graph.store.shards;
    List<Mailbox[]> mail = batch.stream().map(block -> block.mailboxes).toList();
    crew.run(shards.length, share, (thread, i) -> shards[i].sift(mail));
    List<Block> kept = makeRoom(batch, maxStates);
    crew.run(kept.size(), share, (thread, i) -> kept.get(i).admitNewcomers());
    if (graph.hasEdges()) {
      crew.run(kept.size(), share, (thread, i) -> kept.get(i).recordEdges());
    }
    if (expanded == levelEnd) {
      forecast.noteLevel();
    }
  }

  /** Fills the next blocks, and returns those up to the first that breaks a rule. */
  private List<Block> fill(Crew crew) {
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
      if (graph.hasEdges()) {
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
