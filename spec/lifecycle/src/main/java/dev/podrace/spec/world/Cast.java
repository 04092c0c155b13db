package dev.podrace.spec.world;

import dev.podrace.explorer.Actor;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.ProbeOnce;
import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.model.loop.Timeouts;
import dev.podrace.model.loop.Wiring;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Set;

/** Makes an actor of each pass in the kubelet's wiring, and of each pass of the machine. */
public final class Cast {
  public static final String SYNC_LOOP = "sync loop";
  public static final String RELIST = "relist (PLEG)";
  static final String WORKER = "pod worker";
  public static final String STATUS_WRITER = "status writer";
  static final String PROBER = "prober";
  public static final String TIMERS = "kubelet's timers";
  static final String VOLUMES = "volume manager";
  static final List<String> KUBELET_LANES =
      List.of(SYNC_LOOP, RELIST, WORKER, STATUS_WRITER, PROBER, TIMERS, VOLUMES);
  public static final String MACHINE = "machine";
  public static final String USER = "user";

  private final ExploredNode node;
  private final Set<Grain> grain;

  private Cast(ExploredNode node, Set<Grain> grain) {
    this.node = node;
    this.grain = grain;
  }

  public static void addTo(ExploredNode node, Set<Grain> grain) {
    Cast cast = new Cast(node, grain);
    Wiring.periodicPasses().forEach(periodic -> cast.addPeriodic(periodic.pass()));
    for (Pod pod : node.pods) {
      Wiring.passesOf(pod.uid(), pod.spec()).forEach(pass -> cast.addFor(pod.uid(), pass));
      cast.addMachineFor(pod);
    }
  }

  /** Adds the pass that a pod needs once it has been given a deadline. */
  public static void addDeadline(ExploredNode node, PodUid uid) {
    new Cast(node, Set.of()).addFor(uid, new Timeouts.ActiveDeadline(uid));
  }

  private void addPeriodic(Stage<KubeletParts> pass) {
    if (pass instanceof SyncLoop) {
      atomicIf(Grain.ATOMIC_SYNC_LOOP, add(SYNC_LOOP, "sync loop", pass).periodic());
    } else if (pass instanceof Relist) {
      atomicIf(Grain.ATOMIC_RELIST, add(RELIST, "relist", pass).periodic());
    } else if (!(pass instanceof Timeouts.SyncLoopWatchdog
        || pass instanceof Timeouts.RelistWatchdog)) {
      throw new IllegalStateException(pass + " has no part in the cast");
    }
  }

  private void addFor(PodUid uid, Stage<KubeletParts> pass) {
    String which = node.pods.size() == 1 ? "" : " " + uid;
    boolean prompt = grain.contains(Grain.PROMPT_STATUS);
    if (pass instanceof WorkerStep && prompt) {
      inLane(WORKER + which, node.kubeletDriver.addPausing("worker " + uid, pass, node.kubelet));
    } else if (pass instanceof StatusWrite && prompt) {
      node.kubeletDriver.inline(pass);
    } else if (pass instanceof WorkerStep) {
      add(WORKER + which, "worker " + uid, pass);
    } else if (pass instanceof StatusWrite) {
      atomicIf(Grain.ATOMIC_STATUS_WRITE, add(STATUS_WRITER, "status writer " + uid, pass));
    } else if (pass instanceof ProbeOnce probe) {
      String name = Words.of(probe.key().type()) + " probe " + uid + "/" + probe.key().container();
      atomicIf(Grain.ATOMIC_PROBES, add(PROBER, name, pass));
    } else if (pass instanceof Timeouts.Resync) {
      addUnless(Grain.NO_RESYNC, pass, () -> add(TIMERS, "resync " + uid, pass));
    } else if (pass instanceof Timeouts.SandboxRetry) {
      add(TIMERS, "sandbox retry " + uid, pass);
    } else if (pass instanceof Timeouts.GracePeriodEnd) {
      add(TIMERS, "grace period " + uid, pass);
    } else if (pass instanceof Timeouts.ActiveDeadline) {
      addWithTimer("active deadline " + uid, pass);
    } else if (pass instanceof Timeouts.BackOffEnd end) {
      add(TIMERS, "back-off " + uid + "/" + end.container(), pass);
    } else if (pass instanceof Timeouts.BackOffReset reset) {
      String name = "back-off reset " + uid + "/" + reset.container();
      addUnless(Grain.NO_BACK_OFF_RESET, pass, () -> addWithTimer(name, pass));
    } else {
      throw new IllegalStateException(pass + " has no part in the cast");
    }
  }

  /** The machine is not what is checked, so its passes are one step each. */
  private void addMachineFor(Pod pod) {
    PodUid uid = pod.uid();
    ExplorerDriver<HostParts> host = node.hostDriver;
    for (Container container : pod.spec().allContainers()) {
      String name = uid + "/" + container.name();
      inLane(
          MACHINE,
          host.add("process " + name, new HostParts.ContainerProcess(uid, container.name()))
              .atomic());
      inLane(
          MACHINE,
          host.addWithTimer("kill " + name, new HostParts.KillDeadline(uid, container.name()))
              .atomic());
      if (!container.hooks().isEmpty()) {
        inLane(
            MACHINE,
            host.add("hook " + name, new HostParts.HookProcess(uid, container.name())).atomic());
      }
      if (container.has(HookType.PRE_STOP)) {
        inLane(
            MACHINE,
            host.addWithTimer(
                    "hook timeout " + name, new HostParts.HookDeadline(uid, container.name()))
                .atomic());
      }
    }
    inLane(MACHINE, host.add("pulls " + uid, new HostParts.ImagePull(uid)).atomic());
    if (!pod.spec().volumes().isEmpty() && node.staged == null) {
      inLane(MACHINE, host.add("volumes " + uid, new HostParts.VolumeOperation(uid)).atomic());
    }
  }

  private Actor add(String lane, String name, Stage<KubeletParts> pass) {
    return inLane(lane, node.kubelet.add(node.kubeletDriver.add(name, pass)));
  }

  private void addWithTimer(String name, Stage<KubeletParts> pass) {
    inLane(TIMERS, node.kubelet.add(node.kubeletDriver.addWithTimer(name, pass)));
  }

  private Actor inLane(String lane, Actor actor) {
    node.lanes.put(actor.name(), lane);
    node.lanes.put("timer " + actor.name(), lane);
    return actor;
  }

  private void atomicIf(Grain choice, Actor actor) {
    if (grain.contains(choice)) {
      actor.atomic();
    }
  }

  private void addUnless(Grain choice, Stage<KubeletParts> pass, Runnable add) {
    if (grain.contains(choice)) {
      node.kubeletDriver.leaveOut(pass);
    } else {
      add.run();
    }
  }
}
