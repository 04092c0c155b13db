package dev.podrace.stress.meeting;

/** A method of a component or port. */
public record Access(String part, String method) {
  @Override
  public String toString() {
    return part + "." + method;
  }
}
