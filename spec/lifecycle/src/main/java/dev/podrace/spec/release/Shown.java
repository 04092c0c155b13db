package dev.podrace.spec.release;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.status.StoredStatus;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.function.UnaryOperator;

/**
 * Changes what is read of a stored status, and so published, but not what the next is made from.
 */
final class Shown {
  private Shown() {}

  static void change(SubstitutedNode node, UnaryOperator<Pod> change) {
    node.seams()
        .replace(
            StatusStore::get,
            (statuses, uid) ->
                statuses
                    .get(uid)
                    .map(
                        stored -> new StoredStatus(change.apply(stored.pod()), stored.progress())));
  }
}
