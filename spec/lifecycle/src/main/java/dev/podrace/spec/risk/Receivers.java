package dev.podrace.spec.risk;

import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.pod.Container;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the containers that a Service's ports lead to. */
record Receivers(Workload workload) {
  private static final List<String> PROBES =
      List.of("readinessProbe", "startupProbe", "livenessProbe");

  /** A container, and the port on which it gets requests. */
  record Receiver(Container container, long port) {}

  /** Returns where a port leads. A name that no container has leads nowhere. */
  Optional<Receiver> of(Tree port) {
    Tree target = targetOf(port);
    Tree protocol = port.get("protocol").orElse("TCP");
    for (Container container : workload.longRunning()) {
      for (Tree declared : workload.written(container).get("ports").items()) {
        if (declared.get(target.isText() ? "name" : "containerPort").equals(target)
            && declared.get("protocol").orElse("TCP").equals(protocol)) {
          return Optional.of(new Receiver(container, declared.get("containerPort").number()));
        }
      }
    }
    return target.isText()
        ? Optional.empty()
        : Optional.of(new Receiver(listenerOn(target.number()), target.number()));
  }

  static Tree targetOf(Tree port) {
    return port.get("targetPort").unlessZero().orElse(port.get("port"));
  }

  /** A number need not be declared. A probe may then tell whose it is; else it is the app's. */
  private Container listenerOn(long port) {
    List<Container> apps = workload.pod().spec().containers();
    return Stream.of(
            workload.longRunning().stream().filter(each -> probes(each, port, PROBES)),
            apps.stream().filter(each -> !Companions.isKnown(workload.written(each))),
            apps.stream())
        .flatMap(each -> each)
        .findFirst()
        .orElseThrow();
  }

  /** Returns the containers whose readiness or startup probe shows that the receiver can serve. */
  List<String> witnessesOf(Receiver receiver) {
    return workload.longRunning().stream()
        .filter(
            each ->
                each.equals(receiver.container())
                    || probes(each, receiver.port(), PROBES.subList(0, 2)))
        .map(Container::name)
        .toList();
  }

  private boolean probes(Container container, long port, List<String> types) {
    Tree written = workload.written(container);
    return types.stream()
        .flatMap(type -> written.get(type).stream())
        .map(handler -> handler.get("port"))
        .map(
            asked ->
                asked.isText()
                    ? written.get("ports").find("name", asked.text()).get("containerPort")
                    : asked)
        .anyMatch(asked -> asked.number(-1) == port);
  }
}
