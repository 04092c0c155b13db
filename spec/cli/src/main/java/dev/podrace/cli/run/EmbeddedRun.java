package dev.podrace.cli.run;

import dev.podrace.kube.Manifests;
import dev.podrace.kube.node.EventSeries;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.kube.node.Stamps;
import dev.podrace.model.Kubelet;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.spec.release.Profile;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs pods on an in-memory kubelet, and shows every change to its API server as a watch would. */
final class EmbeddedRun {
  private static final String NODE = "podrace";
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  /** How long Ctrl-C waits for the pods to stop: a little over the default grace period. */
  private static final Duration FAREWELL = Duration.ofSeconds(35);

  private final Map<PodName, Manifests.Entry> entries = new LinkedHashMap<>();
  private final Map<PodUid, Shown> shown = new ConcurrentHashMap<>();
  private final InMemoryApiServer api = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);
  private final ScriptedRuntime runtime = new ScriptedRuntime();
  private final Stamps stamps = new Stamps(runtime, "127.0.0.1", this::now);
  private final EventSeries events = new EventSeries(NODE, this::find);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final int speedUp;
  private final Profile profile;
  private final RunOutput output;
  private final BooleanSupplier readerIsGone;
  private final Instant began = Instant.now();
  private final long beganNanos = System.nanoTime();
  private long version;

  private record Shown(Pod model, io.fabric8.kubernetes.api.model.Pod whole) {}

  EmbeddedRun(
      List<Manifests.Entry> pods,
      int speedUp,
      Profile profile,
      RunOutput output,
      BooleanSupplier readerIsGone) {
    pods.forEach(pod -> entries.put(pod.manifest().name(), pod));
    this.speedUp = speedUp;
    this.profile = profile;
    this.output = output;
    this.readerIsGone = readerIsGone;
  }

  void run(Optional<Duration> limit) throws InterruptedException {
    ApiServer watched =
        (ApiServer)
            Proxy.newProxyInstance(
                ApiServer.class.getClassLoader(),
                new Class<?>[] {ApiServer.class},
                (proxy, method, arguments) -> call(method, arguments));
    entries.values().forEach(entry -> watched.createPod(entry.manifest()));
    Kubelet.Builder builder =
        Kubelet.builder()
            .speedUp(speedUp)
            .overrides(profile::onThreads)
            .apiServer(watched)
            .eventRecorder(this::record);
    runtime.plugInto(builder, this::find);
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
    Kubelet kubelet = builder.start();
    try {
      await(limit);
    } finally {
      kubelet.close();
      finish();
      ended.countDown();
    }
  }

  private synchronized void finish() {
    output.finish();
  }

  private synchronized void await(Optional<Duration> limit) throws InterruptedException {
    while (!api.listPods().stream().allMatch(EmbeddedRun::isOver) && !readerIsGone.getAsBoolean()) {
      if (limit.filter(time -> age().compareTo(time) >= 0).isPresent()) {
        deleteUnfinished();
      }
      wait(LOOK_EVERY.toMillis());
    }
  }

  private static boolean isOver(Pod pod) {
    return pod.status().phase().isTerminal()
        && (!pod.isDeleting() || !pod.manifest().finalizers().isEmpty());
  }

  private synchronized void deleteUnfinished() {
    for (Pod pod : api.listPods()) {
      if (!pod.status().phase().isTerminal() && !pod.isDeleting()) {
        api.deletePod(pod.name(), pod.uid(), pod.spec().terminationGracePeriod());
      }
    }
    showChanges();
  }

  private void interrupt() {
    try {
      if (ended.getCount() > 0) {
        deleteUnfinished();
        boolean unused = ended.await(FAREWELL.toSeconds(), TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized @Nullable Object call(Method method, @Nullable Object @Nullable [] arguments)
      throws Throwable {
    var before = api.snapshot();
    try {
      return method.invoke(api, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    } finally {
      if (!api.snapshot().equals(before)) {
        showChanges();
      }
    }
  }

  private synchronized void showChanges() {
    Set<PodUid> gone = new TreeSet<>(shown.keySet());
    for (Pod pod : api.listPods()) {
      gone.remove(pod.uid());
      Shown old = shown.get(pod.uid());
      if (old == null || !old.model().equals(pod)) {
        Shown next = new Shown(pod, whole(pod, old));
        shown.put(pod.uid(), next);
        output.pod(old == null ? "ADDED" : "MODIFIED", next.whole(), age());
      }
    }
    for (PodUid uid : gone) {
      Shown last = Objects.requireNonNull(shown.remove(uid));
      output.pod("DELETED", whole(last.model().deletingWithin(Duration.ZERO), last), age());
    }
    notifyAll();
  }

  private io.fabric8.kubernetes.api.model.Pod whole(Pod pod, @Nullable Shown old) {
    var whole =
        old == null
            ? Objects.requireNonNull(entries.get(pod.name())).pod()
            : new PodBuilder(old.whole()).build();
    var metadata = whole.getMetadata();
    metadata.setResourceVersion(Long.toString(++version));
    if (old == null) {
      metadata.setUid(pod.uid().value());
      metadata.setCreationTimestamp(Stamps.format(now()));
      whole.getSpec().setNodeName(NODE);
    }
    if (pod.isDeleting()
        && (old == null || !old.model().deletionGracePeriod().equals(pod.deletionGracePeriod()))) {
      Duration grace = pod.deletionGracePeriod().orElseThrow();
      Instant due = now().plus(grace);
      if (!whole.isMarkedForDeletion()
          || due.isBefore(Instant.parse(metadata.getDeletionTimestamp()))) {
        metadata.setDeletionTimestamp(Stamps.format(due));
      }
      metadata.setDeletionGracePeriodSeconds(grace.toSeconds());
    }
    whole.setStatus(stamps.statusOf(pod, whole.getStatus()));
    return whole;
  }

  private synchronized void record(PodEvent event) {
    stamps.note(event);
    output.event(events.next(event, now()), age());
  }

  private Optional<io.fabric8.kubernetes.api.model.Pod> find(PodUid uid) {
    return Optional.ofNullable(shown.get(uid)).map(Shown::whole);
  }

  private Duration age() {
    return Duration.ofNanos(System.nanoTime() - beganNanos).multipliedBy(speedUp);
  }

  private Instant now() {
    return began.plus(age());
  }
}
