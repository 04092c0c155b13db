package dev.podrace.explorer;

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

  /**
   * Turns the packed form of {@code from} into that of {@code to}.
   *
   * @param slots those in which they may differ, modulo 64
   */
  void repack(int[] from, int[] to, long slots, long[] packed) {
    for (long rest = slots; rest != 0; rest &= rest - 1) {
      for (int slot = Long.numberOfTrailingZeros(rest); slot < to.length; slot += Long.SIZE) {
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
  }

  /** Flips what these bits of one word stand for. Returns the slots changed, modulo 64. */
  long flip(int word, long bits, int[] vector) {
    long changed = 0;
    for (long rest = bits; rest != 0; rest &= rest - 1) {
      int owner = owners[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
      vector[owner >>> 5] ^= 1 << owner;
      changed |= 1L << (owner >>> 5);
    }
    return changed;
  }

  private synchronized int assign(int owner) {
    if (places[owner] == 0) {
      owners[used] = owner;
      places[owner] = ++used;
    }
    return places[owner];
  }
}
