package dev.podrace.junit.internal.code;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Unwraps exceptions. */
public final class Reasons {
  private Reasons() {}

  /** Returns the exception, and all that it wraps or has suppressed. */
  public static List<Throwable> of(Throwable thrown) {
    List<Throwable> all = new ArrayList<>(List.of(thrown));
    for (int i = 0; i < all.size(); i++) {
      Stream.concat(Stream.ofNullable(all.get(i).getCause()), Stream.of(all.get(i).getSuppressed()))
          .filter(each -> !all.contains(each))
          .forEach(all::add);
    }
    return all;
  }
}
