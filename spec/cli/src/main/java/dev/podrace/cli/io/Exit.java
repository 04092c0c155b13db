package dev.podrace.cli.io;

/** The exit statuses. Of several, the one declared last wins. */
public enum Exit {
  OK(0),
  INCOMPLETE(3),
  VIOLATION(1),
  BAD_INPUT(2);

  public final int code;

  Exit(int code) {
    this.code = code;
  }
}
