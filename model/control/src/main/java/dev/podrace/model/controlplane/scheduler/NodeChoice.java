package dev.podrace.model.controlplane.scheduler;

import dev.podrace.model.controlplane.Node;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Filters nodes by required anti-affinity, and takes the emptiest of those that are left. */
public final class NodeChoice {
  private NodeChoice() {}

  /** The shipped {@link Placement}. Ties go to the first name. */
  public static Placement.Choice choose(PodInfo pod, Map<String, NodeInfo> entries) {
    // An entry without a node is in no topology domain: it takes no pod, and its pods block none.
    List<Host> hosts = entries.values().stream().flatMap(NodeChoice::hostOf).toList();
    return hosts.stream()
        .filter(host -> host.node().ready() && !host.node().unschedulable())
        .filter(host -> hosts.stream().noneMatch(other -> other.keepsOff(pod, host.node())))
        .min(
            Comparator.comparingInt((Host host) -> host.pods().size())
                .thenComparing(host -> host.node().name()))
        .<Placement.Choice>map(host -> new Placement.Fits(host.node().name()))
        .orElseGet(() -> new Placement.Unschedulable("0/" + hosts.size() + " nodes are available"));
  }

  private static Stream<Host> hostOf(NodeInfo entry) {
    List<PodInfo> pods = entry.pods().values().stream().map(NodeInfo.Resident::pod).toList();
    return entry.node().stream().map(node -> new Host(node, pods));
  }

  private record Host(Node node, List<PodInfo> pods) {
    boolean keepsOff(PodInfo incoming, Node candidate) {
      return pods.stream()
          .anyMatch(
              resident ->
                  repels(incoming, resident, candidate) || repels(resident, incoming, candidate));
    }

    private boolean repels(PodInfo owner, PodInfo other, Node candidate) {
      return owner.antiAffinity().stream()
          .anyMatch(term -> term.sharesDomain(node, candidate) && term.matches(owner, other));
    }
  }
}
