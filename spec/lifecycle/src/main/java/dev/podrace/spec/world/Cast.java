package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Actor;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.Periods;
import dev.podrace.model.loop.ProbeOnce;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.Wiring;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.pod.Pod;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Makes an actor of each pass of a node, by what its {@link Pass} annotation says. */
public final class Cast {
  public static final String SYNC_LOOP = "sync loop";
  public static final String RELIST = "relist (PLEG)";
  public static final String WORKER = "pod worker";
  public static final String STATUS_WRITER = "status writer";
  public static final String PROBER = "prober";
  public static final String TIMERS = "kubelet's timers";
  static final String VOLUMES = "volume manager";
  static final List<String> KUBELET_LANES =
      List.of(SYNC_LOOP, RELIST, WORKER, STATUS_WRITER, PROBER, TIMERS, VOLUMES);
  public static final String MACHINE = "machine";
  public static final String USER = "user";

  private final ExploredNode node;
  private final Set<Class<?>> atomic = new HashSet<>();
  private final Set<Class<?>> leftOut = new HashSet<>();
  private boolean promptStatus;

  Cast(ExploredNode node) {
    this.node = node;
  }

  void makeAtomic(Class<?> pass) {
    atomic.add(pass);
  }

  Cast leaveOut(Class<?> pass) {
    leftOut.add(pass);
    return this;
  }

  void writeStatusesAtOnce() {
    promptStatus = true;
  }

  /** Adds the shipped passes. */
  public void addAll() {
    Periods.passes()
        .keySet()
        .forEach(pass -> add(node.kubeletDriver, pass).ifPresent(Actor::periodic));
    for (Pod pod : node.pods) {
      Wiring.passesOf(pod.uid(), pod.spec()).forEach(this::add);
      HostParts.passesOf(pod, node.staged == null).forEach(pass -> add(node.hostDriver, pass));
    }
  }

  /** Adds one of the kubelet's passes that a pod does not have from the start. */
  public void add(Stage<KubeletParts> pass) {
    add(node.kubeletDriver, pass);
  }

  /** Returns the pass's actor, unless a bound leaves it none of its own. */
  <P> Optional<Actor> add(ExplorerDriver<P> driver, Stage<P> pass) {
    if (leftOut.contains(pass.getClass())) {
      driver.leaveOut(pass);
      return Optional.empty();
    }
    if (promptStatus && pass instanceof StatusWrite) {
      driver.inline(pass);
      return Optional.empty();
    }
    Pass about = requireNonNull(pass.getClass().getAnnotation(Pass.class), pass + " is no @Pass");
    String name = nameOf(pass);
    Stream.of(name, "timer " + name).forEach(actor -> node.lanes.put(actor, laneOf(pass, about)));
    if (promptStatus && pass instanceof WorkerStep) {
      return Optional.of(driver.addPausing(name, pass, node.kubelet));
    }
    Actor actor = about.hasTimer() ? driver.addWithTimer(name, pass) : driver.add(name, pass);
    // The machine is not what is checked, so its passes are one step each.
    if (about.role() == Pass.Role.MACHINE) {
      return Optional.of(actor.atomic());
    }
    return Optional.of(node.kubelet.add(atomic.contains(pass.getClass()) ? actor.atomic() : actor));
  }

  /** Returns what a counterexample calls a pass. */
  public static String nameOf(Stage<?> pass) {
    String name = pass.getClass().getAnnotation(Pass.class).name();
    if (pass instanceof ProbeOnce probe) {
      return Words.of(probe.key().type())
          + " "
          + name
          + " "
          + probe.uid()
          + "/"
          + probe.key().container();
    }
    StringJoiner fields = new StringJoiner("/", " ", "").setEmptyValue("");
    for (RecordComponent field : pass.getClass().getRecordComponents()) {
      try {
        fields.add(field.getAccessor().invoke(pass).toString());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("a pass is a public record", e);
      }
    }
    return name + fields;
  }

  private String laneOf(Stage<?> pass, Pass about) {
    return switch (about.role()) {
      case SYNC_LOOP -> SYNC_LOOP;
      case RELIST -> RELIST;
      case WORKER ->
          pass instanceof WorkerStep step && node.pods.size() > 1
              ? WORKER + " " + step.uid()
              : WORKER;
      case STATUS_WRITER -> STATUS_WRITER;
      case PROBER -> PROBER;
      case TIMER -> TIMERS;
      case VOLUME_MANAGER -> VOLUMES;
      case MACHINE -> MACHINE;
    };
  }
}
