package dev.podrace.cli.watch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** The tokens of JSON or YAML, as far as they are alike. */
interface Tokens {
  /** A token's kind. Keys and values of a mapping take turns. */
  enum Kind {
    MAPPING,
    LIST,
    CLOSE,
    SCALAR,
    END_OF_INPUT
  }

  /**
   * Moves to the next token.
   *
   * @throws SyntaxError if the text is not well-formed
   */
  Kind next() throws IOException;

  /** Returns the line on which the present token begins. */
  int line();

  /** Returns the present scalar as it was written. */
  String text() throws IOException;

  /** Returns the present scalar with its type. */
  JsonNode scalar() throws IOException;

  /** Text that is not well-formed. */
  final class SyntaxError extends IOException {
    private static final long serialVersionUID = 1L;

    final int line;

    SyntaxError(int line, String cause) {
      super(cause);
      this.line = line;
    }
  }
}
