package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Property.Kind;
import java.util.List;
import java.util.function.Predicate;

/** A rule for any {@link Blueprint}. Its condition is given as Promela text and as Java. */
record Claim(Kind kind, String condition, Predicate<View> holds) {
  static final List<Claim> ON_CELLS =
      List.of(
          new Claim(Kind.ALWAYS, "c[0] == 0 || c[1] == 0", v -> v.x() == 0 || v.y() == 0),
          new Claim(Kind.ALWAYS, "c[0] >= c[1]", v -> v.x() >= v.y()),
          new Claim(Kind.EVENTUALLY_ALWAYS, "c[0] != 0", v -> v.x() != 0),
          new Claim(Kind.EVENTUALLY_ALWAYS, "c[1] != 1", v -> v.y() != 1),
          new Claim(Kind.EVENTUALLY_ALWAYS, "c[0] == c[1]", v -> v.x() == v.y()),
          new Claim(Kind.ALWAYS_EVENTUALLY, "c[0] != 0", v -> v.x() != 0),
          new Claim(Kind.ALWAYS_EVENTUALLY, "c[1] != 0", v -> v.y() != 0),
          new Claim(Kind.ALWAYS_EVENTUALLY, "c[0] == c[1]", v -> v.x() == v.y()));

  static final Claim ON_MONITOR = new Claim(Kind.ALWAYS, "monitor != 1", v -> v.monitor() != 1);
  static final Claim ON_TIMER = new Claim(Kind.EVENTUALLY_ALWAYS, "!long", v -> !v.longArmed());

  /** Returns the formula in SPIN's notation. */
  String name() {
    String operator =
        switch (kind) {
          case ALWAYS -> "[]";
          case EVENTUALLY_ALWAYS -> "<>[]";
          case ALWAYS_EVENTUALLY -> "[]<>";
        };
    return operator + " (" + condition + ")";
  }
}
