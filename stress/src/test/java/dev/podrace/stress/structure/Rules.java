package dev.podrace.stress.structure;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.podrace.model.component.Component;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Rules against the mistakes that Lincheck passes in silence.
 *
 * <ul>
 *   <li>Nothing that a lock-free component can reach takes a monitor or a lock, or uses {@code
 *       java.util.concurrent} beyond get, set and compare-and-set of an atomic.
 *   <li>The lock-free driver takes no monitor, and uses only atomics, {@code LockSupport} and the
 *       JDK's non-blocking queue and skip list.
 *   <li>Each operation of a component makes at most one call on its cells, so none can be split
 *       into a read and a write.
 *   <li>Every field of the model, outside {@code Kubelet.Builder}, is final, volatile, or used only
 *       under a monitor.
 *   <li>The values and decisions inside which the model checker does not switch threads have only
 *       final fields.
 * </ul>
 */
final class Rules {
  private static final String LOCKING_FORM = ".*\\.Locking[^.]*";

  /** The JDK's means of synchronization, and its classes that lock inside. */
  private static final String SYNCHRONIZATION =
      "java\\.util\\.concurrent\\..*|java\\.lang\\.invoke\\.VarHandle\\..*|sun\\.misc\\.Unsafe\\..*"
          + "|java\\.util\\.(Vector|Stack|Hashtable)\\..*|java\\.util\\.Collections\\.synchronized.*"
          + "|java\\.lang\\.(Thread|StringBuffer)\\..*|.*\\.(wait|notify|notifyAll)";

  /** Single steps. The model checker never switches inside {@code updateAndGet} and its kin. */
  private static final String VISIBLE_ATOMICS =
      "java\\.util\\.concurrent\\.atomic\\.Atomic\\w+\\.(<init>|get|set|compareAndSet)";

  /** A hint to the processor, which waits for nobody. */
  private static final String PAUSE = "java\\.lang\\.Thread\\.onSpinWait";

  /** What waits for no other thread, and what parks, starts or ends a thread. */
  private static final String NON_BLOCKING =
      "java\\.lang\\.Thread\\..*|java\\.util\\.concurrent\\.(atomic\\..*|locks\\.LockSupport|Executor|ThreadFactory"
          + "|TimeUnit|ConcurrentLinkedQueue|ConcurrentSkipListMap|ConcurrentNavigableMap)\\..*";

  private Rules() {}

  /** Returns all that a component's code can reach, leaving out the forms that lock on purpose. */
  static Set<JavaClass> runByLockFreeComponents(JavaClasses all) {
    Set<JavaClass> reached = new HashSet<>();
    Deque<JavaClass> todo = new ArrayDeque<>();
    all.stream().filter(type -> type.isAssignableTo(Component.class)).forEach(todo::add);
    while (!todo.isEmpty()) {
      JavaClass type = todo.pop();
      if (all.contain(type.getName())
          && !type.getName().matches(LOCKING_FORM)
          && reached.add(type)) {
        type.getDirectDependenciesFromSelf()
            .forEach(use -> todo.add(use.getTargetClass().getBaseComponentType()));
        todo.addAll(type.getSubclasses());
      }
    }
    return reached;
  }

  /** Lincheck's check of obstruction-freedom passes a lock for which no scenario contends. */
  static ArchRule lockFreeCodeOnlyReadsAndSwaps(JavaClasses all) {
    return classes()
        .that(describe("a lock-free component runs", runByLockFreeComponents(all)::contains))
        .should(
            haveNo(
                "synchronization but get, set and compareAndSet",
                type -> synchronization(type, VISIBLE_ATOMICS + "|" + PAUSE)));
  }

  /** Only a test's clock, and the locking form, may have a monitor or a queue that locks. */
  static ArchRule theLockFreeDriverTakesNoLock(Predicate<JavaClass> driver) {
    return classes()
        .that(
            describe(
                "the lock-free driver runs",
                (JavaClass type) ->
                    driver.test(type)
                        && !type.getName().matches(LOCKING_FORM + "|.*\\.Timeline(\\$.*)?")))
        .should(haveNo("lock", type -> synchronization(type, NON_BLOCKING)));
  }

  /** An operation that is split in two shows only if a scenario happens to race just that one. */
  static ArchRule anOperationIsOneStepOnCells() {
    return methods()
        .that()
        .arePublic()
        .and()
        .areNotStatic()
        .and()
        .areDeclaredInClassesThat()
        .implement(Component.class)
        .should(
            haveNo(
                "more than one call on cells",
                (JavaMethod operation) ->
                    stepsOnCells(operation) > 1
                        ? Stream.of(operation.getFullName() + " takes several steps")
                        : Stream.empty()));
  }

  private static long stepsOnCells(JavaMethod method) {
    return method.getMethodCallsFromSelf().stream()
        .mapToLong(
            call ->
                call.getTargetOwner().equals(method.getOwner())
                    ? call.getTarget().resolveMember().map(Rules::stepsOnCells).orElse(0L)
                    : call.getTargetOwner().getName().matches(".*\\.cell\\.Cells?") ? 1 : 0)
        .sum();
  }

  /** The model checker is sequentially consistent, and x86 nearly so. */
  static ArchRule fieldsAreFinalVolatileOrGuarded(Predicate<JavaClass> shared) {
    return fields()
        .that()
        .areDeclaredInClassesThat(describe("threads share", shared))
        .should(haveNo("use without a monitor, unless final or volatile", Rules::unguardedUses));
  }

  /** The model checker is told that no other thread can affect these classes. */
  static ArchRule valuesAreImmutable(Predicate<JavaClass> value) {
    return classes()
        .that(describe("the model checker skips", value))
        .should()
        .haveOnlyFinalFields()
        .andShould(haveNo("synchronization", type -> synchronization(type, "")))
        .andShould(haveNo("use of cells", type -> accesses(type, ".*\\.cell\\.Cells?\\..*", "")));
  }

  private static Stream<String> synchronization(JavaClass type, String allowed) {
    return Stream.concat(
        Monitors.areTakenIn(type) ? Stream.of(type.getName() + " takes a monitor") : Stream.empty(),
        accesses(type, SYNCHRONIZATION, allowed));
  }

  private static Stream<String> accesses(JavaClass type, String forbidden, String allowed) {
    return type.getAccessesFromSelf().stream()
        .filter(
            access -> {
              String target = access.getTargetOwner().getName() + "." + access.getName();
              return target.matches(forbidden) && !target.matches(allowed);
            })
        .map(JavaAccess::getDescription);
  }

  private static Stream<String> unguardedUses(JavaField field) {
    Set<JavaModifier> modifiers = field.getModifiers();
    if (modifiers.contains(JavaModifier.FINAL) || modifiers.contains(JavaModifier.VOLATILE)) {
      return Stream.empty();
    }
    return field.getAccessesToSelf().stream()
        .filter(access -> !isGuarded(access, Set.of()))
        .map(JavaAccess::getDescription);
  }

  /** A constructor counts as guarded, and so does a private method of which every call is. */
  private static boolean isGuarded(JavaAccess<?> access, Set<JavaCodeUnit> callees) {
    JavaCodeUnit from = access.getOrigin();
    if (access.isDeclaredInLambda()) {
      return false; // It may run after the monitor has been released.
    }
    if (callees.contains(from)
        || from.getModifiers().contains(JavaModifier.SYNCHRONIZED)
        || (from.isConstructor() && from.getOwner().equals(access.getTargetOwner()))
        || Monitors.linesInBlocks(from.getOwner()).contains(access.getLineNumber())) {
      return true;
    }
    Set<JavaCodeUnit> path = new HashSet<>(callees);
    path.add(from);
    return from.getModifiers().contains(JavaModifier.PRIVATE)
        && !from.getCallsOfSelf().isEmpty()
        && from.getCallsOfSelf().stream().allMatch(call -> isGuarded(call, path));
  }

  private static <T> ArchCondition<T> haveNo(String what, Function<T, Stream<String>> offences) {
    return new ArchCondition<>("have no " + what) {
      @Override
      public void check(T item, ConditionEvents events) {
        offences.apply(item).forEach(text -> events.add(SimpleConditionEvent.violated(item, text)));
      }
    };
  }
}
