package dev.podrace.model.port;

import static java.util.Objects.requireNonNull;

/** A call on a port failed. Unless the kind says otherwise, it may have taken effect. */
public final class PortException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the caller can conclude. */
  public enum Kind {
    /** The object does not exist. */
    NOT_FOUND,
    /** The name is taken, or a precondition does not hold. */
    CONFLICT,
    /** Nothing is known. */
    FAILED
  }

  private final Kind kind;

  /** Creates a failure of which nothing more is known. */
  public PortException(String message) {
    this(Kind.FAILED, message);
  }

  /** Creates a failure of this kind. */
  public PortException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** Returns what the caller can conclude. */
  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
