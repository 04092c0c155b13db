package dev.podrace.spec.fault;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Register;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Timeouts;
import dev.podrace.model.port.PortException;
import dev.podrace.model.shim.SandboxEngine;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A spell in which the runtime cannot be listed, long enough for the health watchdogs to run. */
public final class RuntimeOutage {
  public static final String STATE = "runtime outage";

  /** They never rest, so they run only while there is something for them to find. */
  static final Map<String, Stage<KubeletParts>> WATCHDOGS =
      new TreeMap<>(
          Map.of(
              "sync loop watchdog", new Timeouts.SyncLoopWatchdog(),
              "relist watchdog", new Timeouts.RelistWatchdog()));

  private RuntimeOutage() {}

  static void addTo(ExploredNode node, Allowance limit) {
    Register<Boolean> outage = node.model.register(STATE, false).proxy();
    node.decorators.replace(
        SandboxEngine.class,
        "listSandboxes",
        (engine, call, original) -> {
          if (outage.get()) {
            throw new PortException("the runtime does not answer");
          }
          return original.get();
        });
    Actor recovery = node.model.actor("the runtime recovers", () -> outage.set(false));
    node.lanes.put(recovery.name(), Cast.MACHINE);
    List<Actor> watchdogs = new ArrayList<>();
    WATCHDOGS.forEach(
        (name, pass) -> {
          int self = watchdogs.size();
          Runnable tick =
              () -> {
                pass.run(node.parts());
                if (outage.get()) {
                  watchdogs.get(self).wake();
                }
              };
          watchdogs.add(node.kubelet.add(node.model.actor(name, tick).atomic()));
          node.lanes.put(name, Cast.TIMERS);
        });
    node.disturbance(
        Cast.MACHINE,
        "the runtime hangs",
        () -> {
          if (outage.compareAndSet(false, true)) {
            recovery.wake();
            watchdogs.forEach(Actor::wake);
          }
        },
        limit);
  }
}
