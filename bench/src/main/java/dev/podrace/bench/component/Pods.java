package dev.podrace.bench.component;

import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Probe;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Numbered pods of one probed container, with UIDs like an API server's. */
final class Pods {
  static final String APP = "app";

  private static final PodSpec SPEC =
      PodSpec.of(Container.of(APP, "nginx").withProbe(ProbeType.READINESS, Probe.DEFAULT));

  final int count;
  final PodUid[] uids;
  final PodName[] names;
  final SandboxId[] sandboxes;
  final ContainerId[] containers;

  Pods(int count) {
    this.count = count;
    this.uids = each(PodUid[]::new, i -> uidOf("pod-" + i));
    this.names = each(PodName[]::new, i -> PodName.of("pod-" + i));
    this.sandboxes = each(SandboxId[]::new, i -> new SandboxId(uids[i], uids[i] + "/sandbox"));
    this.containers = each(ContainerId[]::new, i -> new ContainerId(uids[i], uids[i] + "/app"));
  }

  static PodUid uidOf(String seed) {
    return new PodUid(UUID.nameUUIDFromBytes(seed.getBytes(StandardCharsets.UTF_8)).toString());
  }

  /** Returns one value for each pod. */
  <T> T[] each(IntFunction<T[]> array, IntFunction<T> value) {
    return IntStream.range(0, count).mapToObj(value).toArray(array);
  }

  Pod pod(int i) {
    return Pod.of(uids[i], PodManifest.of(names[i], SPEC), PodSource.API);
  }

  RuntimeStatus inRuntime(int i, ContainerInfo.State state) {
    SandboxInfo sandbox =
        new SandboxInfo(sandboxes[i], names[i], PodSource.API, Resources.NONE, 0, true);
    ContainerInfo container = new ContainerInfo(containers[i], sandboxes[i], APP, 0, state);
    return RuntimeStatus.EMPTY
        .with(new SandboxStatus(sandbox, false, Optional.of("10.88.0.2")))
        .with(new ContainerRecord(container, "nginx", 0));
  }
}
