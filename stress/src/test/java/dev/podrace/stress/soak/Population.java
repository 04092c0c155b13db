package dev.podrace.stress.soak;

import dev.podrace.model.memory.ImageHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.ContainerStatus;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.port.ContainerInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** The pods of a soak, and what their users and their processes do to them. */
final class Population {
  static final String APP = "app";

  private static final List<RestartPolicy> POLICIES = List.of(RestartPolicy.values());

  private final Machine machine;
  private final Random random;
  private final Map<PodName, PodSpec> specs = new ConcurrentHashMap<>();
  private final List<Pod> living = new ArrayList<>();
  private int crashes;

  Population(Machine machine, Random random) {
    this.machine = machine;
    this.random = random;
  }

  PodSpec specOf(PodName name) {
    return specs.get(name);
  }

  int crashes() {
    return crashes;
  }

  void create(int count) {
    for (int i = 0; i < count; i++) {
      PodManifest manifest = PodManifest.of("pod-" + specs.size(), drawSpec());
      specs.put(manifest.name(), manifest.spec());
      living.add(oneIn(40) ? machine.manifests.write(manifest) : machine.api.createPod(manifest));
    }
  }

  /** Does harm to about half of the pods. */
  void disturb() {
    for (Pod pod : living) {
      switch (random.nextInt(12)) {
        case 0, 1 -> crashes += machine.engine.exit(pod.uid(), APP, 1) ? 1 : 0;
        case 2 -> machine.engine.exit(pod.uid(), APP, 0);
        case 3 -> machine.engine.killSandbox(pod.uid());
        case 4 -> machine.engine.setProbeResult(pod.uid(), APP, ProbeType.LIVENESS, false);
        case 5 -> machine.engine.ignoreStopSignal(pod.uid(), APP);
        default -> {}
      }
    }
  }

  /** Deletes each pod with these odds, a quarter of them by force. */
  void deleteOneIn(int odds) {
    List<Pod> doomed = living.stream().filter(pod -> oneIn(odds)).toList();
    living.removeAll(new HashSet<>(doomed));
    for (Pod pod : doomed) {
      if (pod.isStatic()) {
        machine.manifests.remove(pod.name());
      } else {
        Duration grace = oneIn(4) ? Duration.ZERO : pod.spec().terminationGracePeriod();
        machine.api.deletePod(pod.name(), pod.uid(), grace);
      }
    }
  }

  /** Says whether at least half of the pods have come to run or to their end. */
  boolean isHalfSettled() {
    return 2 * unsettled().size() <= living.size();
  }

  /** Returns the pods that neither run and show as Ready, nor have stopped and show as ended. */
  List<PodUid> unsettled() {
    return living.stream().filter(pod -> !isSettled(pod)).map(Pod::uid).toList();
  }

  private boolean isSettled(Pod pod) {
    PodStatus shown = machine.api.getPod(pod.name()).map(Pod::status).orElse(PodStatus.UNREPORTED);
    List<ContainerId> running = machine.running(pod.uid()).stream().map(ContainerInfo::id).toList();
    return shown.phase().isTerminal()
        ? running.isEmpty()
        : shown.isReady()
            && shown
                .container(APP)
                .flatMap(ContainerStatus::id)
                .filter(running::contains)
                .isPresent();
  }

  private PodSpec drawSpec() {
    Container app = Container.of(APP, "image-" + random.nextInt(100));
    if (oneIn(10)) {
      machine.images.place(app.image(), ImageHost.Whereabouts.IN_THE_REGISTRY);
    }
    for (HookType type : HookType.values()) {
      app = oneIn(8) ? app.withHook(type) : app;
    }
    for (ProbeType type : ProbeType.values()) {
      app = oneIn(8) ? app.withProbe(type, Probe.DEFAULT) : app;
    }
    PodSpec spec = PodSpec.of(app).withRestartPolicy(POLICIES.get(random.nextInt(POLICIES.size())));
    Container helper = Container.of("helper", "image");
    spec = oneIn(3) ? spec.withInitContainers(oneIn(2) ? helper.asSidecar() : helper) : spec;
    spec = oneIn(5) ? spec.withVolumes("data") : spec;
    spec = oneIn(20) ? spec.withActiveDeadline(Duration.ofSeconds(20)) : spec;
    return oneIn(10) ? spec.onHostNetwork() : spec;
  }

  private boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }
}
