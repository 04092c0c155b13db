package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.model.port.PortException;
import dev.podrace.model.port.PortException.Kind;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What a failed call on a port must look like. */
public final class Failures {
  private Failures() {}

  /** Asserts that the call fails with a {@link PortException} of this kind. */
  public static void assertFails(Kind kind, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            PortException.class, failure -> assertThat(failure.kind()).isEqualTo(kind));
  }
}
