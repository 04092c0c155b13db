package dev.podrace.spec.world;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Actor;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.loop.ProbeOnce;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.WorkerStep;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes an actor of a pass when it is first woken, by what its {@link Pass} annotation says. */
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
  public static final String CONTROL_PLANE = "control plane";

  private final ExploredNode node;
  private final Set<Class<?>> atomic = new HashSet<>();
  private final Set<Class<?>> optional = new HashSet<>();
  private boolean promptStatus;

  Cast(ExploredNode node) {
    this.node = node;
  }

  void makeAtomic(Class<?> pass) {
    atomic.add(pass);
  }

  void makeOptional(Class<?> pass) {
    optional.add(pass);
  }

  Cast leaveOut(Class<? extends Stage<KubeletParts>> pass) {
    node.kubeletDriver.leaveOut(pass);
    return this;
  }

  void writeStatusesAtOnce() {
    promptStatus = true;
    makeAtomic(StatusWrite.class); // A retry runs as an actor, beside the worker.
    node.kubeletDriver.inline(StatusWrite.class);
  }

  <P> Actor actorFor(ExplorerDriver<P> driver, Stage<P> pass) {
    Pass about = requireNonNull(pass.getClass().getAnnotation(Pass.class), pass + " is no @Pass");
    String name = nameOf(pass);
    Stream.of(name, "timer " + name).forEach(actor -> node.lanes.put(actor, laneOf(pass, about)));
    if (promptStatus && pass instanceof WorkerStep) {
      return driver.addPausing(name, pass, node.kubelet);
    }
    Actor actor =
        about.hasTimer() ? driver.addWithTimer(name, pass, clockOf(pass)) : driver.add(name, pass);
    if (optional.contains(pass.getClass())) {
      actor.optional();
    }
    // The machine is not what is checked, so its passes are one step each.
    if (about.role() == Pass.Role.MACHINE) {
      return actor.atomic();
    }
    return node.kubelet.add(atomic.contains(pass.getClass()) ? actor.atomic() : actor);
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
    List<String> fields = fieldsOf(pass);
    return fields.isEmpty() ? name : name + " " + String.join("/", fields);
  }

  /** A pod's passes name it first. Its timers have a clock of their own, apart from other pods'. */
  private static String clockOf(Stage<?> pass) {
    return fieldsOf(pass).stream().findFirst().orElse("");
  }

  private static List<String> fieldsOf(Stage<?> pass) {
    List<String> fields = new ArrayList<>();
    for (RecordComponent field : pass.getClass().getRecordComponents()) {
      try {
        fields.add(field.getAccessor().invoke(pass).toString());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("a pass is a public record", e);
      }
    }
    return fields;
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
