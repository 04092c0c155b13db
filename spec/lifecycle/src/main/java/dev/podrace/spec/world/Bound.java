package dev.podrace.spec.world;

import java.util.function.Consumer;

/** Whatever narrows a search. It is one value with its words, so a result prints every one. */
public interface Bound {
  /** Returns the words with which a result lists it. */
  String phrase();

  /** Narrows the search of a node whose passes are not yet actors. */
  void narrow(ExploredNode node);

  /** Returns a bound that this code brings about. */
  static Bound of(String phrase, Consumer<ExploredNode> narrowing) {
    return new Custom(phrase, narrowing);
  }

  /** Returns a bound that lies in the scenario's pods or disturbances, and so needs no code. */
  static Bound given(String phrase) {
    return of(phrase, node -> {});
  }

  /** One that is no {@link Grain}. */
  record Custom(String phrase, Consumer<ExploredNode> narrowing) implements Bound {
    @Override
    public void narrow(ExploredNode node) {
      narrowing.accept(node);
    }
  }
}
