package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.control.NodeStrains;
import dev.podrace.model.memory.InMemoryNode;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.NodeState;
import dev.podrace.stress.lincheck.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The node's sensors, strained through one pod. */
final class NodeHarness {
  private static final PodUid A = new PodUid("a");

  static final PortHarness<NodeStrains> HARNESS =
      PortHarness.<NodeStrains, InMemoryNode, NodeState>of(
          "InMemoryNode",
          NodeStrains.class,
          InMemoryNode::new,
          InMemoryNode::read,
          NodeState.CALM,
          Specification::new,
          new Calls<NodeStrains>()
              .tell("exhaust", node -> node.exhaust(A))
              .tell("exceed", node -> node.exceedStorageLimit(A))
              .tell("refuse", node -> node.refuse(A, PodEvent.Reason.OUT_OF_PODS))
              .tell("shut down", node -> node.setShuttingDown(true))
              .ask("read", NodeStrains::read),
          PortHarness.each(
              List.of(
                  FRESH.race("exhaust", "exceed"),
                  FRESH.race("refuse", "shut down"),
                  given("exhaust").race("shut down", "read")),
              "read"));

  private NodeHarness() {}

  private static final class Specification implements NodeStrains {
    private final List<PodUid> pressing = new ArrayList<>();
    private final List<PodUid> overLimit = new ArrayList<>();
    private final Map<PodUid, PodEvent.Reason> unfit = new TreeMap<>();
    private boolean down;

    @Override
    public NodeState read() {
      return new NodeState(List.copyOf(pressing), List.copyOf(overLimit), Map.copyOf(unfit), down);
    }

    @Override
    public void exhaust(PodUid pod) {
      pressing.add(pod);
    }

    @Override
    public void exceedStorageLimit(PodUid pod) {
      overLimit.add(pod);
    }

    @Override
    public void refuse(PodUid pod, PodEvent.Reason reason) {
      unfit.put(pod, reason);
    }

    @Override
    public void setShuttingDown(boolean shuttingDown) {
      down = shuttingDown;
    }
  }
}
