package dev.podrace.model.pod;

import java.time.Duration;
import java.util.Optional;

/**
 * A pod as a config source knows it.
 *
 * @param mirrorOf for a mirror pod, the UID of the static pod that it shows
 * @param deletionGracePeriod present once the pod has a deletion timestamp
 * @param generation 1 at its creation, and one more for each edit of its spec and for its deletion;
 *     0 if nobody counts
 */
public record Pod(
    PodUid uid,
    PodManifest manifest,
    PodSource source,
    Optional<PodUid> mirrorOf,
    Optional<Duration> deletionGracePeriod,
    PodStatus status,
    long generation) {
  /** Describes a pod whose server counts no generations. */
  public Pod(
      PodUid uid,
      PodManifest manifest,
      PodSource source,
      Optional<PodUid> mirrorOf,
      Optional<Duration> deletionGracePeriod,
      PodStatus status) {
    this(uid, manifest, source, mirrorOf, deletionGracePeriod, status, 0);
  }

  /** Returns a new pod, on which nothing has been reported. */
  public static Pod of(PodUid uid, PodManifest manifest, PodSource source) {
    return new Pod(uid, manifest, source, Optional.empty(), Optional.empty(), PodStatus.UNREPORTED);
  }

  /** Returns the manifest's name. */
  public PodName name() {
    return manifest.name();
  }

  /** Returns the manifest's spec. */
  public PodSpec spec() {
    return manifest.spec();
  }

  /** Says whether it comes from a manifest file. Its mirror pod does not. */
  public boolean isStatic() {
    return source == PodSource.FILE;
  }

  /** Says whether it has a deletion timestamp. */
  public boolean isDeleting() {
    return deletionGracePeriod.isPresent();
  }

  /** Returns a copy with this status. */
  public Pod withStatus(PodStatus reported) {
    return new Pod(uid, manifest, source, mirrorOf, deletionGracePeriod, reported, generation);
  }

  /** Returns a copy that is being deleted with this grace period. */
  public Pod deletingWithin(Duration grace) {
    return new Pod(uid, manifest, source, mirrorOf, Optional.of(grace), status, generation);
  }

  /** Returns a copy that mirrors this static pod. */
  public Pod mirroring(PodUid staticPod) {
    return new Pod(
        uid, manifest, source, Optional.of(staticPod), deletionGracePeriod, status, generation);
  }

  /** Returns a copy that is this generation of its manifest. */
  public Pod atGeneration(long number, PodManifest version) {
    return new Pod(uid, version, source, mirrorOf, deletionGracePeriod, status, number);
  }

  /** Says whether the node cannot do without it, so that it is neither evicted nor preempted. */
  public boolean isCritical() {
    return isStatic() || mirrorOf.isPresent() || spec().priority() >= PodSpec.CRITICAL_PRIORITY;
  }
}
