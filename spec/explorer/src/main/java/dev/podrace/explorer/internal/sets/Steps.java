package dev.podrace.explorer.internal.sets;

import dev.podrace.explorer.internal.diagram.Relation;
import dev.podrace.explorer.internal.diagram.Relations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some of the rows as a relation, which follows what is learnt and the order of the levels. */
final class Steps {
  /**
   * Hands the sink what a row adds to the relation: any number of guards, each with its changes.
   */
  private interface Choice {
    void choose(Row row, BiConsumer<int[], int[]> sink);
  }

  private static final int[] NO_CHANGES = {};

  private final Space space;
  private final List<Question> questions;
  private final Choice choice;

  /** For each question, how many of its rows have been looked at. */
  private int[] taken = {};

  private Relations relations = new Relations();
  private @Nullable Layout layout;
  private int edition;

  /** The list of questions may grow. */
  private Steps(Space space, List<Question> questions, Choice choice) {
    this.space = space;
    this.questions = questions;
    this.choice = choice;
  }

  static Steps forward(Space space, List<Question> questions, Predicate<Row> chosen) {
    return new Steps(
        space,
        questions,
        (row, sink) -> {
          if (chosen.test(row)) {
            Arrays.stream(row.successors()).forEach(changes -> sink.accept(row.guard(), changes));
          }
        });
  }

  /** Also leads from each state in which a fair actor has no step to itself. */
  static Steps forwardOrStill(Space space, List<Question> questions, Predicate<Row> chosen) {
    return new Steps(
        space,
        questions,
        (row, sink) -> {
          if (!row.leadsOn() || chosen.test(row)) {
            sink.accept(row.guard(), row.leadsOn() ? row.successors()[0] : NO_CHANGES);
          }
        });
  }

  /** Leads from each state to which a chosen row applies to itself. */
  static Steps where(Space space, List<Question> questions, Predicate<Row> chosen) {
    return new Steps(
        space,
        questions,
        (row, sink) -> {
          if (chosen.test(row)) {
            sink.accept(row.guard(), NO_CHANGES);
          }
        });
  }

  /** Undoes the chosen reads. That may lead to states that cannot be reached. */
  static Steps readsBackward(Space space, List<Question> questions, Predicate<Row> chosen) {
    return new Steps(
        space,
        questions,
        (row, sink) -> {
          if (row.onlyReads() && chosen.test(row)) {
            int[] guard = row.guard().clone();
            guard[1] = row.successors()[0][1];
            sink.accept(guard, Arrays.copyOf(row.guard(), 2));
          }
        });
  }

  Relation all() {
    news();
    return relations.all();
  }

  /** Returns a relation that has at least the rows that the last one from here lacked. */
  Relation news() {
    Layout now = space.layout();
    if (layout != now || edition != space.lessons.edition) {
      layout = now;
      edition = space.lessons.edition;
      relations = new Relations();
      taken = new int[0];
    }
    List<int[]> added = new ArrayList<>();
    BiConsumer<int[], int[]> sink = (guard, changes) -> added.add(now.threesOf(guard, changes));
    taken = Arrays.copyOf(taken, questions.size());
    for (int i = 0; i < taken.length; i++) {
      List<Row> rows = questions.get(i).rows;
      for (; taken[i] < rows.size(); taken[i]++) {
        choice.choose(rows.get(taken[i]), sink);
      }
    }
    return relations.add(added);
  }
}
