package dev.podrace.explorer.internal.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Packs a state's numbers into few bits. Each bit of each slot gets its place when it is first set,
 * so states that were packed earlier stay valid.
 */
public final class BitLayout {
  /** The packed form needs another word. */
  public static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Overflow() {
      super(null, null, false, false);
    }
  }

  /** For each slot and bit, its place plus 1. Read without the lock: 0 means "ask again". */
  private volatile int[] places = {};

  /**
   * For each place, its slot and bit. Read only for states that were stored in an earlier batch.
   */
  private volatile int[] owners = new int[Long.SIZE];

  private int used;

  /** Flips these bits of a slot in a packed state of {@code words} words at {@code offset}. */
  public void pack(int slot, int bits, long[] packed, int offset, int words) {
    for (int rest = bits; rest != 0; rest &= rest - 1) {
      int owner = slot * Integer.SIZE + Integer.numberOfTrailingZeros(rest);
      int[] table = places;
      int known = owner < table.length ? table[owner] : 0;
      int place = (known != 0 ? known : assign(owner)) - 1;
      if (place >>> 6 >= words) {
        throw new Overflow();
      }
      packed[offset + (place >>> 6)] ^= 1L << place;
    }
  }

  /** Flips what these bits of one word stand for. Notes the slots that it changes. */
  public void unpack(int word, long bits, StateVector vector, @Nullable Footprint changed) {
    for (long rest = bits; rest != 0; rest &= rest - 1) {
      int owner = owners[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
      int slot = owner >>> 5;
      vector.set(slot, vector.get(slot) ^ 1 << owner);
      if (changed != null) {
        changed.add(slot);
      }
    }
  }

  private synchronized int assign(int owner) {
    if (owner >= places.length) {
      places = Arrays.copyOf(places, 2 * owner + Integer.SIZE);
    }
    if (used == owners.length) {
      owners = Arrays.copyOf(owners, 2 * used);
    }
    if (places[owner] == 0) {
      owners[used] = owner;
      places[owner] = ++used;
    }
    return places[owner];
  }
}
