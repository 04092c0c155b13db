package dev.podrace.junit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** So many faults in a run, each of any of these kinds. */
record Budget(int times, Set<Fault> faults) {
  /** Returns the budgets and one more. Those that name the same fault become one, with the sum. */
  static List<Budget> plus(List<Budget> known, int times, Fault... faults) {
    if (times < 0) {
      throw new IllegalArgumentException("a budget cannot be negative, but is " + times);
    }
    if (times == 0) {
      return known;
    }
    if (faults.length == 0) {
      throw new IllegalArgumentException(
          "name the faults to allow, as in allow(" + times + ", Fault.CRASH, Fault.DELETION)");
    }
    List<Budget> all = new ArrayList<>();
    Set<Fault> kinds = EnumSet.copyOf(List.of(faults));
    int sum = times;
    for (Budget other : known) {
      if (Collections.disjoint(kinds, other.faults())) {
        all.add(other);
      } else {
        kinds.addAll(other.faults());
        sum = Math.addExact(sum, other.times());
      }
    }
    all.add(new Budget(sum, kinds));
    return List.copyOf(all);
  }
}
