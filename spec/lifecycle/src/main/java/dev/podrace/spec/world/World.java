package dev.podrace.spec.world;

import dev.podrace.explorer.Model;
import java.util.List;

/**
 * A scenario, ready to be searched.
 *
 * @param setting a sentence or two on how things stand before the first step
 * @param bounds all that limits the search, each as a short phrase: a verdict holds within them
 */
public record World(Model model, String setting, List<String> bounds, Narrator narrator) {
  /** Copies the bounds. */
  public World {
    bounds = List.copyOf(bounds);
  }
}
