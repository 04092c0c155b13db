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
  private final boolean misconfigured;

  /** Creates a failure of which nothing more is known. */
  public PortException(String message) {
    this(Kind.FAILED, message);
  }

  /** Creates a failure of this kind. */
  public PortException(Kind kind, String message) {
    this(kind, message, false);
  }

  private PortException(Kind kind, String message, boolean misconfigured) {
    super(message);
    this.kind = kind;
    this.misconfigured = misconfigured;
  }

  /**
   * Returns the failure to create a container that refers to something absent, such as a Secret.
   */
  public static PortException misconfigured(String message) {
    return new PortException(Kind.NOT_FOUND, message, true);
  }

  /** Says whether it was made by {@link #misconfigured}. */
  public boolean isMisconfigured() {
    return misconfigured;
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
