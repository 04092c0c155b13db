package dev.podrace.cli.check;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.report.Diagram;
import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.ModelException;
import dev.podrace.explorer.Replay;
import dev.podrace.explorer.Step;
import dev.podrace.spec.world.Narrator;
import dev.podrace.spec.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns a counterexample into what the report draws. */
final class Diagrams {
  private static final String ONLOOKER = "the report's onlooker";

  /** The explorer's own steps, whose target is an actor or a group and no shared object. */
  private static final Set<String> NO_CALL = Set.of("start", "wake", "restart", "throw");

  private Diagrams() {}

  /**
   * Keeps the steps that {@code explain} shows, under the same numbers.
   *
   * @param fresh the same scenario as {@code world}, but not yet searched
   */
  static Diagram of(Counterexample run, World world, World fresh, Library library) {
    Narrator narrator = world.narrator();
    List<Step> steps = run.steps();
    List<Trace.Entry> told = steps.stream().map(step -> Trace.Entry.of(step, narrator)).toList();
    int folded = Prelude.lengthOf(run, world);
    List<Integer> shown =
        shown(told, run.loopStart().isEmpty()).stream().filter(i -> i >= folded).toList();
    List<Diagram.Step> drawn = new ArrayList<>();
    for (int i = 0; i < shown.size(); i++) {
      Trace.Entry entry = told.get(shown.get(i));
      Event event = steps.get(shown.get(i)).event();
      // What the hidden steps change goes to the shown one before them.
      int next = i + 1 < shown.size() ? shown.get(i + 1) : steps.size();
      drawn.add(
          new Diagram.Step(
              entry.lane(),
              NO_CALL.contains(event.call().method()) ? null : narrator.partyOf(event).orElse(null),
              requireNonNullElse(entry.narration(), "(" + entry.call().name() + ")"),
              entry.fault(),
              narrator.describe(steps.get(next - 1).after())));
    }
    int beforeLoop = (int) shown.stream().filter(i -> i < run.loopStart().orElse(0)).count();
    return new Diagram(
        run.rule(),
        library.statement(run.rule()),
        world.setting()
            + (folded == 0 ? "" : " " + Trace.Folded.HEADING + ", the run goes on as shown."),
        folded == 0 ? firstState(fresh) : narrator.describe(steps.get(folded - 1).after()),
        drawn,
        run.loopStart().isPresent() ? beforeLoop : null);
  }

  /** Book-keeping is shown only where it breaks the rule, and another actor would get the blame. */
  private static List<Integer> shown(List<Trace.Entry> told, boolean lastStepBreaks) {
    List<Integer> shown = new ArrayList<>();
    String lane = "";
    for (int i = 0; i < told.size(); i++) {
      Trace.Entry entry = told.get(i);
      if (entry.matters()
          || (lastStepBreaks && i == told.size() - 1 && !entry.lane().equals(lane))) {
        shown.add(i);
        lane = entry.lane();
      }
    }
    return shown;
  }

  /** A run has only the states after its steps, so an actor that does nothing takes one. */
  private static List<String> firstState(World fresh) {
    try {
      fresh.model().actor(ONLOOKER, () -> {}).startsWoken().sitsOutSettling();
    } catch (ModelException noRoomForAnActor) {
      return List.of();
    }
    return new Replay(fresh.model())
        .step(ONLOOKER, null)
        .map(step -> fresh.narrator().describe(step.after()))
        .orElse(List.of());
  }
}
