package dev.podrace.explorer.internal.replay;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.IntMap;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A pure function of the state, remembered as a decision tree over the parts that it asked for. It
 * runs once for each combination of their values, not once for each state.
 */
public final class Memo {
  /** Asks for a {@code source}, or with none is the {@code result}. */
  private static final class Branch extends IntMap.Entry {
    private static final IntMap<Branch> NONE = new IntMap<>();

    final @Nullable Source source;
    final IntMap<Branch> children;
    final int result;

    Branch(int key, int depth, List<Source> asked, int result) {
      super(key);
      this.source = depth < asked.size() ? asked.get(depth) : null;
      this.children = source == null ? NONE : new IntMap<>();
      this.result = result;
    }
  }

  private final Program program;
  private final String owner;
  private final ToIntFunction<View> function;
  private volatile @Nullable Branch root;

  public Memo(Program program, String owner, ToIntFunction<View> function) {
    this.program = program;
    this.owner = owner;
    this.function = function;
  }

  public int valueIn(StateVector vector) {
    return valueIn(vector, Footprint.IGNORED);
  }

  /** Notes the slots that the value depends on. */
  public int valueIn(StateVector vector, Footprint reads) {
    Branch leaf = leafIn(vector, reads);
    if (leaf != null) {
      return leaf.result;
    }
    synchronized (program.interpreter) {
      leaf = leafIn(vector, reads);
      return leaf != null ? leaf.result : learn(vector, reads);
    }
  }

  private @Nullable Branch leafIn(StateVector vector, Footprint reads) {
    Branch branch = root;
    while (branch != null && branch.source != null) {
      branch = branch.children.get(branch.source.idIn(vector, reads));
    }
    return branch;
  }

  /** Returns all that the function has ever asked for. Needs the interpreter's lock. */
  Set<Source> asked() {
    Set<Source> asked = new HashSet<>();
    collect(root, asked);
    return asked;
  }

  private static void collect(@Nullable Branch branch, Set<Source> asked) {
    if (branch != null && branch.source != null) {
      asked.add(branch.source);
      branch.children.forEach(child -> collect(child, asked));
    }
  }

  private int learn(StateVector vector, Footprint reads) {
    View view = new View(program, vector);
    int result;
    try {
      result = function.applyAsInt(view);
    } catch (RuntimeException e) {
      throw program.interpreter.blame(owner, e);
    }
    view.close();
    List<Source> asked = view.asked;
    Branch branch = root;
    if (branch == null) {
      branch = new Branch(0, 0, asked, result);
      root = branch;
    }
    for (int depth = 0; depth < asked.size(); depth++) {
      if (!asked.get(depth).equals(branch.source)) {
        throw notDeterministic();
      }
      int id = asked.get(depth).idIn(vector, reads);
      Branch child = branch.children.get(id);
      if (child == null) {
        child = new Branch(id, depth + 1, asked, result);
        branch.children.put(child);
      }
      branch = child;
    }
    if (branch.source != null || branch.result != result) {
      throw notDeterministic();
    }
    return result;
  }

  private RuntimeException notDeterministic() {
    return program.unfit(owner + " is not a pure function of the state");
  }
}
