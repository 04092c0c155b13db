package dev.podrace.spec.world;

import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import java.util.List;
import java.util.Optional;

/** Puts the steps of a scenario into the domain's words. */
public interface Narrator {
  /**
   * Returns what the actor did, as a short phrase with no subject ("lists the sandboxes: none"), or
   * nothing for book-keeping that a reader does not need.
   */
  Optional<String> tell(Step step);

  /** Returns the column in which an actor's steps stand. Several actors may share one. */
  String laneOf(String actor);

  /** Names what a call on a shared object goes to, if a sequence diagram should give it a lane. */
  default Optional<String> partyOf(Event event) {
    return Optional.of(event.call().target());
  }

  /**
   * Describes how things stand in a state, a line for each part of the system. The report makes a
   * panel of each, with what comes before the first colon as its heading.
   */
  List<String> describe(State state);
}
