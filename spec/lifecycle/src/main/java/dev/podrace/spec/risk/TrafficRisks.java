package dev.podrace.spec.risk;

import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Register;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.spec.controlplane.Routes;
import dev.podrace.spec.risk.Receivers.Receiver;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Cast;
import dev.podrace.spec.world.ExploredNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Searches for requests that a Service sends to a container too early or too late. */
record TrafficRisks(Workload workload, Findings findings) {
  private static final int ADVISED_SLEEP = 5;

  void search(Chart chart) {
    for (Tree service : chart.nearServicesOf(workload)) {
      findings.note(
          "Service "
              + Meta.name(service)
              + " has a matching selector, but is taken to be in another namespace, "
              + Meta.namespace(service)
              + ".");
    }
    for (Tree service : chart.strayServicesOf(workload)) {
      findings.note(
          "Service "
              + Meta.name(service)
              + " selects no pod of these files. If it is meant for these, correct its selector.");
    }
    for (Tree written : chart.servicesOf(workload)) {
      if (written.at("spec.clusterIP").is("None")
          || written.at("spec.clusterIPs").get(0).is("None")) {
        findings.note(
            "Service " + Meta.name(written) + " is headless: its clients choose a pod themselves.");
        continue;
      }
      Service service =
          new Service(
              Meta.name(written), Map.of(), written.at("spec.publishNotReadyAddresses").isTrue());
      Receivers receivers = new Receivers(workload);
      Set<Container> stopped = new LinkedHashSet<>();
      Map<List<String>, Receiver> started = new LinkedHashMap<>();
      for (Tree port :
          written.at("spec.ports").filter(Tree::isSet).orElse(Tree.list(Tree.EMPTY)).items()) {
        receivers
            .of(port)
            .ifPresentOrElse(
                receiver -> {
                  stopped.add(receiver.container());
                  started.putIfAbsent(receivers.witnessesOf(receiver), receiver);
                },
                () ->
                    findings.note(
                        "Service "
                            + service.name()
                            + " names the port "
                            + Receivers.targetOf(port).text()
                            + ", which no container has, so it sends nothing there."));
      }
      stopped.forEach(container -> afterStop(service, container));
      stopped.forEach(container -> behind(container, stopped));
      started.forEach((witnesses, receiver) -> beforeReady(service, receiver, witnesses));
    }
  }

  /** A proxy's configuration is not in the pod, so what it forwards to is only a guess. */
  private void behind(Container front, Set<Container> receivers) {
    // Where nothing holds a sidecar, its risk already advises a sleep in the app.
    if (!Companions.mayForward(workload.written(front)) || (front.sidecar() && !sleeps(front))) {
      return;
    }
    for (Container other : workload.pod().spec().containers()) {
      if (!receivers.contains(other)
          && !Companions.isHelper(workload.written(other))
          && !sleeps(other)) {
        findings.cannotJudge(
            Hazard.TRAFFIC_AFTER_STOP,
            "container "
                + front.name()
                + " may pass requests on to container "
                + other.name()
                + ", which then needs a preStop sleep too");
      }
    }
  }

  private PreStop hookOf(Container container) {
    return PreStop.of(workload.written(container));
  }

  /** Says whether its hook leaves it serving until the routes have changed. */
  private boolean sleeps(Container container) {
    return hookOf(container).serving().sleep().compareTo(Sleeps.ROUTE_CHANGE) >= 0;
  }

  /** Says whether its hook stops it too soon, although the kubelet's own signal may come late. */
  private boolean quitsEarly(Container container) {
    PreStop hook = hookOf(container);
    return !sleeps(container)
        && hook.untilQuit().filter(PreStop::exact).isPresent()
        && (container.sidecar() || !hook.exact() || !hook.sleep().equals(hook.serving().sleep()));
  }

  private void afterStop(Service service, Container container) {
    // A sidecar is stopped after the app containers, so their hooks hold it too.
    boolean quits = workload.graceSeconds() > 0 && quitsEarly(container);
    List<Container> holders =
        container.sidecar() && !quits
            ? Lists.plus(workload.pod().spec().containers(), container)
            : List.of(container);
    boolean sleeps = holders.stream().anyMatch(this::sleeps);
    Optional<List<String>> story =
        OneNode.search(
            findings,
            Hazard.TRAFFIC_AFTER_STOP,
            OneNode.stopping(workload, workload.pod().spec()),
            holders.stream().map(Container::name).toList(),
            run -> {
              Routes routes = new Routes(run.node, service);
              Sleeps timed = new Sleeps(run.node, workload, routes::haveCaughtUp);
              run.alsoTell(routes::tell);
              run.alsoTell(step -> timed.tell(step, container.name()));
              if (quits) {
                run.node.model.always(
                    "no request after the hook's stop",
                    state -> !(routes.areOpen(state) && timed.hasBegun(state, container.name())));
              } else {
                run.neverSignal(container, routes::areOpen);
              }
            });
    if (story.isEmpty()) {
      if (!sleeps && !holders.stream().allMatch(each -> hookOf(each).exact())) {
        findings.cannotJudge(
            Hazard.TRAFFIC_AFTER_STOP,
            "the manifest does not say how long the preStop hook that holds "
                + container.name()
                + " takes");
      }
      return;
    }
    List<String> changes = publishing(service);
    Container holder = holders.get(0);
    if (!sleeps) {
      changes.add(
          workload.written(holder).at("lifecycle.preStop").isSet()
              ? "Begin the preStop hook of container "
                  + holder.name()
                  + " with a sleep of "
                  + ADVISED_SLEEP
                  + " s."
              : "Give container "
                  + holder.name()
                  + " lifecycle.preStop: {sleep: {seconds: "
                  + ADVISED_SLEEP
                  + "}}.");
    }
    if (workload.graceSeconds()
        <= (sleeps
            ? Sleeps.ROUTE_CHANGE.toSeconds()
            : ADVISED_SLEEP + hookOf(holder).sleep().toSeconds())) {
      changes.add(HookRisk.longerGrace(workload));
    }
    findings.add(
        Hazard.TRAFFIC_AFTER_STOP,
        "Service "
            + service.name()
            + " still sends requests to container "
            + container.name()
            + " after its stop signal.",
        Lists.plus(
            quits
                ? Lists.plus(
                    story.get(),
                    "container " + container.name() + ": its hook tells the program to stop")
                : story.get(),
            "kube-proxy: still sends requests to the pod, "
                + (service.publishNotReadyAddresses()
                    ? "since the Service publishes pods that are not ready"
                    : "since it has not yet heard of the deletion")),
        changes);
  }

  private void beforeReady(Service service, Receiver receiver, List<String> witnesses) {
    Container container = receiver.container();
    Optional<List<String>> story =
        OneNode.search(
            findings,
            Hazard.TRAFFIC_BEFORE_READY,
            OneNode.starting(workload, WatchedNode.untimed(workload.pod().spec())),
            List.of(container.name()),
            run -> {
              Routes routes = new Routes(run.node, service);
              comesUpAtAnyStep(run.node, witnesses);
              Monitor<Boolean> shown =
                  run.node.model.monitor(
                      "has shown that it can serve",
                      false,
                      run.node
                          .engine
                          .calls("probe")
                          .and(call -> call.argument(1, ProbeType.class) != ProbeType.LIVENESS),
                      (known, event, before) ->
                          known
                              || (Boolean.TRUE.equals(event.reply())
                                  && witnesses.contains(run.containerOf(event.call(), before))));
              run.alsoTell(
                  step ->
                      run.status(step.after())
                          .filter(
                              status -> run.node.api.calls("patchStatus").test(step.event().call()))
                          .filter(
                              status ->
                                  service.publishNotReadyAddresses()
                                      ? status.podIp().isPresent()
                                      : status.isReady())
                          .map(
                              status ->
                                  service.publishNotReadyAddresses()
                                      ? "kubelet: reports the pod's address"
                                      : "kubelet: reports the pod Ready, with no probe of "
                                          + container.name()));
              run.alsoTell(routes::tell);
              run.node.model.always(
                  "no request before a probe", state -> !routes.areOpen(state) || state.get(shown));
            });
    if (story.isEmpty()) {
      return;
    }
    if (!service.publishNotReadyAddresses() && !workload.pod().spec().readinessGates().isEmpty()) {
      findings.cannotJudge(
          Hazard.TRAFFIC_BEFORE_READY,
          "container "
              + container.name()
              + " has no readiness probe, and the manifest does not say what opens the readiness"
              + " gate");
      return;
    }
    List<String> changes = publishing(service);
    if (!container.has(ProbeType.READINESS)) {
      changes.add(
          "Give container "
              + container.name()
              + " a readinessProbe"
              + (receiver.port() == 0
                  ? "."
                  : ", such as {tcpSocket: {port: " + receiver.port() + "}}."));
    }
    findings.add(
        Hazard.TRAFFIC_BEFORE_READY,
        "Service "
            + service.name()
            + " sends requests to container "
            + container.name()
            + " before it has shown that it can serve.",
        story.get(),
        changes);
  }

  /** Until then, a probe that would show it has no answer, and so neither passes nor kills. */
  private static void comesUpAtAnyStep(ExploredNode node, List<String> witnesses) {
    Register<Boolean> up = node.model.register("the program is up", false).proxy();
    node.actor(Cast.CONTROL_PLANE, "program", () -> up.set(true)).startsWoken().atomic();
    node.seams.replace(
        ProbeRunner::probe,
        (runner, id, type) -> {
          String name = node.engine.proxy().inspectContainer(id).orElseThrow().info().name();
          if (witnesses.contains(name) && !up.get()) {
            throw new PortException("the program is still starting");
          }
          return runner.probe(id, type);
        });
  }

  private static List<String> publishing(Service service) {
    List<String> changes = new ArrayList<>();
    if (service.publishNotReadyAddresses()) {
      changes.add(
          "Remove publishNotReadyAddresses from Service "
              + service.name()
              + "; peers can find each other through a headless one.");
    }
    return changes;
  }
}
