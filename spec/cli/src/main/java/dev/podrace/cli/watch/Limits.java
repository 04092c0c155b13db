package dev.podrace.cli.watch;

import dev.podrace.spec.audit.Place;

/** The limits on one object. The items of a List count one by one, so a file has no limit. */
final class Limits {
  static final int MAX_CHARACTERS = 8 << 20;
  static final int MAX_VALUES = 250_000;
  static final int MAX_DEPTH = 100;
  static final int MAX_CONTAINERS = 250;

  private Place object;
  private long characters;
  private int values;

  Limits(String file) {
    object = new Place(file, 1);
  }

  /** Starts the count afresh, for the object that begins here. */
  void begin(Place place) {
    object = place;
    characters = 0;
    values = 0;
  }

  /** Returns where the latest object began. */
  Place object() {
    return object;
  }

  void countCharacters(int more) {
    characters += more;
    if (characters > MAX_CHARACTERS) {
      throw new WatchException(
          object, "no object ends within the limit of " + (MAX_CHARACTERS >> 20) + " MiB");
    }
  }

  void countValue(int depth) {
    if (depth > MAX_DEPTH) {
      throw new WatchException(
          object, "the object nests deeper than the limit of " + MAX_DEPTH + " levels");
    }
    if (++values > MAX_VALUES) {
      throw new WatchException(
          object, "the object has more than the limit of " + MAX_VALUES + " values");
    }
  }
}
