package dev.podrace.model;

import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.RestartPolicy;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import dev.podrace.model.status.Observation;
import dev.podrace.model.status.StatusStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Builds what an inspection finds from a short text, such as {@code "init:0 app:running"}. */
public final class Runtimes {
  public static final PodUid UID = new PodUid("web-1");

  private Runtimes() {}

  /**
   * Reads words of the form NAME:STATE, where the state is an exit code or CRI's name. "dead" ends
   * the ready sandbox that the text begins with, "new" begins another, and "none" is nothing at
   * all.
   */
  public static RuntimeStatus of(String text) {
    RuntimeStatus status = RuntimeStatus.EMPTY;
    String[] sandboxes = text.equals("none") ? new String[0] : text.split("new", -1);
    for (int attempt = 0; attempt < sandboxes.length; attempt++) {
      boolean ready = !sandboxes[attempt].contains("dead");
      SandboxId id = new SandboxId(UID, "sandbox-" + attempt);
      SandboxInfo info =
          new SandboxInfo(id, PodName.of("web"), PodSource.API, Resources.NONE, attempt, ready);
      status =
          status.with(new SandboxStatus(info, false, Optional.of("10.0.0.1").filter(ip -> ready)));
      for (String word : sandboxes[attempt].strip().split(" +", -1)) {
        if (word.contains(":")) {
          status = status.with(container(status, id, word.split(":", -1)));
        }
      }
    }
    return status;
  }

  /** Reads a spec: "init" is an init container, "side" a sidecar, and any other word an app. */
  public static Pod pod(RestartPolicy policy, String containers) {
    List<Container> inits = new ArrayList<>();
    List<Container> apps = new ArrayList<>();
    for (String name : containers.split(" ", -1)) {
      Container container = Container.of(name, "image");
      boolean sidecar = name.startsWith("side");
      (sidecar || name.startsWith("init") ? inits : apps)
          .add(sidecar ? container.asSidecar() : container);
    }
    PodSpec spec =
        PodSpec.of(apps.toArray(Container[]::new))
            .withInitContainers(inits.toArray(Container[]::new))
            .withRestartPolicy(policy);
    return Pod.of(UID, PodManifest.of("web", spec), PodSource.API);
  }

  /** Returns the pod with the status that follows from the runtime. */
  public static Pod reported(Pod pod, RuntimeStatus runtime, boolean killed) {
    StatusStore store = StatusStore.create(Concurrency.LOCK_FREE, Map.of());
    store.addPod(pod);
    store.setPodStatus(
        UID,
        new Observation(
            runtime,
            runtime.podIp(),
            Map.of(),
            false,
            killed ? Observation.Ending.KILLED : Observation.Ending.NONE));
    return store.get(UID).orElseThrow().pod();
  }

  private static ContainerRecord container(
      RuntimeStatus earlier, SandboxId sandbox, String[] word) {
    boolean exited = Character.isDigit(word[1].charAt(0));
    ContainerInfo.State state =
        exited
            ? ContainerInfo.State.EXITED
            : ContainerInfo.State.valueOf(word[1].toUpperCase(Locale.ROOT));
    int attempt = earlier.instancesOf(word[0]).size();
    ContainerInfo info =
        new ContainerInfo(
            new ContainerId(UID, word[0] + "#" + attempt), sandbox, word[0], attempt, state);
    return new ContainerRecord(info, "image", exited ? Integer.parseInt(word[1]) : 0);
  }
}
