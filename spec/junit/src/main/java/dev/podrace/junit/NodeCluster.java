package dev.podrace.junit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.cache.Lister;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cluster of declared pods on one explored node. */
final class NodeCluster implements Cluster.Calls {
  /** Each call replays those before it, so a loop that polls is stopped early. */
  private static final int MAX_CALLS = 100;

  /** How the refusal begins after which the search is made over any objects. */
  static final String NEEDS_STORE = "uses a client, a lister or a pod that was not declared";

  private final ApiServer api;
  private final Supplier<List<dev.podrace.model.pod.Pod>> cache;
  private final DeclaredPods declared;
  private final Guard guard;
  private final Ages ages;
  private final Instant now = Stamp.present();
  private final Versions versions = new Versions();
  private final Set<Throwable> failures = new HashSet<>();
  private volatile @Nullable Thread passThread = Thread.currentThread();
  private int calls;
  private boolean hasListedSeveralCached;

  /** Opens the cluster to one run of a pass, on this thread. */
  NodeCluster(
      ApiServer api,
      Supplier<List<dev.podrace.model.pod.Pod>> cache,
      DeclaredPods declared,
      Guard guard,
      Ages ages) {
    this.api = api;
    this.cache = cache;
    this.declared = declared;
    this.guard = guard;
    this.ages = ages;
  }

  @Override
  public List<Pod> cachedPods() {
    List<Pod> pods = declared.render(call(cache), now, ages, versions::ofCached);
    hasListedSeveralCached |= pods.size() > 1;
    if (declared.variant().reversesCache()) {
      Collections.reverse(pods);
    }
    return pods;
  }

  @Override
  public List<Pod> livePods() {
    enter();
    if (declared.areVersionsRead()) {
      // If the cache is read later and has not moved, this shows it to be the older.
      cache.get().forEach(versions::ofCached);
    }
    return declared.render(translating(api::listPods), now, ages, versions::ofLive);
  }

  @Override
  public void create(Pod pod) {
    if (!declared.hasCreatable()) {
      throw needsStore();
    }
    PodManifest manifest = declared.creatable(pod);
    call(() -> api.createPod(manifest));
  }

  @Override
  public void delete(Pod pod) {
    PodName name = nameOf(pod);
    Optional<PodUid> uid =
        Optional.ofNullable(pod.getMetadata().getUid())
            .map(PodUid::new)
            .or(() -> call(() -> api.getPod(name)).map(found -> found.uid()));
    enter();
    try {
      uid.ifPresent(target -> api.deletePod(name, target, declared.gracePeriodOf(target)));
    } catch (PortException e) {
      if (e.kind() != PortException.Kind.NOT_FOUND) {
        throw translate(e);
      }
    }
  }

  @Override
  public void setCondition(Pod pod, String type, boolean status) {
    call(
        () -> {
          api.patchCondition(nameOf(pod), uidOf(pod), new PodCondition(type, status, ""));
          return pod;
        });
  }

  @Override
  public void removeFinalizer(Pod pod, String finalizer) {
    call(
        () -> {
          api.removeFinalizer(nameOf(pod), uidOf(pod), finalizer);
          return pod;
        });
  }

  @Override
  public KubernetesClient client() {
    throw needsStore();
  }

  @Override
  public <T extends HasMetadata> Lister<T> lister(Class<T> type) {
    throw needsStore();
  }

  private AssertionError needsStore() {
    guard.refuse(NEEDS_STORE, "Leave out extend, or keep to the declared pods");
    return new AssertionError(NEEDS_STORE);
  }

  void close() {
    passThread = null;
  }

  boolean wasCalled() {
    return calls > 0;
  }

  boolean hasListedSeveralCached() {
    return hasListedSeveralCached;
  }

  /** Says whether an exception is the failure of a call, or quotes one. */
  boolean hasCaused(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    return failures.stream()
        .anyMatch(
            each ->
                message.contains(each.toString())
                    || message.endsWith(": " + each.getMessage())
                    || message.equals(each.getMessage()));
  }

  private void enter() {
    if (!Thread.currentThread().equals(passThread)) {
      guard.refuse(
          "calls the cluster from another thread, or after the pass",
          "Make every call in the pass itself");
    } else if (++calls > MAX_CALLS) {
      guard.refuse(
          "makes over "
              + MAX_CALLS
              + " calls in one pass, as in a loop that polls, with or without a sleep",
          "Return instead: it is run again");
    } else {
      guard.noteCallers();
    }
    guard.cutShortIfRefused();
  }

  private static PodName nameOf(Pod pod) {
    return new PodName(
        requireNonNullElse(pod.getMetadata().getNamespace(), "default"),
        pod.getMetadata().getName());
  }

  private static PodUid uidOf(Pod pod) {
    return new PodUid(
        requireNonNull(pod.getMetadata().getUid(), "the pod has no UID: pass one that was listed"));
  }

  private <T> T call(Supplier<T> request) {
    enter();
    return translating(request);
  }

  private <T> T translating(Supplier<T> request) {
    try {
      return request.get();
    } catch (PortException e) {
      throw translate(e);
    }
  }

  private KubernetesClientException translate(PortException failure) {
    int code =
        switch (failure.kind()) {
          case NOT_FOUND -> 404;
          case CONFLICT -> 409;
          case FAILED -> 504;
        };
    KubernetesClientException error =
        new KubernetesClientException(failure.getMessage(), code, null);
    failures.add(error);
    return error;
  }
}
