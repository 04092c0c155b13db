package dev.podrace.cli;

/** The exit statuses. Of several, the one declared last wins. */
enum Exit {
  OK(0),
  INCOMPLETE(3),
  VIOLATION(1),
  BAD_INPUT(2);

  final int code;

  Exit(int code) {
    this.code = code;
  }
}
