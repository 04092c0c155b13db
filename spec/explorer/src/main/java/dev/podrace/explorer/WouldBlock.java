package dev.podrace.explorer;

/** Thrown by an operation of a shared object to say that its caller must wait in this state. */
public final class WouldBlock extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the signal, with no stack trace. */
  public WouldBlock() {
    super(null, null, false, false);
  }
}
