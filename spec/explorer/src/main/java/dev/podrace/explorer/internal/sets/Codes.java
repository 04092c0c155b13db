package dev.podrace.explorer.internal.sets;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Numbers each slot's values in the order in which this search meets them. Their own numbers depend
 * on which thread of a plain search met them first, and would make the work depend on that too.
 */
final class Codes {
  /** For each slot and value, its code plus 1. */
  private int[][] codes = {};

  private int[][] values = {};
  private int[] counts = {};
  private final BitSet positions = new BitSet();

  /** Keeps the slot's lowest bit, which is a pending wake-up. */
  void markPosition(int slot) {
    positions.set(slot);
  }

  boolean isPosition(int slot) {
    return positions.get(slot);
  }

  int of(int slot, int value) {
    int kept = positions.get(slot) ? 1 : 0;
    int rest = value >>> kept;
    if (slot >= codes.length) {
      int known = codes.length;
      codes = Arrays.copyOf(codes, 2 * slot + 1);
      values = Arrays.copyOf(values, codes.length);
      counts = Arrays.copyOf(counts, codes.length);
      Arrays.fill(codes, known, codes.length, new int[0]);
      Arrays.fill(values, known, codes.length, new int[0]);
    }
    if (rest >= codes[slot].length) {
      codes[slot] = Arrays.copyOf(codes[slot], 2 * rest + 1);
      values[slot] = Arrays.copyOf(values[slot], 2 * rest + 1);
    }
    if (codes[slot][rest] == 0) {
      values[slot][counts[slot]] = rest;
      codes[slot][rest] = ++counts[slot];
    }
    return (codes[slot][rest] - 1) << kept | (value & kept);
  }

  /** Returns a number above all of the slot's codes. */
  int count(int slot) {
    return slot < counts.length ? counts[slot] << (positions.get(slot) ? 1 : 0) : 0;
  }

  int valueOf(int slot, int code) {
    int kept = positions.get(slot) ? 1 : 0;
    return values[slot][code >>> kept] << kept | (code & kept);
  }
}
