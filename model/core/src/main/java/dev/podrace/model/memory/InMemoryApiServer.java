package dev.podrace.model.memory;

import dev.podrace.model.api.ApiStore;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.StoreView;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.Target;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The kubelet's view of the store: its port, put in the store's terms. */
public final class InMemoryApiServer implements ApiHost {
  /** A pod, and its place in the order of creation. */
  public record Stored(long serial, Pod pod) {
    Stored withStatus(PodStatus status) {
      return new Stored(serial, pod.withStatus(status));
    }
  }

  /** All that the server holds. */
  public record Contents(Table<Stored> table) {
    public static final Contents EMPTY = new Contents(Table.empty());

    /** Returns the pods, in the order of their names. */
    public List<Stored> pods() {
      return table.list();
    }

    /** Returns the pods, oldest first. */
    public List<Pod> list() {
      return oldestFirst(pods());
    }

    /** Finds a pod by its name. */
    public Optional<Pod> get(PodName name) {
      return table.get(PodKind.nameOf(name)).map(Stored::pod);
    }
  }

  private final StoreView<Stored> pods;
  private final Map<PodManifest, PodUid> reserved;
  private volatile Runnable listener = () -> {};

  /** Creates a server that holds these contents. */
  public InMemoryApiServer(Contents contents) {
    this(contents, Map.of());
  }

  /** Creates a server that gives these pods these UIDs, in whatever order they are created. */
  public InMemoryApiServer(Contents contents, Map<PodManifest, PodUid> reserved) {
    this(contents.table().writable(), reserved);
  }

  /** Creates such a server that keeps all its state in the table's own map. */
  public InMemoryApiServer(Table<Stored> table, Map<PodManifest, PodUid> reserved) {
    this.pods = new ApiStore().view(new PodKind(), table);
    this.reserved = Map.copyOf(reserved);
  }

  /** Returns all that it holds. */
  public Contents snapshot() {
    return new Contents(pods.snapshot());
  }

  @Override
  public List<Pod> listPods() {
    return oldestFirst(pods.list());
  }

  @Override
  public Optional<Pod> getPod(PodName name) {
    return pods.get(PodKind.nameOf(name)).map(Stored::pod);
  }

  @Override
  public Pod createPod(PodManifest manifest) {
    return create(newPod(manifest));
  }

  @Override
  public Pod createMirrorPod(Pod staticPod) {
    return create(
        newPod(staticPod.manifest().withFinalizers(List.of())).mirroring(staticPod.uid()));
  }

  @Override
  public Pod patchStatus(PodName name, PodUid uid, PodStatus status) {
    return pods.patchStatus(
            target(name, uid), old -> old.withStatus(keepingOthers(status, old.pod().status())))
        .pod();
  }

  @Override
  public void patchCondition(PodName name, PodUid uid, PodCondition condition) {
    pods.patchStatus(target(name, uid), old -> old.withStatus(old.pod().status().with(condition)));
    listener.run();
  }

  @Override
  public void updateSpec(PodName name, PodUid uid, PodSpec spec) {
    edit(name, uid, manifest -> manifest.withSpec(spec));
  }

  @Override
  public void removeFinalizer(PodName name, PodUid uid, String finalizer) {
    edit(name, uid, old -> old.withFinalizers(Lists.without(old.finalizers(), finalizer::equals)));
  }

  @Override
  public void deletePod(PodName name, PodUid uid, Duration gracePeriod) {
    pods.delete(target(name, uid), new Deletion(gracePeriod, false));
    listener.run();
  }

  @Override
  public void onPodsChanged(Runnable listener) {
    this.listener = listener;
  }

  private Pod newPod(PodManifest manifest) {
    return Pod.of(reserved.getOrDefault(manifest, new PodUid("")), manifest, PodSource.API);
  }

  /**
   * Creates a pod as it is given. Its generations are counted if it has one, or once it is edited.
   */
  public Pod create(Pod pod) {
    Pod created = pods.create(new Stored(0, pod)).pod();
    listener.run();
    return created;
  }

  /** The store keeps the stamp and the status, whatever a patch makes of them. */
  private void edit(PodName name, PodUid uid, UnaryOperator<PodManifest> change) {
    pods.patch(
        target(name, uid),
        old -> {
          Pod pod = old.pod();
          PodManifest edited = change.apply(pod.manifest());
          boolean same = edited.spec().equals(pod.spec());
          return new Stored(
              0,
              pod.atGeneration(
                  same ? pod.generation() : Math.max(1, pod.generation()) + 1, edited));
        });
    listener.run();
  }

  private static List<Pod> oldestFirst(List<Stored> pods) {
    return pods.stream().sorted(Comparator.comparingLong(Stored::serial)).map(Stored::pod).toList();
  }

  private static Target target(PodName name, PodUid uid) {
    return Target.of(PodKind.nameOf(name), uid.value());
  }

  private static PodStatus keepingOthers(PodStatus next, PodStatus old) {
    List<String> written = next.conditions().stream().map(PodCondition::type).toList();
    return next.withConditions(
        Lists.concat(
            next.conditions(),
            Lists.without(
                old.conditions(),
                each ->
                    written.contains(each.type())
                        || PodCondition.OF_THE_KUBELET.contains(each.type()))));
  }
}
