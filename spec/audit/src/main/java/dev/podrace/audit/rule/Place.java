package dev.podrace.audit.rule;

/** Where an object begins in a saved watch. Lines count from 1. */
public record Place(String file, int line) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
