package dev.podrace.stress.lincheck;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.podrace.model.collection.PersistentMap;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuarantee;

/**
 * Code that touches no shared mutable state, so that the model checker need not switch threads in
 * it. Without this it switches at each step of each iterator, and exhausts nothing.
 */
public final class Unshared {
  /** The model's immutable values and pure decisions. An architecture rule keeps them so. */
  private static final String VALUES =
      "dev\\.podrace\\.model\\.(pod\\..*|decision\\..*|.*\\.(Lists|Change|Leases|PodStatuses"
          + "|RuntimeStatus|PodWorker|PodBackOff|NodeInfo|StoredStatus|Observation"
          + "|EngineState|Contents|WriteRules|Metadata|Stamp|Name|Target|Key|Stored|PodKind|SandboxStatus|SandboxInfo|ContainerInfo|ContainerRecord"
          + "|HookRun|CachedStatus|HashedMap|VolumeTable|Mailbox))([.$].*)?";

  /** By prefix: the JDK's immutable collections, and what iterating over the model's map uses. */
  private static final List<String> COLLECTIONS =
      List.of(
          "java.util.List",
          "java.util.ImmutableCollections",
          "java.util.AbstractMap",
          "java.util.Collections");

  /** None takes a callback: a stream does, and a snapshot reads its cells inside one. */
  private static final Set<String> COLLECTION_READS =
      Set.of(
          "copyOf",
          "iterator",
          "hasNext",
          "next",
          "size",
          "equals",
          "getKey",
          "getValue",
          "get",
          "contains",
          "indexOf");

  /**
   * Never its updates. Lincheck takes an object for thread-local until it sees it published, so it
   * would miss every race on a cell that went into the directory unobserved. It sees that in the
   * sorted half of the directory, so the hashed half can count as a value.
   */
  private static final Set<String> MAP_READS =
      Set.of("get", "containsKey", "entrySet", "keySet", "keys", "values", "iterator", "equals");

  /** The JDK's mutable tables, in which the locking forms keep their state. */
  private static final Set<String> TABLES =
      Set.of(ConcurrentHashMap.class.getName(), TreeMap.class.getName(), BitSet.class.getName());

  /**
   * Each is one step, with a switch before it. Two that overlap on a table that is not concurrent
   * are left to the real threads.
   */
  private static final Set<String> TABLE_CALLS =
      Set.of(
          "get",
          "getOrDefault",
          "containsKey",
          "put",
          "putIfAbsent",
          "remove",
          "compute",
          "set",
          "clear",
          "nextClearBit");

  /** Lincheck asks at every method call. */
  private static final Map<String, Boolean> IS_VALUE = new ConcurrentHashMap<>();

  private Unshared() {}

  /** Says whether the model checker runs each method of this class as one invisible step. */
  public static boolean isValue(String className) {
    return IS_VALUE.computeIfAbsent(className, name -> name.matches(VALUES));
  }

  private static boolean isTable(String className) {
    return TABLES.contains(className);
  }

  private static boolean isCollection(String className) {
    for (String prefix : COLLECTIONS) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  static List<ManagedStrategyGuarantee> guarantees() {
    return List.of(
        forClasses(Unshared::isValue).allMethods().ignore(),
        forClasses(Unshared::isCollection).methods(COLLECTION_READS::contains).ignore(),
        forClasses((String name) -> name.startsWith(PersistentMap.class.getName()))
            .methods(MAP_READS::contains)
            .ignore(),
        forClasses((String name) -> name.startsWith("dev.podrace.stress."))
            .methods("unobserved")
            .ignore(),
        forClasses((String name) -> name.startsWith("dev.podrace.stress.driver."))
            .methods("step")
            .treatAsAtomic(),
        // No scenario starts or stops a scheduler, and its stripes are fixed.
        forClasses((String name) -> name.startsWith("dev.podrace.model.driver."))
            .methods("life", "stripeOf", "newStripes")
            .ignore(),
        // Pure functions of their arguments.
        forClasses((String name) -> name.startsWith("dev.podrace.model.memory."))
            .methods("podOf", "oldestFirst", "keepingOthers")
            .ignore(),
        forClasses("dev.podrace.model.cell.Contention").allMethods().ignore(),
        forClasses(Unshared::isTable).methods(TABLE_CALLS::contains).treatAsAtomic(),
        forClasses("dev.podrace.model.cell.LockingCells").methods("newSlot").ignore(),
        forClasses("dev.podrace.model.cell.LockingCells")
            .methods("listed", "slots", "zip")
            .treatAsAtomic(),
        forClasses(Twin.class.getName()).methods("tryOnCopy").ignore());
  }
}
