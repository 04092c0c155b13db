package dev.podrace.explorer.internal.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every way through one actor's pass that has been met so far, as a trie for each stage. */
final class Passes {
  /** Caps the calls in a stage, and the stages in a row that make no call. */
  private static final int MAX_STAGE_LENGTH = 1_000;

  final Interpreter interpreter;
  final Agent actor;
  private final Program program;

  private final Object firstStage;
  private final Function<Object, @Nullable Object> stages;
  private final Map<Object, Integer> stageStarts = new HashMap<>();
  private volatile Node[] nodes = new Node[16];
  private volatile int start = -1;

  /** Number 0 stands for "between runs". */
  private int count = 1;

  @SuppressWarnings("unchecked") // Only values of V are ever handed to the function.
  <V> Passes(Program program, Agent actor, V first, Function<V, @Nullable V> stages) {
    this.interpreter = program.interpreter;
    this.actor = actor;
    this.program = program;
    this.firstStage = first;
    this.stages = stage -> stages.apply((V) stage);
  }

  Node node(int id) {
    return nodes[id];
  }

  List<Node> nodes() {
    return Arrays.asList(nodes).subList(1, count);
  }

  /** Returns the node at which a run starts, or 0 if the pass makes no call. */
  int start() {
    if (start < 0) {
      synchronized (interpreter) {
        start = startOf(firstStage);
      }
    }
    return start;
  }

  /** Needs the interpreter's lock. */
  int nodeAfter(Node node, Reply reply) {
    if (node.history.size() == MAX_STAGE_LENGTH) {
      throw unfit(
          "makes over "
              + MAX_STAGE_LENGTH
              + " calls in one stage; it may never end. The last are "
              + node.history.subList(MAX_STAGE_LENGTH - 6, MAX_STAGE_LENGTH).stream()
                  .map(each -> each.action().call())
                  .toList());
    }
    List<Interpreter.Exchange> history = new ArrayList<>(node.history);
    history.add(new Interpreter.Exchange(node.action, reply));
    Interpreter.Outcome outcome = run(node.stage, history);
    return outcome.action() == null
        ? startOf(outcome.nextStage())
        : add(node.stage, history, outcome.action());
  }

  private int startOf(@Nullable Object first) {
    Object stage = first;
    for (int silent = 0; stage != null; silent++) {
      Integer known = stageStarts.get(stage);
      if (known != null) {
        return known;
      }
      if (silent == MAX_STAGE_LENGTH) {
        throw unfit(
            "goes through over " + MAX_STAGE_LENGTH + " stages without a call; it may never end");
      }
      Interpreter.Outcome outcome = run(stage, List.of());
      if (outcome.action() != null) {
        int id = add(stage, List.of(), outcome.action());
        stageStarts.put(stage, id);
        return id;
      }
      stage = outcome.nextStage();
    }
    return 0;
  }

  /** Runs it twice, since a difference in the last call would otherwise go unseen. */
  private Interpreter.Outcome run(Object stage, List<Interpreter.Exchange> history) {
    Interpreter.Outcome outcome = interpreter.run(actor.name, () -> stages.apply(stage), history);
    interpreter.requireImmutable(outcome.nextStage(), () -> "a stage of actor '" + actor + "'");
    Action action = outcome.action();
    if (action != null) {
      interpreter.requireImmutable(action.call(), () -> "a call by actor '" + actor + "'");
    }
    if (!outcome.equals(interpreter.run(actor.name, () -> stages.apply(stage), history))) {
      throw interpreter.notDeterministic(actor.name, "it went on in two different ways");
    }
    return outcome;
  }

  private int add(Object stage, List<Interpreter.Exchange> history, Action action) {
    Node[] table = count < nodes.length ? nodes : Arrays.copyOf(nodes, count * 2);
    table[count] = new Node(this, stage, history, interpreter.operationOf(action));
    nodes = table;
    return count++;
  }

  RuntimeException unfit(String how) {
    return program.unfit("actor '" + actor + "' " + how);
  }
}
