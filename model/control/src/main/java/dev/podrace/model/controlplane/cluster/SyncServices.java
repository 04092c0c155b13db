package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Owned;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the endpoint slices and the endpoints of a namespace's services that have a selector. */
public record SyncServices(String namespace) implements Sync {
  private static final int SLICE_SIZE = 100;
  private static final String MANAGED_BY = "endpointslice.kubernetes.io/managed-by";
  private static final String SLICER = "endpointslice-controller.k8s.io";

  /** Removes the endpoints of a service that is gone. They have no owner to be collected with. */
  public record ServiceGone(Name name) implements Sync {
    @Override
    public void sync(Manager parts) {
      if (parts.view(Resources.SERVICES).get(name).isEmpty()) {
        parts
            .view(Resources.ENDPOINTS)
            .get(name)
            .ifPresent(each -> parts.delete(Resources.ENDPOINTS, each));
      }
    }
  }

  @Override
  public void sync(Manager parts) {
    for (Tree service : parts.view(Resources.SERVICES).find(Keys.namespace(namespace))) {
      if (!service.at("spec.selector").isEmpty()
          && !service.at("spec.type").is("ExternalName")
          && !Meta.isDeleting(service)) {
        Map<Tree, List<Tree>> byPorts =
            Pods.selected(
                    parts.kinds(), namespace, Tree.map("matchLabels", service.at("spec.selector")))
                .stream()
                .filter(pod -> !Meta.isTerminal(pod) && pod.get("status").has("podIP"))
                .collect(
                    Collectors.groupingBy(
                        pod -> portsOf(service, pod), LinkedHashMap::new, Collectors.toList()));
        parts
            .retry(this)
            .attempt(
                () -> {
                  writeSlices(parts, service, byPorts);
                  writeEndpoints(parts, service, byPorts);
                });
      }
    }
  }

  /** A named port that the pod lacks is left out. */
  private static Tree portsOf(Tree service, Tree pod) {
    return service
        .at("spec.ports")
        .mapItems(
            port -> {
              Tree target = port.get("targetPort");
              Tree number =
                  !target.isText()
                      ? target
                      : Tree.of(
                          Stream.concat(
                                  pod.at("spec.containers").stream(),
                                  pod.at("spec.initContainers").stream())
                              .flatMap(each -> each.get("ports").stream())
                              .filter(
                                  each ->
                                      each.get("name").equals(target)
                                          && each.get("protocol").equals(port.get("protocol")))
                              .map(each -> each.get("containerPort"))
                              .findFirst());
              return Tree.when(
                  number.isSet(),
                  Tree.map(
                      "name",
                      port.get("name").orElse(""),
                      "port",
                      number,
                      "protocol",
                      port.get("protocol"),
                      "appProtocol",
                      port.get("appProtocol")));
            });
  }

  private static boolean takesTraffic(Tree service, Tree pod) {
    return service.at("spec.publishNotReadyAddresses").isTrue()
        || (Pods.isReady(pod) && !Meta.isDeleting(pod));
  }

  private static Tree place(Tree service, Tree pod) {
    return Tree.map(
        "nodeName",
        pod.at("spec.nodeName"),
        "hostname",
        Tree.when(pod.at("spec.subdomain").is(Meta.name(service)), pod.at("spec.hostname")),
        "targetRef",
        Tree.map(
            "kind",
            "Pod",
            "namespace",
            Meta.namespace(pod),
            "name",
            Meta.name(pod),
            "uid",
            Meta.uid(pod)));
  }

  private static Tree labelsOf(Tree service) {
    return Meta.labels(service)
        .with(
            "service.kubernetes.io/headless",
            Tree.when(service.at("spec.clusterIP").is("None"), ""));
  }

  private void writeSlices(Manager parts, Tree service, Map<Tree, List<Tree>> byPorts) {
    List<Tree> wanted = new ArrayList<>();
    byPorts.forEach(
        (ports, pods) -> {
          for (int from = 0; from < pods.size(); from += SLICE_SIZE) {
            wanted.add(
                Tree.map(
                    "ports",
                    ports.unlessZero(),
                    "endpoints",
                    pods.stream()
                        .skip(from)
                        .limit(SLICE_SIZE)
                        .map(
                            pod ->
                                place(service, pod)
                                    .with("addresses", Tree.list(pod.at("status.podIP")))
                                    .with(
                                        "conditions",
                                        Tree.map(
                                            "ready",
                                            takesTraffic(service, pod),
                                            "serving",
                                            Pods.isReady(pod),
                                            "terminating",
                                            Meta.isDeleting(pod))))
                        .toList()));
          }
        });
    if (wanted.isEmpty()) {
      wanted.add(Tree.EMPTY);
    }
    List<Tree> slices =
        Owned.by(parts, service, Resources.SLICES).stream()
            .filter(each -> Meta.labels(each).get(MANAGED_BY).is(SLICER))
            .toList();
    Tree blank =
        Tree.map(
            "apiVersion",
            "discovery.k8s.io/v1",
            "kind",
            "EndpointSlice",
            "addressType",
            "IPv4",
            "metadata",
            Tree.map(
                "namespace",
                namespace,
                "generateName",
                Meta.name(service) + "-",
                "ownerReferences",
                Tree.list(Meta.asController(service))));
    for (int i = 0; i < wanted.size(); i++) {
      Tree old = i < slices.size() ? slices.get(i) : blank;
      write(
          parts.view(Resources.SLICES),
          old,
          old.with("ports", wanted.get(i).get("ports"))
              .with("endpoints", wanted.get(i).get("endpoints"))
              .withAt(
                  Meta.LABELS,
                  labelsOf(service)
                      .with(MANAGED_BY, SLICER)
                      .with("kubernetes.io/service-name", Meta.name(service))));
    }
    slices.stream().skip(wanted.size()).forEach(each -> parts.delete(Resources.SLICES, each));
  }

  private void writeEndpoints(Manager parts, Tree service, Map<Tree, List<Tree>> byPorts) {
    List<Tree> subsets = new ArrayList<>();
    byPorts.forEach(
        (ports, pods) -> {
          Function<Predicate<Tree>, Tree> addresses =
              test ->
                  Tree.of(
                          pods.stream()
                              .filter(test)
                              .map(pod -> place(service, pod).with("ip", pod.at("status.podIP")))
                              .toList())
                      .unlessZero();
          Tree subset =
              Tree.map(
                  "addresses",
                  addresses.apply(pod -> takesTraffic(service, pod)),
                  "notReadyAddresses",
                  addresses.apply(pod -> !takesTraffic(service, pod) && !Meta.isDeleting(pod)));
          if (!subset.isEmpty()) {
            subsets.add(
                subset.with(
                    "ports",
                    ports.mapItems(port -> port.edit("name", Tree::unlessZero)).unlessZero()));
          }
        });
    View<Tree> view = parts.view(Resources.ENDPOINTS);
    Tree old =
        view.get(Meta.key(service))
            .orElse(
                Tree.map(
                    "apiVersion",
                    "v1",
                    "kind",
                    "Endpoints",
                    "metadata",
                    Tree.map("namespace", namespace, "name", Meta.name(service))));
    write(
        view,
        old,
        old.with("subsets", Tree.of(subsets).unlessZero())
            .withAt(
                Meta.LABELS,
                labelsOf(service)
                    .with("endpoints.kubernetes.io/managed-by", "endpoint-controller")));
  }

  private static void write(View<Tree> view, Tree old, Tree wanted) {
    if (Meta.uid(old).isEmpty()) {
      view.create(wanted);
    } else if (!wanted.equals(old)) {
      view.update(wanted);
    }
  }
}
