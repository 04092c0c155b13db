package dev.podrace.model.memory;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Holds static pods by name. A pod's UID is a hash of its manifest. */
public final class InMemoryManifests implements ManifestDirectory {
  private volatile PersistentMap<PodName, Pod> pods;
  private volatile Runnable listener = () -> {};

  /** Creates a directory that holds these pods. */
  public InMemoryManifests(Map<PodName, Pod> pods) {
    this.pods = PersistentMap.copyOf(pods);
  }

  /** Returns the static pod that a manifest describes. */
  public static Pod podOf(PodManifest manifest) {
    // A field that a manifest does not use is left out, so that a saved run's UIDs outlast new
    // fields.
    byte[] text =
        manifest
            .toString()
            .replace(", priority=0, ephemeralContainers=[]", "")
            .replace(", restartRules=Optional.empty, restartsOnResize=false", "")
            .getBytes(StandardCharsets.UTF_8);
    String hash = UUID.nameUUIDFromBytes(text).toString().substring(0, 8);
    return Pod.of(new PodUid(manifest.name().name() + "-" + hash), manifest, PodSource.FILE);
  }

  /** Returns all that it holds. */
  public Map<PodName, Pod> snapshot() {
    return pods;
  }

  @Override
  public synchronized Pod write(PodManifest manifest) {
    Pod pod = podOf(manifest);
    pods = pods.with(pod.name(), pod);
    listener.run();
    return pod;
  }

  @Override
  public synchronized void remove(PodName name) {
    pods = pods.without(name);
    listener.run();
  }

  @Override
  public List<Pod> listPods() {
    return List.copyOf(pods.values());
  }

  @Override
  public void onPodsChanged(Runnable listener) {
    this.listener = listener;
  }
}
