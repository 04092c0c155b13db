package dev.podrace.spec.risk;

import dev.podrace.explorer.Register;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.Timeouts;
import dev.podrace.model.loop.WorkerStep;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.HookResult;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Gives a pod's preStop hooks the lengths that its manifest says, on the runtime's side. */
final class Sleeps {
  /** How long it takes for every node to learn that a pod is leaving. */
  static final Duration ROUTE_CHANGE = Duration.ofSeconds(1);

  /** A hook that has begun. It is cut off if its grace ends first. */
  record Sleep(String container, PreStop hook, Duration grace, boolean over) {
    boolean isCutOff() {
      return hook.sleep().compareTo(grace) > 0;
    }

    Duration took() {
      return isCutOff() ? grace : hook.sleep();
    }

    /** A hook of unknown length gets the benefit of the doubt. */
    boolean outlastsARouteChange() {
      return grace.compareTo(ROUTE_CHANGE) > 0
          && (!hook.exact() || took().compareTo(ROUTE_CHANGE) >= 0);
    }
  }

  private final Shared<Register<List<Sleep>>, List<Sleep>> begun;

  /** Puts the hooks in place. No long one ends before {@code routesHaveChanged}. */
  Sleeps(ExploredNode node, Workload workload, BooleanSupplier routesHaveChanged) {
    this.begun = node.model.register("preStop hooks", List.<Sleep>of());
    node.seams.replace(
        ContainerRuntime::runHook,
        (runtime, id, type, grace) -> {
          if (type != HookType.PRE_STOP) {
            return runtime.runHook(id, type, grace);
          }
          String name = runtime.containerStatus(id).orElseThrow().info().name();
          Container container = workload.pod().spec().container(name).orElseThrow();
          return run(
              new Sleep(name, PreStop.of(workload.written(container)), grace.orElseThrow(), false));
        });
    // The search has no clock, so this timer would otherwise fire at once.
    node.seams.replaceStage(Timeouts.GracePeriodEnd.class, (stage, kubelet) -> Stage.done());
    node.actor(
            Cast.CONTROL_PLANE,
            "hooks",
            () -> {
              if (endShortest(routesHaveChanged)) {
                node.wake(new WorkerStep(node.pods.get(0).uid()));
              }
            })
        .periodic()
        .atomic();
  }

  private Optional<HookResult> run(Sleep sleep) {
    List<Sleep> all = begun.proxy().get();
    Optional<Sleep> known = Lists.last(all, each -> each.container().equals(sleep.container()));
    if (known.isEmpty()) {
      begun.proxy().set(Lists.plus(all, sleep));
    }
    return known.filter(Sleep::over).map(ended -> new HookResult(!ended.isCutOff(), ended.took()));
  }

  private boolean endShortest(BooleanSupplier routesHaveChanged) {
    List<Sleep> all = begun.proxy().get();
    Optional<Sleep> next =
        all.stream()
            .filter(each -> !each.over())
            .min(Comparator.comparing(Sleep::outlastsARouteChange).thenComparing(Sleep::took))
            .filter(each -> !each.outlastsARouteChange() || routesHaveChanged.getAsBoolean());
    next.ifPresent(
        due ->
            begun
                .proxy()
                .set(
                    Lists.replace(
                        all,
                        due::equals,
                        old -> new Sleep(old.container(), old.hook(), old.grace(), true))));
    return next.isPresent();
  }

  boolean hasBegun(State state, String container) {
    return state.get(begun).stream().anyMatch(each -> each.container().equals(container));
  }

  /** Returns the container's hook, if it has ended. */
  Optional<Sleep> ended(State state, String container) {
    return Lists.last(state.get(begun), each -> each.over() && each.container().equals(container));
  }

  /** Tells how far the container's hook has come, at a step that changes any hook. */
  Optional<String> tell(Step step, String container) {
    return Lists.last(step.after().get(begun), each -> each.container().equals(container))
        .filter(any -> begun.calls("set").test(step.event().call()))
        .map(
            sleep ->
                !sleep.over()
                    ? "kubelet: begins the preStop hook of "
                        + container
                        + ", with "
                        + PreStop.words(sleep.grace())
                        + " of grace"
                    : "container "
                        + container
                        + ": its hook "
                        + (sleep.isCutOff() ? "is cut off" : "ends")
                        + (sleep.hook().exact() || sleep.isCutOff()
                            ? " after " + PreStop.words(sleep.took())
                            : ""));
  }
}
