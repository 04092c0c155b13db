package dev.podrace.kube.api.cel;

import dev.podrace.model.api.tree.Tree;

/**
 * An expression of the Common Expression Language, over trees. An empty optional is a missing tree.
 */
@FunctionalInterface
public interface Cel {
  /** What CEL itself counts as an error, such as a field that is not there. */
  final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String message) {
      super(message, null, false, false);
    }
  }

  /** Returns the value, given a map of the variables. */
  Tree evaluate(Tree variables);

  /** Reads an expression. One that it cannot read is refused as not implemented. */
  static Cel parse(String text) {
    return new Parser(text).whole();
  }
}
