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

/** A spell in which the runtime cannot be listed, long enough for the health watchdogs to run. */
public final class RuntimeOutage {
  public static final String STATE = "runtime outage";

  private static final List<Stage<KubeletParts>> WATCHDOGS =
      List.of(new Timeouts.RelistWatchdog(), new Timeouts.SyncLoopWatchdog());

  private RuntimeOutage() {}

  static void addTo(ExploredNode node, Allowance limit) {
    Register<Boolean> outage = node.model.register(STATE, false).proxy();
    node.outages.add(STATE);
    node.seams.replace(
        SandboxEngine::listSandboxes,
        (engine, pod) -> {
          if (outage.get()) {
            throw new PortException("the runtime does not answer");
          }
          return engine.listSandboxes(pod);
        });
    Actor recovery = node.actor(Cast.MACHINE, "the runtime recovers", () -> outage.set(false));
    List<Actor> watchdogs = new ArrayList<>();
    WATCHDOGS.forEach(
        pass -> {
          int self = watchdogs.size();
          Runnable tick =
              () -> {
                pass.run(node.parts());
                if (outage.get()) {
                  watchdogs.get(self).wake();
                }
              };
          watchdogs.add(
              node.kubelet.add(node.actor(Cast.TIMERS, Cast.nameOf(pass), tick).atomic()));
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
