package dev.podrace.model.controlplane;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** Runs each of some stages to its end, one after another. */
public record InTurn<P>(List<Stage<P>> stages) implements Stage<P> {
  /** Returns the stage that runs them all. */
  public static <P> Stage<P> of(List<? extends Stage<P>> stages) {
    return stages.isEmpty() ? Stage.done() : new InTurn<>(List.copyOf(stages));
  }

  @Override
  public Stage<P> run(P parts) {
    Stage<P> next = stages.get(0).run(parts);
    List<Stage<P>> rest = Lists.rest(stages);
    return of(next instanceof Stage.Done ? rest : Lists.concat(List.of(next), rest));
  }
}
