package dev.podrace.stress.soak;

import dev.podrace.model.driver.PassScheduler;
import dev.podrace.spec.rule.Rule;
import dev.podrace.stress.node.Around;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Judges each call on a port by the rules, and notes each exception that escapes a pass. */
final class Watch extends Handler {
  /** The scheduler logs what a pass throws. Held here, as loggers are only weakly kept. */
  private final Logger scheduler = Logger.getLogger(PassScheduler.class.getName());

  private final List<PortRules.Guard> guards;
  private final Queue<String> violations = new ConcurrentLinkedQueue<>();

  Watch(PortRules rules) {
    this.guards = rules.guards();
    scheduler.addHandler(this);
    scheduler.setUseParentHandlers(false);
  }

  /** Returns code that judges a call, and then hands it on. */
  Around before(Around next) {
    return (method, arguments, original) -> {
      judge(method, arguments);
      return next.call(method, arguments, original);
    };
  }

  void judge(String method, List<Object> arguments) {
    for (PortRules.Guard guard : guards) {
      try {
        if (guard.method().equals(method) && guard.isBroken().test(arguments)) {
          violations.add(guard.rule().id() + " is broken by " + method + arguments);
        }
      } catch (RuntimeException e) {
        // The kubelet would take it for one more failed call.
        violations.add(guard.rule().id() + " cannot judge " + method + arguments + ": " + e);
      }
    }
  }

  List<String> violations() {
    return List.copyOf(violations);
  }

  @Override
  public void publish(LogRecord entry) {
    violations.add(
        Rule.NO_CRASH.id() + " is broken by " + entry.getMessage() + ": " + entry.getThrown());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    scheduler.removeHandler(this);
    scheduler.setUseParentHandlers(true);
  }
}
