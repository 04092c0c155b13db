package dev.podrace.stress.component;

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
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.List;
import java.util.Optional;

/** The small domain that harnesses share. Most calls are on pod A, so that they collide. */
final class Fixtures {
  static final PodUid A = new PodUid("a");
  static final PodUid B = new PodUid("b");
  static final PodUid C = new PodUid("c");
  static final String APP = "app";

  /** Two instances of pod A's container, before and after a restart. */
  static final ContainerId A1 = new ContainerId(A, "a1");

  static final ContainerId A2 = new ContainerId(A, "a2");
  static final ContainerId B1 = new ContainerId(B, "b1");

  private Fixtures() {}

  static SandboxId sandboxOf(PodUid uid) {
    return new SandboxId(uid, "sandbox-" + uid);
  }

  static Pod pod(PodUid uid, Container container, PodSource source) {
    return Pod.of(uid, PodManifest.of(uid.value(), PodSpec.of(container)), source);
  }

  /** Returns an inspection that found one ready sandbox. */
  static RuntimeStatus sandboxAt(PodUid uid, String ip) {
    SandboxInfo info =
        new SandboxInfo(
            sandboxOf(uid), PodName.of(uid.value()), PodSource.API, Resources.NONE, 0, true);
    return new RuntimeStatus(
        List.of(new SandboxStatus(info, false, Optional.of(ip))), List.of(), Optional.of(ip));
  }
}
