package dev.podrace.model.port;

import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.function.Consumer;

/** Mounts and unmounts volumes. Both can take long, so they are begun and then report back. */
public interface Volumes {
  /** Says whether the volumes are mounted, and if not begins to mount them. */
  boolean ensureMounted(PodUid pod, List<String> volumes);

  /** Says whether the pod has no volumes mounted, and if it has begins to unmount them. */
  boolean ensureUnmounted(PodUid pod);

  /** Returns the pods that may have something mounted. */
  List<PodUid> podsWithMounts();

  /** Sets what to call when an operation that was begun for a pod has ended, well or badly. */
  void onSettled(Consumer<PodUid> listener);
}
