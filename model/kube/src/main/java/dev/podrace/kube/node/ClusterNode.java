package dev.podrace.kube.node;

import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.port.EventRecorder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A kubelet that is a node of the cluster which a client leads to, real or mock. Starting it does
 * not wait for the server. Closing it leaves the containers, the Node object and the client.
 */
public final class ClusterNode implements AutoCloseable {
  /** 32 cores and 256 GiB: a large machine, but one that a scheduler might really meet. */
  private static final Resources USUAL_CAPACITY = new Resources(32_000, 256L << 30);

  private final PodWatch watch;
  private final @Nullable StaticPods staticPods;
  private final ClusterEvents events;
  private final Kubelet kubelet;
  private final Heartbeat heartbeat;

  private ClusterNode(Builder settings) {
    KubernetesClient client = settings.client;
    String name = settings.name;
    NodeRuntime runtime = settings.runtime;
    Optional<ManualClock> testClock = Optional.ofNullable(settings.testClock);
    boolean forTest = testClock.isPresent();
    int speedUp = settings.speedUp;
    watch = new PodWatch(client, name, settings.watchesAllPods, PodWatch.LONGEST_SILENCE);
    staticPods = settings.manifests == null ? null : new StaticPods(settings.manifests, name);
    NodeRegistration node =
        new NodeRegistration(client, name, settings.ip, settings.capacity, settings.tainted);
    NodeConfig config =
        new NodeConfig(
            watch,
            Optional.ofNullable(staticPods),
            forTest ? Optional.empty() : Optional.of(node),
            runtime,
            speedUp,
            testClock);
    PodRequests requests = new PodRequests(client, watch);
    Stamps stamps = new Stamps(runtime, settings.ip, InstantSource.system());
    SpamFilter spam =
        new SpamFilter(forTest ? Duration.ZERO : SpamFilter.PERIOD.dividedBy(speedUp));
    events =
        new ClusterEvents(
            client, new EventSeries(name, config), spam, ClusterEvents.PAUSE.dividedBy(speedUp));
    Kubelet.Builder builder =
        Kubelet.builder()
            .speedUp(speedUp)
            .overrides(settings.overrides)
            .capacity(forTest ? Resources.UNLIMITED : settings.capacity)
            .nodeIp(settings.ip)
            .podDetails(config)
            .apiServer(new ClusterApiServer(requests, watch, stamps, node, config))
            .eventRecorder(toAll(stamps::note, events, settings.listener));
    testClock.ifPresent(builder::clock);
    runtime.plugInto(builder, config);
    if (staticPods != null) {
      builder.manifestSource(staticPods);
      staticPods.watch();
    }
    kubelet = builder.start();
    heartbeat = new Heartbeat(node, kubelet, runtime, watch);
    watch.start();
    heartbeat.start();
  }

  /** Returns a builder of a node with this name, on the in-memory runtime. */
  public static Builder builder(KubernetesClient client, String nodeName) {
    return new Builder(client, nodeName);
  }

  /** Returns the API's pods as the node has seen them. */
  public List<Pod> pods() {
    return watch.ours();
  }

  /** Returns the kubelet. */
  public Kubelet kubelet() {
    return kubelet;
  }

  /** Waits until the node has been reported Ready, and says whether it has. */
  public boolean awaitReady(Duration patience) throws InterruptedException {
    return heartbeat.awaitReady(patience);
  }

  @Override
  public void close() {
    heartbeat.close();
    kubelet.close();
    watch.close();
    events.close();
    if (staticPods != null) {
      staticPods.close();
    }
  }

  private static EventRecorder toAll(EventRecorder... recorders) {
    return event -> {
      for (EventRecorder recorder : recorders) {
        recorder.record(event);
      }
    };
  }

  /** A node's settings. Those that {@link Kubelet.Builder} has too mean the same. */
  public static final class Builder {
    private final KubernetesClient client;
    private final String name;
    private String ip = "127.0.0.1";
    private Resources capacity = USUAL_CAPACITY;
    private int speedUp = 1;
    private NodeRuntime runtime = new ScriptedRuntime();
    private EventRecorder listener = event -> {};
    private @Nullable Path manifests;
    private boolean watchesAllPods;
    private boolean tainted = true;
    private Supplier<Overrides> overrides = () -> Overrides.NONE;
    private @Nullable ManualClock testClock;

    private Builder(KubernetesClient client, String name) {
      this.client = client;
      this.name = name;
    }

    /** Sets the node's address. */
    public Builder nodeIp(String address) {
      ip = address;
      return this;
    }

    /** Sets what pods may request in all. The default is 32 cores and 256 GiB. */
    public Builder capacity(Resources offered) {
      capacity = offered;
      return this;
    }

    /** Puts a release's substitutes in place of the shipped code. */
    public Builder overrides(Supplier<Overrides> source) {
      overrides = source;
      return this;
    }

    /** Makes the kubelet's waits, and those of scripts, this many times shorter. */
    public Builder speedUp(int factor) {
      speedUp = factor;
      return this;
    }

    /** Sets the runtime, which stays the caller's to close. */
    public Builder runtime(NodeRuntime containers) {
      runtime = containers;
      return this;
    }

    /** Sets who gets the events besides the cluster. */
    public Builder eventListener(EventRecorder recorder) {
      listener = recorder;
      return this;
    }

    /** Runs the manifests of this directory as static pods. */
    public Builder staticPods(Path directory) {
      manifests = directory;
      return this;
    }

    /**
     * Watches all pods, and picks out its own. That takes more rights than a node has. fabric8's
     * mock server needs it, since it cannot select pods by their node.
     */
    public Builder watchAllPods() {
      watchesAllPods = true;
      return this;
    }

    /** Registers the node without the taint that keeps a scheduler from sending it any pod. */
    public Builder withoutTaint() {
      tainted = false;
      return this;
    }

    /**
     * Makes it a test's own node, on the test's clock. It stands for whichever node a pod asks for:
     * selectors, affinity, taints, host ports and resources play no part. All its events are sent,
     * since the test may pass hours in a moment.
     */
    public Builder forTest(ManualClock clock) {
      testClock = clock;
      return this;
    }

    /** Starts the node. */
    public ClusterNode start() {
      return new ClusterNode(this);
    }
  }
}
