package dev.podrace.cli.watch;

import dev.podrace.spec.audit.Place;

/** A file cannot be read as a watch. The message names the file, the place and the cause. */
public final class WatchException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  WatchException(String message) {
    super(message);
  }

  WatchException(Place place, String cause) {
    super(place + ": " + cause);
  }
}
