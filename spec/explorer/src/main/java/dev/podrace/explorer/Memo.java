package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A pure function of the state, remembered as a decision tree over the variables that it read. It
 * runs once for each combination of their values, not once for each state.
 */
final class Memo {
  /** Asks for the value in {@code slot}, or with no children is the {@code result}. */
  private static final class Branch extends IntMap.Entry {
    final int slot;
    final @Nullable IntMap<Branch> children;
    final int result;

    Branch(int key, int depth, List<Integer> read, int result) {
      super(key);
      this.slot = depth < read.size() ? read.get(depth) : -1;
      this.children = depth < read.size() ? new IntMap<>() : null;
      this.result = result;
    }
  }

  /** Every slot that the function has been seen to read, modulo 64. */
  volatile long reads;

  private final Model model;
  private final String owner;
  private final ToIntFunction<State> function;
  private volatile @Nullable Branch root;

  Memo(Model model, String owner, ToIntFunction<State> function) {
    this.model = model;
    this.owner = owner;
    this.function = function;
  }

  int valueIn(int[] vector) {
    Branch branch = root;
    while (branch != null) {
      if (branch.children == null) {
        return branch.result;
      }
      branch = branch.children.get(vector[branch.slot]);
    }
    synchronized (model.interpreter) {
      return learn(vector);
    }
  }

  /** Like {@link #valueIn(int[])}, and notes the slots that the value depends on. */
  int valueIn(int[] vector, Footprint footprint) {
    Branch branch = root;
    while (branch != null) {
      if (branch.children == null) {
        return branch.result;
      }
      footprint.add(branch.slot);
      branch = branch.children.get(vector[branch.slot]);
    }
    synchronized (model.interpreter) {
      learn(vector);
      return valueIn(vector, footprint);
    }
  }

  private int learn(int[] vector) {
    List<Integer> read = new ArrayList<>();
    int result;
    try {
      result = function.applyAsInt(recording(vector, read));
    } catch (ModelException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new ModelException(owner + " threw " + Reply.describe(e), e);
    }
    // Before the result is published, so that whoever finds it also sees what it depends on.
    long mask = reads;
    for (int slot : read) {
      mask |= 1L << slot;
    }
    reads = mask;
    Branch branch = root;
    if (branch == null) {
      branch = new Branch(0, 0, read, result);
      root = branch;
    }
    for (int depth = 0; depth < read.size(); depth++) {
      if (branch.children == null || branch.slot != read.get(depth)) {
        throw notDeterministic();
      }
      Branch child = branch.children.get(vector[branch.slot]);
      if (child == null) {
        child = new Branch(vector[branch.slot], depth + 1, read, result);
        branch.children.put(child);
      }
      branch = child;
    }
    if (branch.children != null || branch.result != result) {
      throw notDeterministic();
    }
    return result;
  }

  private ModelException notDeterministic() {
    return new ModelException(owner + " is not a pure function of the state");
  }

  private static State recording(int[] vector, List<Integer> read) {
    return new State() {
      @Override
      public <S> S get(Variable<S> variable) {
        if (!read.contains(variable.slot)) {
          read.add(variable.slot);
        }
        return variable.valueOf(vector[variable.slot]);
      }
    };
  }
}
