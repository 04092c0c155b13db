package dev.podrace.model.memory;

import dev.podrace.model.api.Kind;
import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Stamp;
import dev.podrace.model.memory.InMemoryApiServer.Stored;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Pods as the store holds them. They have an age, but no version: the kubelet reads none. */
record PodKind() implements Kind.WithStatus<Stored> {
  static Name nameOf(PodName name) {
    return new Name(name.namespace(), name.name());
  }

  @Override
  public String name() {
    return "pod";
  }

  @Override
  public Metadata metadataOf(Stored stored) {
    Pod pod = stored.pod();
    Stamp stamp = new Stamp(pod.uid().value(), stored.serial(), 0, 0, pod.deletionGracePeriod());
    PodManifest manifest = pod.manifest();
    return new Metadata(
        nameOf(pod.name()), "", manifest.labels(), List.of(), manifest.finalizers(), stamp);
  }

  @Override
  public Stored withMetadata(Stored stored, Metadata metadata) {
    Pod pod = stored.pod();
    boolean deleted = metadata.isDeleting() && !pod.isDeleting();
    long generation = pod.generation() + (deleted && pod.generation() > 0 ? 1 : 0);
    return new Stored(
        metadata.stamp().serial(),
        new Pod(
            new PodUid(metadata.uid()),
            new PodManifest(pod.name(), metadata.labels(), metadata.finalizers(), pod.spec()),
            pod.source(),
            pod.mirrorOf(),
            metadata.stamp().deletion(),
            pod.status(),
            generation));
  }

  @Override
  public Stored withStatusOf(Stored stored, Optional<Stored> source) {
    return stored.withStatus(
        source.map(other -> other.pod().status()).orElse(PodStatus.UNREPORTED));
  }

  @Override
  public Duration graceFor(Stored stored, Duration asked) {
    return stored.pod().status().phase().isTerminal() ? Duration.ZERO : asked;
  }

  @Override
  public String uidFor(Name name, long serial) {
    return name.name() + "-" + serial;
  }
}
