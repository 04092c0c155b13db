package dev.podrace.model.pod;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One container of a pod's spec.
 *
 * @param sidecar an init container with the restart policy Always, which runs beside the app
 * @param restartRules what it has in place of the pod's restart policy
 * @param restartsOnResize whether new requests take a restart
 */
public record Container(
    String name,
    String image,
    PullPolicy pullPolicy,
    boolean sidecar,
    Resources requests,
    Map<ProbeType, Probe> probes,
    List<HookType> hooks,
    Optional<RestartRules> restartRules,
    boolean restartsOnResize) {
  /** Refuses a blank name or image. */
  public Container {
    if (name.isBlank() || image.isBlank()) {
      throw new IllegalArgumentException("a container needs a name and an image");
    }
    probes = PersistentMap.copyOf(probes);
    hooks = hooks.stream().sorted().distinct().toList();
  }

  /** Returns a container with no requests, probes or hooks, whose image is pulled if absent. */
  public static Container of(String name, String image) {
    return new Container(
        name, image, PullPolicy.IF_NOT_PRESENT, false, Resources.NONE, Map.of(), List.of());
  }

  /** Describes a container that follows its pod's restart policy, and is resized in place. */
  public Container(
      String name,
      String image,
      PullPolicy pullPolicy,
      boolean sidecar,
      Resources requests,
      Map<ProbeType, Probe> probes,
      List<HookType> hooks) {
    this(name, image, pullPolicy, sidecar, requests, probes, hooks, Optional.empty(), false);
  }

  /** Returns a copy with this image. */
  public Container withImage(String other) {
    return new Container(
        name, other, pullPolicy, sidecar, requests, probes, hooks, restartRules, restartsOnResize);
  }

  /** Returns a copy with restart rules of its own. */
  public Container withRestartRules(RestartRules rules) {
    return new Container(
        name,
        image,
        pullPolicy,
        sidecar,
        requests,
        probes,
        hooks,
        Optional.of(rules),
        restartsOnResize);
  }

  /** Returns a copy that is restarted when its requests change. */
  public Container restartingOnResize() {
    return new Container(
        name, image, pullPolicy, sidecar, requests, probes, hooks, restartRules, true);
  }

  /** Returns a copy that, as an init container, runs beside the app. */
  public Container asSidecar() {
    return new Container(
        name, image, pullPolicy, true, requests, probes, hooks, restartRules, restartsOnResize);
  }

  /** Returns a copy with this pull policy. */
  public Container withPullPolicy(PullPolicy policy) {
    return new Container(
        name, image, policy, sidecar, requests, probes, hooks, restartRules, restartsOnResize);
  }

  /** Returns a copy with these requests. */
  public Container withRequests(Resources wanted) {
    return new Container(
        name, image, pullPolicy, sidecar, wanted, probes, hooks, restartRules, restartsOnResize);
  }

  /** Returns a copy with this probe. */
  public Container withProbe(ProbeType type, Probe probe) {
    return new Container(
        name,
        image,
        pullPolicy,
        sidecar,
        requests,
        PersistentMap.copyOf(probes).with(type, probe),
        hooks,
        restartRules,
        restartsOnResize);
  }

  /** Returns a copy with this hook. */
  public Container withHook(HookType type) {
    return new Container(
        name,
        image,
        pullPolicy,
        sidecar,
        requests,
        probes,
        Lists.plus(hooks, type),
        restartRules,
        restartsOnResize);
  }

  /** Says whether it has a probe of this type. */
  public boolean has(ProbeType type) {
    return probes.containsKey(type);
  }

  /** Says whether it has a hook of this type. */
  public boolean has(HookType type) {
    return hooks.contains(type);
  }
}
