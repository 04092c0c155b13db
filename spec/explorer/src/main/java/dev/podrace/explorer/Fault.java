package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Failure;
import dev.podrace.explorer.internal.replay.Program;

/** A way for calls to fail. Unless told otherwise it fails one call, which then has no effect. */
public final class Fault {
  private final Program program;
  private final Failure failure;

  Fault(Program program, Failure failure) {
    this.program = program;
    this.failure = failure;
  }

  /** Makes the call take effect although its caller sees the error, as after a timeout. */
  public Fault takesEffect() {
    program.requireOpen();
    failure.takesEffect = true;
    return this;
  }

  /** Makes every later matching call fail too, at no further cost. */
  public Fault permanent() {
    program.requireOpen();
    failure.struckSlot = program.newSlot();
    return this;
  }
}
