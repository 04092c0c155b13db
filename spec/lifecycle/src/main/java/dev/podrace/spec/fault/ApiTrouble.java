package dev.podrace.spec.fault;

import dev.podrace.explorer.Actor;
import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Register;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.world.ExploredNode;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Spells in which the kubelet's view of the API server is late, or missing. */
public final class ApiTrouble {
  public static final String API_SERVER = "API server";

  private ApiTrouble() {}

  /**
   * The watch stands still, and catches up in one step. A restart ends that, as the port promises.
   */
  static void watchLags(ExploredNode node, Allowance limit) {
    Register<Optional<List<Pod>>> frozen = node.memory("watch", Optional.empty());
    node.seams.replace(
        ApiServer::listPods,
        (api) -> {
          // In the other order, a freeze between the two reads would make the next list go back.
          List<Pod> live = api.listPods();
          return frozen.get().orElse(live);
        });
    Actor catchUp =
        node.kubelet.add(
            node.actor(API_SERVER, "the watch catches up", () -> frozen.set(Optional.empty()))
                .atomic());
    node.disturbance(
        API_SERVER,
        "the watch falls behind",
        () -> {
          if (frozen.compareAndSet(
              Optional.empty(),
              Optional.of(
                  Lists.without(
                      node.api.proxy().listPods(), pod -> Scheduling.isWaiting(node, pod))))) {
            catchUp.wake();
          }
        },
        limit);
    node.narrate("watch", step -> step.writes() ? step.event().actor() : "");
  }

  /**
   * Every call fails until {@code canRecover}. {@code onOutage} runs as part of the disturbance.
   */
  public static void outage(
      ExploredNode node, Allowance limit, BooleanSupplier canRecover, Runnable onOutage) {
    Register<Boolean> down = node.model.register("API outage", false).proxy();
    node.outages.add("API outage");
    node.seams.beforeEachCall(
        ApiServer.class,
        () -> {
          if (down.get()) {
            throw new PortException("the API server does not answer");
          }
        });
    node.actor(
            API_SERVER,
            "the API server answers again",
            () -> {
              if (down.get() && canRecover.getAsBoolean()) {
                down.set(false);
              }
            })
        .periodic()
        .atomic();
    node.disturbance(
        API_SERVER,
        "the API server stops answering",
        () -> {
          if (down.compareAndSet(false, true)) {
            onOutage.run();
          }
        },
        limit);
    node.narrate(
        "API outage",
        step ->
            step.writes()
                ? step.event().actor()
                : step.event().actor().equals("sync loop")
                        && Boolean.TRUE.equals(step.event().reply())
                    ? "gets no answer from the API server"
                    : "");
  }
}
