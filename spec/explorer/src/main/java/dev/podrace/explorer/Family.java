package dev.podrace.explorer;

import dev.podrace.explorer.internal.replay.Program;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Actors by key, none of which is declared ahead. A member comes into being when it is first asked
 * for, which is mostly to wake it or to arm its timer. It has been idle until then, so no result
 * depends on when that is.
 */
public final class Family<K> {
  private final Program program;
  private final int place;
  private final Function<K, Actor> declare;
  private final Map<K, Actor> members = new HashMap<>();

  Family(Program program, Function<K, Actor> declare) {
    this.program = program;
    this.place = program.newPlace();
    this.declare = declare;
  }

  /** Returns the key's actor. That is no step, so passes and operations may ask alike. */
  public Actor get(K key) {
    synchronized (program.interpreter) {
      Actor member = members.get(key);
      if (member == null) {
        program.interpreter.requireImmutable(key, () -> "the key of a family");
        member = program.addMember(place, () -> declare.apply(key));
        members.put(key, member);
      }
      return member;
    }
  }
}
