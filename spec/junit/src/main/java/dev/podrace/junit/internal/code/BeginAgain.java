package dev.podrace.junit.internal.code;

/** The search has learnt that the cluster needs a further part, such as a cache, from its start. */
public final class BeginAgain extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BeginAgain() {
    super(null, null, false, false);
  }
}
