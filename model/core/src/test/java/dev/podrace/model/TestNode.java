package dev.podrace.model;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.control.ContainerScript;
import dev.podrace.model.driver.Driver;
import dev.podrace.model.driver.ManualDriver;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.loop.KubeletParts;
import dev.podrace.model.memory.HostParts;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryEngine;
import dev.podrace.model.memory.InMemoryImages;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.memory.InMemoryNode;
import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.memory.ScriptedEngine;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.network.NetworkReadiness;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodEvent.Reason;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.Images;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.NodeState;
import dev.podrace.model.port.ProbeRunner;
import dev.podrace.model.port.Volumes;
import dev.podrace.model.shim.ShimRuntime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A kubelet on a manual clock, whose in-memory ports go through {@link #calls}. It starts at its
 * first use. Each action returns when the kubelet has done all that needs no wait, and a test fails
 * if a pass has thrown.
 */
public final class TestNode implements BeforeEachCallback, AfterEachCallback {
  public static final Container APP = Container.of("app", "app:1");
  public static final Container INIT = Container.of("init", "init:1");
  public static final Container SIDECAR = Container.of("proxy", "proxy:1").asSidecar();
  public static final PodSpec WEB = PodSpec.of(APP);

  private record TimedEvent(long second, PodEvent event) {}

  private final ManualClock clock = new ManualClock();
  private final Driver<HostParts> host =
      new ManualDriver<>(Concurrency.LOCK_FREE, clock.timeline, Map.of());
  private final Map<String, ContainerScript> scripts = new ConcurrentHashMap<>();
  private final List<TimedEvent> events = new CopyOnWriteArrayList<>();
  private final Logged logged = new Logged();

  public final Calls calls = new Calls();
  public final InMemoryApiServer api = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);
  public final InMemoryManifests manifests = new InMemoryManifests(Map.of());
  public final InMemoryEngine engine =
      new ScriptedEngine(
          (pod, name) -> Optional.ofNullable(scripts.get(name)),
          new InMemoryNode(NodeState.CALM),
          host.wakeups());
  public final InMemoryImages images =
      new InMemoryImages(InMemoryImages.Contents.ALL_PRESENT, host.wakeups());
  public final InMemoryVolumes volumes = new InMemoryVolumes(Map.of(), host.wakeups());

  /** Changes count from the next start. */
  public final Kubelet.Builder settings = Kubelet.builder().clock(clock);

  private Kubelet kubelet;

  @Override
  public void beforeEach(ExtensionContext context) {
    logged.beforeEach(context);
    NetworkPlugin plugin =
        new PoolNetworkPlugin(AddressPool.create(Concurrency.LOCKING, PoolNetworkPlugin.ALL_FREE));
    ContainerRuntime runtime =
        new ShimRuntime(
            engine,
            calls.watch("plugin", NetworkPlugin.class, plugin),
            NetworkReadiness.create(Concurrency.LOCKING, Map.of()));
    settings
        .apiServer(calls.watch("api", ApiServer.class, api))
        .manifestSource(calls.watch("manifests", ManifestSource.class, manifests))
        .runtime(
            calls.watch("runtime", ContainerRuntime.class, runtime),
            calls.watch("prober", ProbeRunner.class, engine))
        .images(calls.watch("images", Images.class, images))
        .volumes(calls.watch("volumes", Volumes.class, volumes))
        .eventRecorder(event -> events.add(new TimedEvent(clock.elapsed().toSeconds(), event)));
    host.start(new HostParts(engine, images, volumes, host.wakeups()));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    stop();
    host.close();
    logged.afterEach(context);
    assertThat(logged.entries()).isEmpty();
  }

  /** Returns the kubelet, and starts one if none runs. */
  public Kubelet kubelet() {
    if (kubelet == null) {
      kubelet = settings.start();
      pass(0);
    }
    return kubelet;
  }

  /** Returns the kubelet's components. */
  public KubeletParts parts() {
    return kubelet().parts();
  }

  /** Stops the kubelet, does something while it is down, and starts another. */
  public void restart(Runnable meanwhile) {
    stop();
    meanwhile.run();
    kubelet();
  }

  /** Lets this many seconds pass. */
  public void pass(int seconds) {
    kubelet();
    try {
      clock.advance(ofSeconds(seconds));
    } catch (InterruptedException e) {
      throw new AssertionError("the kubelet did not come to rest", e);
    }
  }

  /** Does something between two passes. */
  public void act(Runnable action) {
    kubelet();
    CompletableFuture<Void> outcome =
        CompletableFuture.runAsync(
            action,
            task ->
                host.wakeups()
                    .wake(
                        any -> {
                          task.run();
                          return Stage.done();
                        }));
    pass(0);
    assertThat(outcome).isCompleted();
  }

  /** Runs a pass now. Within a call on a port, that is as if it ran on another thread. */
  public void interpose(Stage<KubeletParts> pass) {
    Stage<KubeletParts> stage = pass;
    while (!(stage instanceof Stage.Done)) {
      stage = stage.run(parts());
    }
  }

  /** Gives every container of this name a script. */
  public void script(String container, String text) {
    scripts.put(container, ContainerScript.parse(text));
  }

  /** Creates a pod named "web". */
  public Pod create(PodSpec spec) {
    return create(PodManifest.of("web", spec));
  }

  /** Creates a pod. */
  public Pod create(PodManifest manifest) {
    act(() -> api.createPod(manifest));
    return api.getPod(manifest.name()).orElseThrow();
  }

  /** Creates a pod whose object outlasts its deletion, so that its last status can be read. */
  public Pod createKept(PodSpec spec) {
    return create(PodManifest.of("web", spec).withFinalizers(List.of("example/keep")));
  }

  /** Writes a static pod's manifest. */
  public Pod write(PodManifest manifest) {
    act(() -> manifests.write(manifest));
    return InMemoryManifests.podOf(manifest);
  }

  /** Deletes a pod with this many seconds of grace. */
  public void delete(Pod pod, int grace) {
    act(() -> api.deletePod(pod.name(), pod.uid(), ofSeconds(grace)));
  }

  /** Makes a container exit. */
  public void exit(Pod pod, String container, int code) {
    act(() -> assertThat(engine.exit(pod.uid(), container, code)).isTrue());
  }

  /** Returns the status that the API has under the pod's name. */
  public PodStatus status(Pod pod) {
    return api.getPod(pod.name()).orElseThrow().status();
  }

  /** Returns the API's status of the container "app". */
  public ContainerStatus app(Pod pod) {
    return status(pod).container("app").orElseThrow();
  }

  /** Returns the names of the pod's containers that run. */
  public List<String> running(Pod pod) {
    return engine.listContainers(Optional.of(pod.uid())).stream()
        .filter(each -> each.state() == ContainerInfo.State.RUNNING)
        .map(ContainerInfo::name)
        .toList();
  }

  /** Returns the events that have these reasons, each like {@code "12s Started app"}. */
  public List<String> events(Reason... reasons) {
    return events.stream()
        .filter(each -> List.of(reasons).contains(each.event().reason()))
        .map(
            each ->
                each.second()
                    + "s "
                    + each.event().reason().apiName()
                    + each.event().container().map(name -> " " + name).orElse(""))
        .toList();
  }

  /** Returns the messages of the events that have this reason. */
  public List<String> messages(Reason reason) {
    return events.stream()
        .map(TimedEvent::event)
        .filter(event -> event.reason() == reason)
        .map(PodEvent::message)
        .toList();
  }

  /** Asserts that no pod has left anything behind, in the kubelet or outside it. */
  public void assertEmpty() {
    KubeletParts parts = parts();
    assertThat(api.listPods()).isEmpty();
    assertThat(engine.listSandboxes(Optional.empty())).isEmpty();
    assertThat(volumes.podsWithMounts()).isEmpty();
    assertThat(
            List.<Map<?, ?>>of(
                parts.workers().snapshot(),
                parts.backOffs().snapshot(),
                parts.cache().snapshot(),
                parts.statuses().snapshot(),
                parts.probeResults().snapshot(),
                parts.slots().snapshot()))
        .allMatch(Map::isEmpty);
  }

  private void stop() {
    if (kubelet != null) {
      kubelet.close();
      kubelet = null;
    }
  }
}
