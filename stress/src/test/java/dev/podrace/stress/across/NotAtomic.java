package dev.podrace.stress.across;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.status.StatusStore;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.node.NodeState;
import dev.podrace.stress.node.TestNode;
import dev.podrace.stress.node.Web;

/**
 * Twins of a node, in which one component's operations are not the steps that the explorer takes.
 */
final class NotAtomic {
  private NotAtomic() {}

  /** A status is stored by removing the pod and adding it again, so a reader can find none. */
  static TestNode.Source statusStore(NodeState start) {
    return start
        .restoredAs(Concurrency.LOCK_FREE)
        .changing(
            StatusStore.class,
            real ->
                Around.wrap(
                    StatusStore.class,
                    real,
                    (method, arguments, original) -> {
                      if (method.equals("setPodStatus")) {
                        removeAndAdd(real);
                      }
                      return original.get();
                    }));
  }

  private static void removeAndAdd(StatusStore store) {
    Pod pod = store.get(Web.UID).orElseThrow().pod();
    store.removePod(Web.UID);
    store.addPod(pod);
  }
}
