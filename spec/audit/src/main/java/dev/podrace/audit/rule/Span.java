package dev.podrace.audit.rule;

import java.time.Instant;

/** A stretch of time, with both its ends. */
record Span(Instant first, Instant last) {
  static Span at(Instant moment) {
    return new Span(moment, moment);
  }

  Span join(Span other) {
    return new Span(Times.earlier(first, other.first), Times.later(last, other.last));
  }

  boolean overlaps(Span other) {
    return !first.isAfter(other.last) && !other.first.isAfter(last);
  }

  boolean reachesBeyond(Span other) {
    return first.isBefore(other.first) && last.isAfter(other.last);
  }
}
