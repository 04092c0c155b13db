package dev.podrace.audit.read;

import dev.podrace.audit.rule.Place;

/** A part of a watch that was not judged. */
public record Unread(Place place, Kind kind, String message) {
  static final String STRAY_TEXT = "skipped text that is no part of an object";

  /** What the part is. */
  public enum Kind {
    /** Lines that are no part of an object. */
    TEXT,
    /** An object that is cut off or damaged. */
    OBJECT,
    /** Objects that are neither pods nor events. */
    OTHER_KIND,
    /** The server's word that the watch has failed. */
    WATCH_ERROR,
    /** The end of a gzip member. */
    CUT_GZIP,
    /** Any amount of gzip data. */
    DAMAGED_GZIP
  }

  @Override
  public String toString() {
    return place + ": " + message;
  }
}
