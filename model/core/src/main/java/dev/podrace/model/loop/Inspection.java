package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.List;
import java.util.Optional;

/** Reads one pod from the runtime, a call at a time. What vanishes meanwhile is passed over. */
record Inspection(PodUid uid, Reader reader) implements Stage<KubeletParts> {
  /** Who wants to know. Like a stage, it is a record. */
  interface Reader {
    Stage<KubeletParts> inspected(KubeletParts kubelet, RuntimeStatus status);

    Stage<KubeletParts> failed(KubeletParts kubelet, String error);
  }

  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    try {
      List<SandboxInfo> listed = kubelet.runtime().listPodSandboxes(uid);
      return new Sandboxes(
          this, listed.stream().map(SandboxInfo::id).toList(), RuntimeStatus.EMPTY);
    } catch (PortException e) {
      return new Failed(reader, e.getMessage());
    }
  }

  private record Sandboxes(Inspection of, List<SandboxId> left, RuntimeStatus found)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      try {
        if (left.isEmpty()) {
          List<ContainerInfo> listed = kubelet.runtime().listContainers(of.uid());
          return new Containers(
              of.reader(), listed.stream().map(ContainerInfo::id).toList(), found);
        }
        Optional<SandboxStatus> sandbox = kubelet.runtime().podSandboxStatus(left.get(0));
        return new Sandboxes(of, Lists.rest(left), sandbox.map(found::with).orElse(found));
      } catch (PortException e) {
        return new Failed(of.reader(), e.getMessage());
      }
    }
  }

  private record Containers(Reader reader, List<ContainerId> left, RuntimeStatus found)
      implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (left.isEmpty()) {
        return reader.inspected(kubelet, found);
      }
      try {
        Optional<ContainerRecord> container = kubelet.runtime().containerStatus(left.get(0));
        return new Containers(reader, Lists.rest(left), container.map(found::with).orElse(found));
      } catch (PortException e) {
        return new Failed(reader, e.getMessage());
      }
    }
  }

  private record Failed(Reader reader, String error) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      return reader.failed(kubelet, error);
    }
  }
}
