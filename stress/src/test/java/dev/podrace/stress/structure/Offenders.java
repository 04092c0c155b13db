package dev.podrace.stress.structure;

import dev.podrace.model.cell.Cell;
import dev.podrace.model.cell.Cells;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.function.IntSupplier;

/** Code that breaks the rules, to show that they can fail. None of it runs. */
final class Offenders {
  private Offenders() {}

  /** Innocent itself: it is what it calls that breaks the rule. */
  static final class Caller implements Component<Object> {
    @Override
    public Object snapshot() {
      return new Object[] {new InMethod(), new InBlock(), new Library()};
    }
  }

  static final class InMethod {
    synchronized void run() {}
  }

  static final class InBlock {
    int hash() {
      synchronized (this) {
        return hashCode();
      }
    }
  }

  static final class Library {
    Object run(Lock lock, AtomicReference<String> name, Cell<String> cell) {
      lock.unlock();
      name.updateAndGet(String::trim);
      name.compareAndSet(null, cell.get());
      return new ConcurrentHashMap<String, String>();
    }
  }

  static final class Fields {
    private int guarded;
    private int afterBlock;
    private int inLambda;
    private int viaHelper;

    synchronized IntSupplier locked() {
      guarded++;
      afterBlock++;
      inLambda++;
      help();
      return () -> inLambda;
    }

    int unlocked() {
      synchronized (this) {
        if (guarded == 0) {
          return 0;
        }
        guarded--;
      }
      return afterBlock + help();
    }

    private int help() {
      return viaHelper++;
    }
  }

  static final class Split implements Component<Integer> {
    private final Cells<String, Integer> counts =
        Cells.<String, Integer>of(Concurrency.LOCK_FREE, Map.of());

    public void increment() {
      int next = snapshot() + 1;
      counts.compute("count", old -> next);
    }

    @Override
    public Integer snapshot() {
      return counts.getOr("count", 0);
    }
  }
}
