package dev.podrace.model.port;

import dev.podrace.model.pod.Pod;
import java.util.List;

/** The directory of static pod manifests. */
public interface ManifestSource {
  /** Returns the static pods. An edited manifest has a new UID, and a restored one its old UID. */
  List<Pod> listPods();

  /** Sets what to call when a manifest is written or removed. */
  void onPodsChanged(Runnable listener);
}
