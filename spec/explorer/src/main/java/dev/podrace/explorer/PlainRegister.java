package dev.podrace.explorer;

import java.util.Objects;

/** The explorer runs one operation at a time, so a register needs no synchronization. */
final class PlainRegister<S> implements Register<S> {
  private S value;

  PlainRegister(S value) {
    this.value = value;
  }

  @Override
  public S get() {
    return value;
  }

  @Override
  public void set(S value) {
    this.value = value;
  }

  @Override
  public boolean compareAndSet(S expected, S value) {
    boolean matches = Objects.equals(this.value, expected);
    if (matches) {
      this.value = value;
    }
    return matches;
  }
}
