package dev.podrace.cli.check;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.io.Json;
import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Step;
import dev.podrace.model.component.Concurrency;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.Narrator;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A counterexample as text, with all that it takes to run it again. It can be shown with no model.
 * The names of its components are the saved format: add to them, but rename none.
 *
 * @param kubelet the release, if it is not the shipped kubelet
 * @param statement the rule's sentence
 * @param loopStart the index from which the steps repeat for ever
 * @param folded the first steps, if they are shown as one
 * @param ending how things stand after the last step
 */
record Trace(
    String race,
    String variant,
    @Nullable String repair,
    @Nullable SavedPod pod,
    @Nullable String kubelet,
    @Nullable Integer budget,
    boolean deep,
    String concurrency,
    String rule,
    String statement,
    String setting,
    @Nullable Integer loopStart,
    @Nullable Folded folded,
    List<Entry> steps,
    List<String> ending) {
  /** Refuses what no search could have found. */
  Trace {
    List.of(race, variant, concurrency, rule, statement, setting).forEach(Objects::requireNonNull);
    steps = List.copyOf(steps);
    ending = List.copyOf(ending);
    if (loopStart != null && (loopStart < 0 || loopStart > steps.size())) {
      throw new IllegalArgumentException("loopStart is not among the steps");
    }
    if (folded != null
        && (folded.steps() < 0 || folded.steps() > requireNonNullElse(loopStart, steps.size()))) {
      throw new IllegalArgumentException("the folded steps are not among the steps");
    }
    if (budget != null && (budget < 0 || budget > SearchOptions.MAX_BUDGET)) {
      throw new IllegalArgumentException("the budget is out of range");
    }
    if (Json.constant(Concurrency.class, concurrency).isEmpty()) {
      throw new IllegalArgumentException("the concurrency is unknown");
    }
  }

  static Trace of(Check check, Effort effort, World world, Counterexample run, String statement) {
    return new Trace(
        check.race(),
        check.variant(),
        check.repair(),
        check.pod() == null ? null : SavedPod.of(check.pod().manifest()),
        check.kubelet() == Profile.SHIPPED ? null : check.kubelet().label(),
        effort.budget().isPresent() ? effort.budget().getAsInt() : null,
        effort.deep(),
        Json.name(effort.concurrency()),
        run.rule(),
        statement,
        world.setting(),
        run.loopStart().isPresent() ? run.loopStart().getAsInt() : null,
        Folded.of(run, world),
        run.steps().stream().map(step -> Entry.of(step, world.narrator())).toList(),
        ending(run.steps(), world));
  }

  /** Returns the same run as a model has just taken it. */
  Trace retold(List<Entry> told, List<Step> taken, World world) {
    return new Trace(
        race,
        variant,
        repair,
        pod,
        kubelet,
        budget,
        deep,
        concurrency,
        rule,
        statement,
        world.setting(),
        loopStart,
        folded,
        told,
        ending(taken, world));
  }

  private static List<String> ending(List<Step> steps, World world) {
    return steps.isEmpty()
        ? List.of()
        : world.narrator().describe(steps.get(steps.size() - 1).after());
  }

  int foldedSteps() {
    return folded == null ? 0 : folded.steps();
  }

  Effort effort() {
    return new Effort(
        Json.constant(Concurrency.class, concurrency).orElseThrow(),
        budget == null ? OptionalInt.empty() : OptionalInt.of(budget),
        deep);
  }

  /** The {@link Prelude}, and how things stand after it. */
  record Folded(int steps, List<String> after) {
    static final String HEADING = "After an ordinary start, in which nothing is disturbed or fails";

    Folded {
      after = List.copyOf(after);
    }

    static @Nullable Folded of(Counterexample run, World world) {
      int length = Prelude.lengthOf(run, world);
      return length == 0 ? null : new Folded(length, ending(run.steps().subList(0, length), world));
    }
  }

  /**
   * One step.
   *
   * @param narration null for book-keeping
   */
  record Entry(
      String actor, @Nullable String fault, String lane, @Nullable String narration, RawCall call) {
    Entry {
      List.of(actor, lane, call).forEach(Objects::requireNonNull);
    }

    static Entry of(Step step, Narrator narrator) {
      String actor = step.event().actor();
      return new Entry(
          actor,
          step.fault(),
          narrator.laneOf(actor),
          narrator.tell(step).orElse(null),
          RawCall.of(step));
    }

    /** Version 1 may hold steps in which a timer found that it was not due. They change nothing. */
    boolean isIdleTimer() {
      return actor.startsWith("timer ")
          && call.method().equals("fire")
          && "false".equals(call.reply());
    }

    boolean matters() {
      return narration != null || fault != null;
    }

    String text() {
      return (fault == null ? "" : "[FAULT: " + fault + "] ")
          + requireNonNullElse(narration, "(" + call.name() + ")");
    }
  }

  /** A call. Its values are for people: how they print may change from release to release. */
  record RawCall(
      String target,
      String method,
      List<String> arguments,
      @Nullable String reply,
      @Nullable String error) {
    RawCall {
      List.of(target, method, arguments).forEach(Objects::requireNonNull);
    }

    static RawCall of(Step step) {
      var event = step.event();
      return new RawCall(
          event.call().target(),
          event.call().method(),
          event.call().arguments().stream().map(String::valueOf).toList(),
          Objects.toString(event.reply(), null),
          event.error());
    }

    String name() {
      return target + "." + method;
    }
  }
}
