package dev.podrace.model.port;

import java.util.List;

/**
 * A CSI-like driver of volumes that pods share by name. A volume is staged once on the node, and
 * then published in each pod. Calls come one at a time, may take long, and must succeed when
 * repeated.
 */
public interface VolumeDriver {
  /** Stages a volume (NodeStageVolume), or publishes a staged one (NodePublishVolume). */
  void mount(VolumeMount mount);

  /** Unpublishes a volume, or unstages one that no pod has. */
  void unmount(VolumeMount mount);

  /** Returns all that may be mounted. A kubelet asks once, when it starts. */
  List<VolumeMount> listMounts();
}
