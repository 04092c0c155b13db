package dev.podrace.kube.api.admit;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Faults;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Gives a service its address and its node ports. What is taken is read from the other services.
 */
record Addresses(ResourceType type, View<Tree> services) {
  private static final int FIRST_PORT = 30_000;
  private static final int LAST_PORT = 32_767;

  Tree allocate(Tree old, Tree service) {
    Tree spec = service.get("spec");
    List<Tree> others =
        services.list().stream()
            .filter(each -> !Meta.key(each).equals(Meta.key(service)))
            .map(each -> each.get("spec"))
            .toList();
    Faults faults = new Faults();
    if (spec.get("type").is("ExternalName")) {
      spec =
          spec.without(
              "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy");
    } else {
      Set<Tree> taken =
          others.stream().map(each -> each.get("clusterIP")).collect(Collectors.toSet());
      Tree kept = old.at("spec.clusterIP");
      Tree address = spec.get("clusterIP").orElse(spec.get("clusterIPs").get(0)).orElse(kept);
      if (!address.isSet()) {
        address =
            IntStream.range(1, 1 << 16)
                .mapToObj(host -> Tree.of("10.96." + (host >> 8) + "." + (host & 255)))
                .filter(each -> !taken.contains(each))
                .findFirst()
                .orElseThrow(() -> ApiError.of(500, "InternalError", "no service address is left"));
      } else if (kept.isSet() && !kept.equals(address)) {
        faults.invalid("spec.clusterIPs[0]", Tree.list(address), "may not change once set");
      } else if (!address.is("None")
          && (taken.contains(address)
              || !address.text().matches("10\\.96(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){2}"))) {
        faults.invalid(
            "spec.clusterIPs",
            Tree.list(address),
            "the address is taken, or is not in 10.96.0.0/16");
      }
      spec =
          spec.with("clusterIP", address)
              .with("clusterIPs", Tree.list(address))
              .withDefault("ipFamilies", Tree.list("IPv4"))
              .withDefault("ipFamilyPolicy", "SingleStack");
    }
    spec = withNodePorts(old.get("spec"), spec, others, faults);
    faults.refuse(type, Meta.name(service));
    return service.with("spec", spec);
  }

  private static Tree withNodePorts(Tree old, Tree spec, List<Tree> others, Faults faults) {
    boolean wanted = spec.get("type").is("NodePort") || spec.get("type").is("LoadBalancer");
    Set<Long> taken =
        others.stream()
            .flatMap(each -> each.get("ports").stream())
            .map(port -> port.get("nodePort").number())
            .collect(Collectors.toCollection(HashSet::new));
    Set<Long> own =
        spec.get("ports").stream()
            .map(port -> port.get("nodePort").number())
            .collect(Collectors.toCollection(HashSet::new));
    old.get("ports").items().forEach(port -> own.add(port.get("nodePort").number()));
    List<Tree> ports = new ArrayList<>();
    for (Tree port : spec.get("ports").items()) {
      String field = "spec.ports[" + ports.size() + "].nodePort";
      Tree kept =
          old.get("ports")
              .filter(each -> each.get("name").equals(port.get("name")))
              .get(0)
              .get("nodePort");
      Tree number = port.get("nodePort").orElse(kept);
      if (!wanted) {
        if (!number.equals(kept)) {
          faults.forbidden(field, "may not be used when `type` is 'ClusterIP'");
        }
        number = Tree.MISSING;
      } else if (!number.isSet()
          && spec.get("allocateLoadBalancerNodePorts").orElse(true).isTrue()) {
        number =
            Tree.of(
                LongStream.rangeClosed(FIRST_PORT, LAST_PORT)
                    .filter(each -> !taken.contains(each) && own.add(each))
                    .findFirst()
                    .orElseThrow(() -> ApiError.of(500, "InternalError", "no node port is left")));
      } else if (number.isSet()
          && (taken.contains(number.number())
              || number.number() < FIRST_PORT
              || number.number() > LAST_PORT)) {
        faults.invalid(
            field,
            number,
            taken.contains(number.number())
                ? "provided port is already allocated"
                : "must be from " + FIRST_PORT + " to " + LAST_PORT);
      }
      ports.add(port.with("nodePort", number));
    }
    return (wanted ? spec : spec.without("externalTrafficPolicy"))
        .with("ports", Tree.of(ports).unlessZero())
        .edit(
            "allocateLoadBalancerNodePorts",
            set -> Tree.when(spec.get("type").is("LoadBalancer"), set));
  }
}
