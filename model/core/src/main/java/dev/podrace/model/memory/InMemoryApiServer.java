package dev.podrace.model.memory;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds pods, with the API server's rules for deletion, finalizers and UID preconditions. */
public final class InMemoryApiServer implements ApiHost {
  /** A pod, and its place in the order of creation. */
  public record Stored(long serial, Pod pod) {}

  /** All that the server holds. */
  public record Contents(PersistentMap<PodName, Stored> pods, long created) {
    public static final Contents EMPTY = new Contents(PersistentMap.empty(), 0);

    /** Returns the pods, oldest first. */
    public List<Pod> list() {
      return pods.values().stream()
          .sorted(Comparator.comparingLong(Stored::serial))
          .map(Stored::pod)
          .toList();
    }

    /** Finds a pod by its name. */
    public Optional<Pod> get(PodName name) {
      return Optional.ofNullable(pods.get(name)).map(Stored::pod);
    }
  }

  private final Map<PodManifest, PodUid> reserved;
  private volatile Contents contents;
  private volatile Runnable listener = () -> {};

  /** Creates a server that holds these contents. */
  public InMemoryApiServer(Contents contents) {
    this(contents, Map.of());
  }

  /** Creates a server that gives these pods these UIDs, in whatever order they are created. */
  public InMemoryApiServer(Contents contents, Map<PodManifest, PodUid> reserved) {
    this.contents = contents;
    this.reserved = Map.copyOf(reserved);
  }

  /** Returns all that it holds. */
  public Contents snapshot() {
    return contents;
  }

  @Override
  public List<Pod> listPods() {
    return contents.list();
  }

  @Override
  public Optional<Pod> getPod(PodName name) {
    return contents.get(name);
  }

  @Override
  public synchronized Pod createPod(PodManifest manifest) {
    return add(newPod(manifest));
  }

  @Override
  public synchronized Pod createMirrorPod(Pod staticPod) {
    return add(newPod(staticPod.manifest().withFinalizers(List.of())).mirroring(staticPod.uid()));
  }

  @Override
  public synchronized Pod patchStatus(PodName name, PodUid uid, PodStatus status) {
    Stored stored = find(name, uid);
    return replace(stored, stored.pod().withStatus(keepingOthers(status, stored.pod().status())));
  }

  @Override
  public synchronized void patchCondition(PodName name, PodUid uid, PodCondition condition) {
    Stored stored = find(name, uid);
    PodStatus status = stored.pod().status();
    List<PodCondition> others =
        Lists.without(status.conditions(), each -> each.type().equals(condition.type()));
    replace(stored, stored.pod().withStatus(status.withConditions(Lists.plus(others, condition))));
    listener.run();
  }

  @Override
  public synchronized void updateSpec(PodName name, PodUid uid, PodSpec spec) {
    Stored stored = find(name, uid);
    replace(stored, withManifest(stored.pod(), stored.pod().manifest().withSpec(spec)));
    listener.run();
  }

  @Override
  public synchronized void removeFinalizer(PodName name, PodUid uid, String finalizer) {
    Stored stored = find(name, uid);
    Pod pod = stored.pod();
    PodManifest manifest =
        pod.manifest()
            .withFinalizers(Lists.without(pod.manifest().finalizers(), finalizer::equals));
    replaceOrRemove(stored, withManifest(pod, manifest));
    listener.run();
  }

  @Override
  public synchronized void deletePod(PodName name, PodUid uid, Duration gracePeriod) {
    Stored stored = find(name, uid);
    Pod pod = stored.pod();
    Duration asked = gracePeriod.isNegative() ? Duration.ofSeconds(1) : gracePeriod;
    Duration grace = pod.status().phase().isTerminal() ? Duration.ZERO : asked;
    if (pod.deletionGracePeriod().map(set -> grace.compareTo(set) < 0).orElse(true)) {
      replaceOrRemove(stored, pod.deletingWithin(grace));
    }
    listener.run();
  }

  @Override
  public void onPodsChanged(Runnable listener) {
    this.listener = listener;
  }

  private Pod newPod(PodManifest manifest) {
    PodUid uid = new PodUid(manifest.name().name() + "-" + (contents.created() + 1));
    return Pod.of(reserved.getOrDefault(manifest, uid), manifest, PodSource.API);
  }

  private Pod add(Pod pod) {
    if (contents.pods().containsKey(pod.name())) {
      throw new PortException(PortException.Kind.CONFLICT, "pod " + pod.name() + " already exists");
    }
    long serial = contents.created() + 1;
    contents = new Contents(contents.pods().with(pod.name(), new Stored(serial, pod)), serial);
    listener.run();
    return pod;
  }

  private static Pod withManifest(Pod pod, PodManifest manifest) {
    return new Pod(
        pod.uid(), manifest, pod.source(), pod.mirrorOf(), pod.deletionGracePeriod(), pod.status());
  }

  private static PodStatus keepingOthers(PodStatus next, PodStatus old) {
    List<String> written = next.conditions().stream().map(PodCondition::type).toList();
    return next.withConditions(
        Lists.concat(
            next.conditions(),
            Lists.without(old.conditions(), each -> written.contains(each.type()))));
  }

  private void replaceOrRemove(Stored stored, Pod pod) {
    if (pod.deletionGracePeriod().filter(Duration::isZero).isPresent()
        && pod.manifest().finalizers().isEmpty()) {
      contents = new Contents(contents.pods().without(pod.name()), contents.created());
    } else {
      replace(stored, pod);
    }
  }

  private Pod replace(Stored stored, Pod pod) {
    Stored next = new Stored(stored.serial(), pod);
    contents = new Contents(contents.pods().with(pod.name(), next), contents.created());
    return pod;
  }

  private Stored find(PodName name, PodUid uid) {
    Stored stored = contents.pods().get(name);
    if (stored == null) {
      throw new PortException(PortException.Kind.NOT_FOUND, "pod " + name + " not found");
    }
    if (!stored.pod().uid().equals(uid)) {
      throw new PortException(PortException.Kind.CONFLICT, "pod " + name + " has another UID");
    }
    return stored;
  }
}
