package dev.podrace.explorer;

import java.util.Arrays;

/**
 * Packs a state's numbers into few bits. Each bit of each slot gets its place when it is first set,
 * so states that were packed earlier stay valid.
 */
final class BitLayout {
  /** The packed form needs another word. */
  static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Overflow() {
      super(null, null, false, false);
    }
  }

  /** For each slot and bit, its place plus 1. Read without the lock: 0 means "ask again". */
  private final int[] places;

  /**
   * For each place, its slot and bit. Read only for states that were stored in an earlier batch.
   */
  private final int[] owners;

  private int used;

  BitLayout(int slots) {
    this.places = new int[slots * Integer.SIZE];
    this.owners = new int[slots * Integer.SIZE];
  }

  /** Turns the packed form of {@code from} into that of {@code to}. */
  void repack(int[] from, int[] to, long[] packed) {
    for (int slot = 0; slot < to.length; slot++) {
      for (int bits = from[slot] ^ to[slot]; bits != 0; bits &= bits - 1) {
        int owner = slot * Integer.SIZE + Integer.numberOfTrailingZeros(bits);
        int known = places[owner];
        int place = (known != 0 ? known : assign(owner)) - 1;
        if (place >>> 6 >= packed.length) {
          throw new Overflow();
        }
        packed[place >>> 6] ^= 1L << place;
      }
    }
  }

  void unpack(long[] packed, int[] vector) {
    Arrays.fill(vector, 0);
    for (int word = 0; word < packed.length; word++) {
      for (long bits = packed[word]; bits != 0; bits &= bits - 1) {
        int owner = owners[word * Long.SIZE + Long.numberOfTrailingZeros(bits)];
        vector[owner / Integer.SIZE] |= 1 << (owner % Integer.SIZE);
      }
    }
  }

  private synchronized int assign(int owner) {
    if (places[owner] == 0) {
      owners[used] = owner;
      places[owner] = ++used;
    }
    return places[owner];
  }
}
