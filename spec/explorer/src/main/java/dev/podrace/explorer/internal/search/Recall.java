package dev.podrace.explorer.internal.search;

import static dev.podrace.explorer.internal.state.Pairs.high;
import static dev.podrace.explorer.internal.state.Pairs.low;
import static dev.podrace.explorer.internal.state.Pairs.pair;

import dev.podrace.explorer.internal.state.Footprint;
import dev.podrace.explorer.internal.state.HashTables;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.Arrays;

/**
 * One thread's answers to questions about states. Each is kept with the values that it was worked
 * out from, and serves for every state that has those values. Answers are rows of numbers in one
 * array, so that finding one costs few cache misses and forgetting them all makes no garbage.
 */
final class Recall {
  /** A pure function of the state. */
  static final class Question {
    private final long id;

    /** Every slot that an answer has depended on. Their values choose the place in the table. */
    private int[] slots = {};

    private Question(long id) {
      this.id = id;
    }
  }

  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final int COUNT_BITS = 20;

  /** A row is its question and the count of its slots, each slot and value, and then the answer. */
  long[] rows = new long[256];

  private int length = 1;

  /** Open addressing. An entry is a row's hash above its place. */
  private long[] table = new long[64];

  private int size;
  private long questions;

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  long prefetched;

  Question newQuestion() {
    return new Question(++questions);
  }

  /** Returns the place of the answer in {@link #rows}, or -1. */
  int find(Question question, StateVector vector) {
    return find(question, vector, hash(question, vector));
  }

  /** Starts loading the row that a hash leads to. Nothing waits for it, so such misses overlap. */
  void prefetch(int hash) {
    int row = low(table[hash & (table.length - 1)]);
    prefetched += rows[row] + rows[Math.min(row + 8, rows.length - 1)];
  }

  int find(Question question, StateVector vector, int hash) {
    int mask = table.length - 1;
    for (int i = hash & mask; table[i] != 0; i = (i + 1) & mask) {
      if ((int) (table[i] >>> 32) == hash) {
        int answer = answerIn((int) table[i], question, vector);
        if (answer >= 0) {
          return answer;
        }
      }
    }
    return -1;
  }

  /** Begins an answer that depends on {@code reads}, and returns its place. */
  int begin(Question question, StateVector vector, Footprint reads) {
    int row = length;
    append(question.id << COUNT_BITS | reads.size());
    for (int i = 0; i < reads.size(); i++) {
      append(pair(reads.slot(i), vector.get(reads.slot(i))));
      dependOn(question, reads.slot(i));
    }
    if (++size * 2 > table.length) {
      table = HashTables.doubled(table);
    }
    HashTables.insert(table, pair(hash(question, vector), row));
    return length;
  }

  /** Adds a number to the answer that was begun last. */
  void append(long number) {
    if (length == rows.length) {
      rows = Arrays.copyOf(rows, length * 2);
    }
    rows[length++] = number;
  }

  /** Adds zeros to the answer that was begun last, and returns the place of the first. */
  int appendZeros(int count) {
    for (int i = 0; i < count; i++) {
      append(0);
    }
    return length - count;
  }

  int length() {
    return length;
  }

  void forget() {
    Arrays.fill(table, 0);
    size = 0;
    length = 1;
  }

  private int answerIn(int row, Question question, StateVector vector) {
    long header = rows[row];
    if (header >>> COUNT_BITS != question.id) {
      return -1;
    }
    int answer = row + 1 + ((int) header & ((1 << COUNT_BITS) - 1));
    int differences = 0;
    for (int at = row + 1; at < answer; at++) {
      differences |= vector.get(high(rows[at])) ^ low(rows[at]);
    }
    return differences == 0 ? answer : -1;
  }

  /** A new slot moves the question's earlier answers out of reach, so they are worked out again. */
  private static void dependOn(Question question, int slot) {
    for (int known : question.slots) {
      if (known == slot) {
        return;
      }
    }
    question.slots = Arrays.copyOf(question.slots, question.slots.length + 1);
    question.slots[question.slots.length - 1] = slot;
  }

  static int hash(Question question, StateVector vector) {
    long hash = question.id * MIX;
    for (int slot : question.slots) {
      hash = (hash + vector.get(slot)) * MIX;
    }
    return high(hash);
  }
}
