package dev.podrace.model.pod;

import dev.podrace.model.cell.PersistentMap;
import java.util.Map;

/**
 * One container of a pod's spec.
 *
 * @param sidecar an init container with the restart policy Always, which runs beside the app
 */
public record Container(
    String name, String image, boolean sidecar, Resources requests, Map<ProbeType, Probe> probes) {
  /** Refuses a blank name or image. */
  public Container {
    if (name.isBlank() || image.isBlank()) {
      throw new IllegalArgumentException("a container needs a name and an image");
    }
    probes = PersistentMap.copyOf(probes);
  }

  /** Returns a container with no requests and no probes. */
  public static Container of(String name, String image) {
    return new Container(name, image, false, Resources.NONE, Map.of());
  }

  /** Returns a copy that, as an init container, runs beside the app. */
  public Container asSidecar() {
    return new Container(name, image, true, requests, probes);
  }

  /** Returns a copy with these requests. */
  public Container withRequests(Resources wanted) {
    return new Container(name, image, sidecar, wanted, probes);
  }

  /** Returns a copy with this probe. */
  public Container withProbe(ProbeType type, Probe probe) {
    return new Container(
        name, image, sidecar, requests, PersistentMap.copyOf(probes).with(type, probe));
  }

  /** Says whether it has a probe of this type. */
  public boolean has(ProbeType type) {
    return probes.containsKey(type);
  }
}
