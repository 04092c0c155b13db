package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.NodeFit;
import dev.podrace.model.controlplane.manager.Owned;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps one pod of a daemon set on each node that takes it, and rolls out a new template. */
public record SyncDaemonSet(Name name) implements Sync {
  private static final String NODE_TAINT = "node.kubernetes.io/";
  private static final String TERMS =
      "spec.affinity.nodeAffinity." + NodeFit.REQUIRED + ".nodeSelectorTerms";

  /** A node, with the set's pods that are on it or meant for it, oldest first. */
  private record Host(String node, boolean wanted, boolean keeps, List<Tree> pods) {
    List<Tree> active() {
      return pods.stream().filter(Pods::isActive).toList();
    }
  }

  @Override
  public void sync(Manager parts) {
    parts
        .view(Resources.DAEMON_SETS)
        .get(name)
        .ifPresent(
            set -> {
              List<Tree> revisions = Revisions.sync(parts, set, Revisions.LABEL);
              if (revisions.isEmpty()) {
                return;
              }
              Tree hash = hashOf(revisions.get(revisions.size() - 1));
              Tree pod = podOf(set, hash);
              List<Tree> pods = Owned.claim(parts, set, Resources.PODS, any -> true);
              List<Host> hosts = hosts(parts, pod, pods);
              try {
                if (!Meta.isDeleting(set)
                    && !place(parts, set, pod, hosts)
                    && !set.at("spec.updateStrategy.type").is("OnDelete")) {
                  roll(parts, set, pod, hosts);
                }
              } finally {
                parts.report(
                    Resources.DAEMON_SETS,
                    set,
                    status(
                        parts, set, hash, hosts(parts, pod, Owned.by(parts, set, Resources.PODS))));
              }
              Revisions.prune(
                  parts,
                  set,
                  revisions,
                  each -> pods.stream().anyMatch(any -> hashOf(any).equals(hashOf(each))));
            });
  }

  private static Tree hashOf(Tree object) {
    return Meta.labels(object).get(Revisions.LABEL);
  }

  /** Returns the node that a daemon's pod is on, or is meant for. */
  public static String nodeOf(Tree pod) {
    return pod.at("spec.nodeName")
        .orElse(pod.at(TERMS).get(0).get("matchFields").get(0).get("values").get(0))
        .text();
  }

  private static List<Host> hosts(Manager parts, Tree pod, List<Tree> pods) {
    Map<String, List<Tree>> byNode =
        pods.stream()
            .sorted(Comparator.comparingLong(Meta::created))
            .collect(
                Collectors.groupingBy(SyncDaemonSet::nodeOf, TreeMap::new, Collectors.toList()));
    Tree spec = pod.get("spec");
    List<Host> hosts = new ArrayList<>();
    for (Tree node : parts.view(Resources.NODES).list()) {
      boolean keeps =
          NodeFit.selects(spec, node)
              && spec.get("nodeName").orElse(Meta.name(node)).is(Meta.name(node))
              && NodeFit.repellingTaint(spec, node, "NoExecute").isEmpty();
      hosts.add(
          new Host(
              Meta.name(node),
              keeps && NodeFit.repellingTaint(spec, node, "NoSchedule").isEmpty(),
              keeps,
              byNode.getOrDefault(Meta.name(node), List.of())));
      byNode.remove(Meta.name(node));
    }
    byNode.forEach((node, left) -> hosts.add(new Host(node, false, false, left)));
    return hosts;
  }

  /** Creates and deletes pods until each node has its one. Says whether there was work. */
  private boolean place(Manager parts, Tree set, Tree pod, List<Host> hosts) {
    boolean worked = false;
    for (Host host : hosts) {
      List<Tree> active = host.active();
      List<Tree> spare =
          new ArrayList<>(
              host.pods().stream()
                  .filter(
                      each ->
                          !Meta.isDeleting(each)
                              && (!host.keeps() || Meta.isTerminal(each))
                              && !Pods.wasJustRejected(parts, each, this))
                  .toList());
      if (host.keeps()) {
        // During a surge, a node has one pod of the new template beside one of an old.
        Set<Boolean> seen = new HashSet<>();
        active.stream()
            .filter(each -> !seen.add(surge(set, hosts) > 0 && hashOf(each).equals(hashOf(pod))))
            .forEach(spare::add);
      }
      spare.forEach(each -> Pods.delete(parts, set, each));
      boolean lacks = host.wanted() && host.pods().isEmpty();
      if (lacks) {
        Pods.create(parts, set, on(host, pod));
      }
      worked |= lacks || !spare.isEmpty();
    }
    return worked;
  }

  private static long limit(Tree set, String which, List<Host> hosts) {
    return Amounts.scaled(
        set.at("spec.updateStrategy.rollingUpdate." + which),
        hosts.stream().filter(Host::wanted).count(),
        true);
  }

  private static long surge(Tree set, List<Host> hosts) {
    return limit(set, "maxSurge", hosts);
  }

  private void roll(Manager parts, Tree set, Tree pod, List<Host> hosts) {
    Predicate<Tree> available = each -> Pods.isAvailable(parts, set, each, this);
    Predicate<Tree> isNew = each -> hashOf(each).equals(hashOf(pod));
    boolean surges = surge(set, hosts) > 0;
    long room = surges ? surge(set, hosts) : Math.max(1, limit(set, "maxUnavailable", hosts));
    List<Host> candidates = new ArrayList<>();
    for (Host host : hosts.stream().filter(Host::wanted).toList()) {
      Optional<Tree> old = host.active().stream().filter(isNew.negate()).findFirst();
      Optional<Tree> fresh = host.active().stream().filter(isNew).findFirst();
      if (old.isPresent() && (!available.test(old.get()) || fresh.filter(available).isPresent())) {
        Pods.delete(parts, set, old.get());
      }
      if (old.filter(available).isPresent() && fresh.isEmpty()) {
        candidates.add(host);
      } else if (fresh.filter(available).isEmpty()) {
        room--;
      }
    }
    for (Host host : candidates.subList(0, (int) Math.max(0, Math.min(room, candidates.size())))) {
      if (surges) {
        Pods.create(parts, set, on(host, pod));
      } else {
        Pods.delete(parts, set, host.active().get(0));
      }
    }
  }

  private static Tree podOf(Tree set, Tree hash) {
    Tree pod =
        Pods.fromTemplate(set, set.at("spec.template"))
            .edit(
                Meta.LABELS,
                labels ->
                    labels
                        .with(Revisions.LABEL, hash)
                        .with(
                            "pod-template-generation",
                            Meta.annotation(set, "deprecated.daemonset.template.generation")));
    List<String> borne =
        new ArrayList<>(
            List.of(
                "not-ready",
                "unreachable",
                "disk-pressure",
                "memory-pressure",
                "pid-pressure",
                "unschedulable"));
    if (pod.at("spec.hostNetwork").isTrue()) {
      borne.add("network-unavailable");
    }
    for (String taint : borne) {
      Tree toleration =
          Tree.map(
              "key",
              NODE_TAINT + taint,
              "operator",
              "Exists",
              "effect",
              borne.indexOf(taint) < 2 ? "NoExecute" : "NoSchedule");
      pod =
          pod.edit(
              "spec.tolerations",
              all ->
                  all.filter(each -> !each.without("tolerationSeconds").equals(toleration))
                      .plus(toleration));
    }
    return pod;
  }

  private static Tree on(Host host, Tree pod) {
    return pod.withAt(
        TERMS,
        Tree.list(
            Tree.map(
                "matchFields",
                Tree.list(
                    Tree.map(
                        "key",
                        "metadata.name",
                        "operator",
                        "In",
                        "values",
                        Tree.list(host.node()))))));
  }

  private Tree status(Manager parts, Tree set, Tree hash, List<Host> hosts) {
    long desired = hosts.stream().filter(Host::wanted).count();
    Function<Predicate<Tree>, Long> count =
        test ->
            hosts.stream()
                .filter(host -> host.wanted() && host.active().stream().limit(1).anyMatch(test))
                .count();
    long available = count.apply(pod -> Pods.isAvailable(parts, set, pod, this));
    return set.get("status")
        .with("observedGeneration", Meta.generation(set))
        .with("desiredNumberScheduled", desired)
        .with("currentNumberScheduled", count.apply(any -> true))
        .with(
            "numberMisscheduled",
            hosts.stream().filter(host -> !host.wanted() && !host.active().isEmpty()).count())
        .with("numberReady", count.apply(Pods::isReady))
        .with(
            "updatedNumberScheduled",
            Tree.of(count.apply(pod -> hashOf(pod).equals(hash))).unlessZero())
        .with("numberAvailable", Tree.of(available).unlessZero())
        .with("numberUnavailable", Tree.of(desired - available).unlessZero());
  }
}
