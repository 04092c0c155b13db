package dev.podrace.model.control;

import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.port.ManifestSource;

/** A directory of static pod manifests, in memory. */
public interface ManifestDirectory extends ManifestSource {
  /** Writes a manifest over any other of its name, and returns the static pod that it describes. */
  Pod write(PodManifest manifest);

  /** Removes the manifest of that name, if there is one. */
  void remove(PodName name);
}
