package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Relation;
import dev.podrace.explorer.internal.replay.Agent;
import dev.podrace.explorer.internal.replay.Memo;
import dev.podrace.explorer.internal.replay.Program;
import dev.podrace.explorer.internal.search.Turn;
import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** All that has been learnt of a model's steps, and only ever from states that can be reached. */
final class Lessons {
  final Program program;
  final StateVector initial;

  /** What each actor does, how its calls can fail, and the disturbances. */
  final List<Question> moves = new ArrayList<>();

  private final List<Question> questions = new ArrayList<>();

  /** The slots that some row changes, as they were met. All others are as in the first state. */
  final Set<Integer> changing = new LinkedHashSet<>();

  final Codes codes = new Codes();

  /** Grows when rows have been worked out again, or actors have appeared. */
  int edition;

  long rows;

  private final Answers answers;
  private final BitSet enrolled = new BitSet();
  private int census;

  Lessons(Program program) {
    this.program = program;
    this.initial = program.initialVector();
    this.answers = new Answers(program);
    program.disturbances.forEach(actor -> enrol(actor, Turn.Kind.DISTURBANCE));
    catchUp();
  }

  Question ask(Memo test) {
    return ask((state, reads) -> test.valueIn(state, reads) != 0);
  }

  /** Returns the condition that no pass has crashed. */
  Question askWhetherAlive() {
    return ask((state, reads) -> reads.read(state, Program.CRASHED) == 0);
  }

  /** Says whether a pass can crash, as far as is known. */
  boolean crashes() {
    return changing.contains(Program.CRASHED) || initial.get(Program.CRASHED) != 0;
  }

  private Question ask(BiPredicate<StateVector, Footprint> test) {
    Question question = new Question(null, null, state -> answers.ofTest(test, state));
    questions.add(question);
    return question;
  }

  private void enrol(Agent actor, Turn.Kind kind) {
    Question question = new Question(actor, kind, state -> answers.ofTurn(actor, kind, state));
    codes.markPosition(actor.slot);
    questions.add(question);
    moves.add(question);
  }

  /** Returns the row for a state that can be reached. */
  Row rowIn(Question question, StateVector state) {
    Row row = question.find(state);
    while (row == null) {
      row = question.answer.apply(state);
      if (catchUp()) {
        row = question.find(state);
      } else {
        keep(question, row);
      }
    }
    return row;
  }

  private void keep(Question question, Row row) {
    if (question.add(row)) {
      rows++;
      for (int i = 0; i < row.guard().length; i += 2) {
        codes.of(row.guard()[i], row.guard()[i + 1]);
      }
      for (int[] changes : row.successors()) {
        for (int i = 0; i < changes.length; i += 2) {
          if (changes[i + 1] != initial.get(changes[i])) {
            changing.add(changes[i]);
          }
          if (changes[i + 1] != Relation.MARKED) {
            codes.of(changes[i], changes[i + 1]);
          }
        }
      }
    }
  }

  /**
   * Takes in the slots and actors that have appeared. A row that went through all keys or restarted
   * a group knows nothing of them, so it is worked out again, from the values that it read.
   */
  private boolean catchUp() {
    if (census == program.census()) {
      return false;
    }
    census = program.census();
    edition++;
    if (program.isRanked()) {
      // They make each step depend on all actors, which leaves nothing to share.
      throw new SetSearch.Unsuited("ranks");
    }
    for (Agent actor : program.fairActors()) {
      if (!enrolled.get(actor.id)) {
        enrolled.set(actor.id);
        enrol(actor, Turn.Kind.PLAIN);
        if (program.budget > 0 && !program.faults.isEmpty()) {
          enrol(actor, Turn.Kind.FAILING);
        }
      }
    }
    for (Question question : questions) {
      if (question.reads.get(Program.CENSUS)) {
        rows -= question.rows.size();
        for (Row row : question.clear()) {
          keep(
              question,
              row.demands(Program.CENSUS) < 0 ? row : question.answer.apply(stateOf(row)));
        }
      }
    }
    return true;
  }

  private static StateVector stateOf(Row row) {
    StateVector state = new StateVector();
    for (int i = 0; i < row.guard().length; i += 2) {
      state.set(row.guard()[i], row.guard()[i + 1]);
    }
    return state;
  }
}
