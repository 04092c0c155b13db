package dev.podrace.kube.node;

import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.Kubelet;
import dev.podrace.model.ManualClock;
import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.controlplane.manager.NodeFit;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.network.AddressPool;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Refusal;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PodDetails;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A kubelet whose API server is a view of the store in the same process. It needs no watch. */
public final class StoredNode implements AutoCloseable {
  private static final int SPECS_KEPT = 256;
  private static final Comparator<Tree> OLDEST_FIRST =
      Comparator.comparing(pod -> pod.at("metadata.creationTimestamp").text());

  /**
   * What the nodes of one cluster share.
   *
   * @param events takes each event, with its pod
   */
  public record Setting(
      View<Tree> pods,
      View<Tree> nodes,
      Resources capacity,
      ManualClock clock,
      LongSupplier now,
      NodeRuntime runtime,
      Supplier<Overrides> overrides,
      BiConsumer<Tree, PodEvent> events) {}

  private record Seen(
      Tree stored,
      io.fabric8.kubernetes.api.model.Pod whole,
      Pod model,
      Optional<String> invalid) {}

  private record ReadSpec(PodSpec spec, Optional<String> invalid) {}

  private final Setting setting;
  private final String name;
  private final Stamps stamps;
  private final Map<PodUid, Seen> seen = new ConcurrentHashMap<>();
  private final Map<Tree, ReadSpec> specs = Recent.map(SPECS_KEPT);
  private final Kubelet kubelet;
  private volatile Runnable listener = () -> {};
  private volatile boolean connected = true;

  /**
   * Starts the kubelet of a node whose pods' addresses begin with the prefix, as {@code 10.101.}.
   */
  public StoredNode(Setting setting, String name, String ip, String podPrefix) {
    this.setting = setting;
    this.name = name;
    this.stamps =
        new Stamps(setting.runtime(), ip, () -> Instant.ofEpochSecond(setting.now().getAsLong()));
    Kubelet.Builder builder =
        Kubelet.builder()
            .clock(setting.clock())
            .overrides(setting.overrides())
            .nodeIp(ip)
            .capacity(setting.capacity())
            .podDetails(new Details())
            .apiServer(new Api())
            .networkPlugin(
                new Subnet(
                    new PoolNetworkPlugin(
                        AddressPool.create(Concurrency.LOCK_FREE, PoolNetworkPlugin.ALL_FREE)),
                    podPrefix))
            .eventRecorder(this::record);
    setting.runtime().plugInto(builder, uid -> find(uid).map(Seen::whole));
    this.kubelet = builder.start();
  }

  public Kubelet kubelet() {
    return kubelet;
  }

  /** Tells the kubelet that one of its pods has changed. */
  public void podsChanged() {
    if (connected) {
      listener.run();
    }
  }

  public boolean isConnected() {
    return connected;
  }

  /** Makes each call to the API server fail, or work again. The containers run on. */
  public void setConnected(boolean reaches) {
    connected = reaches;
  }

  @Override
  public void close() {
    kubelet.close();
  }

  private Optional<Seen> find(PodUid uid) {
    return Optional.ofNullable(seen.get(uid));
  }

  private void record(PodEvent event) {
    stamps.note(event);
    find(event.pod())
        .filter(any -> connected)
        .ifPresent(pod -> setting.events().accept(pod.stored(), event));
  }

  private Seen read(Tree stored) {
    PodUid uid = new PodUid(Meta.uid(stored));
    Seen known = seen.get(uid);
    if (known != null && known.stored().equals(stored)) {
      return known;
    }
    boolean sameSpec = known != null && known.stored().get("spec").equals(stored.get("spec"));
    var whole =
        Trees.to(
            io.fabric8.kubernetes.api.model.Pod.class,
            stored
                .withAt("metadata.managedFields", Tree.MISSING)
                .with("spec", Tree.when(!sameSpec, stored.get("spec"))));
    if (known != null && sameSpec) {
      whole.setSpec(known.whole().getSpec());
    }
    ReadSpec spec =
        specs.computeIfAbsent(stored.get("spec").without("hostname"), any -> readSpec(whole));
    Seen fresh = new Seen(stored, whole, PodMapping.toModel(whole, spec.spec()), spec.invalid());
    seen.put(uid, fresh);
    return fresh;
  }

  private static ReadSpec readSpec(io.fabric8.kubernetes.api.model.Pod pod) {
    try {
      var bare = new PodBuilder().withNewMetadata().withName("spec").endMetadata().build();
      bare.setSpec(pod.getSpec());
      return new ReadSpec(Manifests.of(bare).manifest().spec(), Optional.empty());
    } catch (ManifestException e) {
      return new ReadSpec(
          PodSpec.of(Container.of("invalid", "invalid")), Optional.ofNullable(e.getMessage()));
    }
  }

  private final class Details implements PodDetails {
    @Override
    public Optional<Refusal> mismatch(PodUid uid) {
      return find(uid)
          .filter(
              pod ->
                  setting
                      .nodes()
                      .get(Name.of(name))
                      .filter(node -> !NodeFit.selects(pod.stored().get("spec"), node))
                      .isPresent())
          .map(
              pod ->
                  Refusal.byFilter(
                      PodEvent.Reason.NODE_AFFINITY, "didn't match Pod's node affinity/selector"));
    }

    @Override
    public Optional<String> unsupported(PodUid uid) {
      return find(uid)
          .flatMap(pod -> pod.invalid().or(() -> setting.runtime().unsupported(pod.whole())));
    }

    @Override
    public Duration activeFor(PodUid uid) {
      return find(uid)
          .map(pod -> pod.stored().at("status.startTime"))
          .filter(Tree::isSet)
          .map(start -> Duration.ofSeconds(setting.now().getAsLong() - Times.parse(start)))
          .orElse(Duration.ZERO);
    }
  }

  private record Subnet(NetworkPlugin pool, String prefix) implements NetworkPlugin {
    @Override
    public void setUpPod(SandboxId sandbox, String networkNamespace) {
      pool.setUpPod(sandbox, networkNamespace);
    }

    @Override
    public void tearDownPod(SandboxId sandbox, Optional<String> networkNamespace) {
      pool.tearDownPod(sandbox, networkNamespace);
    }

    @Override
    public String podIp(SandboxId sandbox, String networkNamespace) {
      return prefix + pool.podIp(sandbox, networkNamespace).split("\\.", 3)[2];
    }
  }

  private final class Api implements ApiServer {
    private View<Tree> pods() {
      if (!connected) {
        throw new PortException("the node cannot reach the API server");
      }
      return setting.pods();
    }

    private Target target(PodName pod, PodUid uid) {
      return Target.of(new Name(pod.namespace(), pod.name()), uid.value());
    }

    @Override
    public List<Pod> listPods() {
      List<Pod> all =
          pods().find(Keys.node(name)).stream()
              .sorted(OLDEST_FIRST)
              .map(each -> read(each).model())
              .toList();
      seen.keySet().retainAll(all.stream().map(Pod::uid).collect(Collectors.toSet()));
      return all;
    }

    @Override
    public Optional<Pod> getPod(PodName pod) {
      return pods()
          .get(new Name(pod.namespace(), pod.name()))
          .filter(each -> each.at("spec.nodeName").is(name))
          .map(each -> read(each).model());
    }

    @Override
    public Pod patchStatus(PodName pod, PodUid uid, PodStatus status) {
      return read(pods()
              .patchStatus(
                  target(pod, uid),
                  stored -> {
                    Seen old = read(stored);
                    return stored.with(
                        "status",
                        Trees.ofBean(
                            stamps.statusOf(
                                old.model().withStatus(status), old.whole().getStatus())));
                  }))
          .model();
    }

    @Override
    public void deletePod(PodName pod, PodUid uid, Duration gracePeriod) {
      pods().delete(target(pod, uid), new Deletion(gracePeriod, false));
    }

    @Override
    public void onPodsChanged(Runnable changed) {
      listener = changed;
    }

    @Override
    public Pod createPod(PodManifest manifest) {
      throw notForANode();
    }

    @Override
    public Pod createMirrorPod(Pod staticPod) {
      throw notForANode();
    }

    @Override
    public void patchCondition(PodName pod, PodUid uid, PodCondition condition) {
      throw notForANode();
    }

    @Override
    public void removeFinalizer(PodName pod, PodUid uid, String finalizer) {
      throw notForANode();
    }

    private UnsupportedOperationException notForANode() {
      return new UnsupportedOperationException(
          "this node has no static pods, and its users have the API");
    }
  }
}
