package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.driver.Stage;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;

/**
 * One state of a search.
 *
 * @param minds what each of the user's controllers and actions knows
 * @param pods how far its kubelet has got with each pod
 * @param pending the control plane's passes that have something to write, by name
 * @param spent the faults that have happened, for each budget
 */
public record World(
    Store store,
    List<Mind> minds,
    PersistentMap<Name, PodRun> pods,
    PersistentMap<String, Stage<Manager>> pending,
    List<Integer> spent) {

  public int faults() {
    return spent.stream().mapToInt(each -> each).sum();
  }

  /** Says whether anybody remembers this UID or name. */
  boolean mentions(String word) {
    return store.objects().stream().anyMatch(each -> each.mentions(word))
        || minds.stream().anyMatch(mind -> mind.mentions(word))
        || pending.keys().stream().anyMatch(pass -> pass.contains(word));
  }

  /**
   * Returns it with each object's versions counted from 0, without a gap. Only their order is left.
   */
  World renumbered(int owners) {
    long[] used = new long[owners];
    store.objects().forEach(each -> each.markRanks(used));
    minds.forEach(mind -> mind.markRanks(used));
    boolean hasGap = false;
    for (long ranks : used) {
      hasGap |= (ranks & (ranks + 1)) != 0;
    }
    if (!hasGap) {
      return this;
    }
    IntBinaryOperator closed = (owner, rank) -> Long.bitCount(used[owner] & ((1L << rank) - 1));
    return map(text -> text.reranked(closed), seen -> seen.reranked(closed));
  }

  World map(UnaryOperator<Text> texts, UnaryOperator<Seen> seen) {
    return new World(
        store.map(texts),
        minds.stream().map(mind -> mind.map(texts, seen)).toList(),
        pods,
        pending,
        spent);
  }
}
