package dev.podrace.model.loop;

import dev.podrace.model.decision.Evictions;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.port.NodeState;

/** Ends the pods that the node's pressure, their own storage or a shutdown calls for. */
@Pass(name = "eviction manager", role = Pass.Role.SYNC_LOOP)
public record EvictPods() implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    NodeState node = kubelet.readNode();
    return node.equals(NodeState.CALM) ? Stage.done() : new Choose(node);
  }

  /** Ends the victims of one reading. */
  public record Choose(NodeState node) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Evictions.victims(node, kubelet.activePods()).forEach(kubelet::kill);
      return Stage.done();
    }
  }
}
