package dev.podrace.explorer;

import org.jspecify.annotations.Nullable;

/** The model is unfit to be explored. The message names the actor or object at fault. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ModelException(String message) {
    super(message);
  }

  ModelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
