package dev.podrace.cri;

import dev.podrace.cri.wire.Wire;
import dev.podrace.cri.wire.Wire.ContainerQuery;
import dev.podrace.cri.wire.Wire.ContainerReport;
import dev.podrace.cri.wire.Wire.SandboxQuery;
import dev.podrace.kube.node.NodeRuntime;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Lists and inspects this node's sandboxes and containers, and remembers what it inspected. */
final class Inventory {
  private final CriChannel cri;
  private final Marks marks;
  private final Map<PodUid, Map<ContainerId, ContainerReport.Status>> inspected =
      new ConcurrentHashMap<>();
  private volatile Wire.@Nullable Version version;

  Inventory(CriChannel cri, Marks marks) {
    this.cri = cri;
    this.marks = marks;
  }

  Wire.Version version() {
    Wire.Version known = version;
    if (known == null) {
      known = cri.call("Version", CriChannel.NOTHING, Wire.Version.getDefaultInstance());
      version = known;
    }
    return known;
  }

  ContainerId containerId(PodUid pod, String bare) {
    return new ContainerId(pod, version().getRuntimeName() + "://" + bare);
  }

  List<SandboxInfo> sandboxes(Optional<PodUid> pod) {
    var query =
        SandboxQuery.newBuilder()
            .setFilter(SandboxQuery.Filter.newBuilder().putAllLabels(marks.selector(pod)));
    return cri
        .call("ListPodSandbox", query.build(), Wire.SandboxList.getDefaultInstance())
        .getItemsList()
        .stream()
        .filter(item -> marks.selects(pod, item.getLabelsMap()))
        .sorted(Comparator.comparingLong(Wire.SandboxList.Item::getCreatedAt))
        .map(item -> info(item.getId(), item.getName(), item.getState(), item.getAnnotationsMap()))
        .toList();
  }

  Optional<SandboxStatus> sandbox(SandboxId id) {
    return cri.callIfPresent(
            "PodSandboxStatus", CriChannel.id(id.value()), Wire.SandboxReport.getDefaultInstance())
        .map(Wire.SandboxReport::getStatus)
        .map(
            status -> {
              boolean hostNetwork =
                  Boolean.parseBoolean(status.getAnnotationsOrDefault(Marks.HOST_NETWORK, ""));
              return new SandboxStatus(
                  info(
                      status.getId(),
                      status.getName(),
                      status.getState(),
                      status.getAnnotationsMap()),
                  hostNetwork,
                  Optional.of(status.getNetwork().getIp())
                      .filter(ip -> !hostNetwork && !ip.isEmpty()));
            });
  }

  List<ContainerInfo> containers(Optional<PodUid> pod) {
    return containers(pod, ContainerQuery.Filter.newBuilder());
  }

  List<ContainerInfo> running() {
    var running = ContainerQuery.InState.newBuilder().setState(Wire.ContainerState.RUNNING);
    return containers(Optional.empty(), ContainerQuery.Filter.newBuilder().setInState(running));
  }

  private List<ContainerInfo> containers(
      Optional<PodUid> pod, ContainerQuery.Filter.Builder filter) {
    var query = ContainerQuery.newBuilder().setFilter(filter.putAllLabels(marks.selector(pod)));
    return cri
        .call("ListContainers", query.build(), Wire.ContainerList.getDefaultInstance())
        .getItemsList()
        .stream()
        .filter(item -> marks.selects(pod, item.getLabelsMap()))
        .sorted(Comparator.comparingLong(Wire.ContainerList.Item::getCreatedAt))
        .map(
            item -> {
              PodUid uid = new PodUid(item.getLabelsOrDefault(Marks.POD_UID, ""));
              return info(
                  containerId(uid, item.getId()),
                  item.getSandbox(),
                  item.getName(),
                  item.getState());
            })
        .toList();
  }

  Optional<ContainerRecord> container(ContainerId id) {
    return cri.callIfPresent(
            "ContainerStatus", CriChannel.id(Marks.bare(id)), ContainerReport.getDefaultInstance())
        .map(ContainerReport::getStatus)
        .map(
            status -> {
              inspected.computeIfAbsent(id.pod(), pod -> new ConcurrentHashMap<>()).put(id, status);
              return record(id, status);
            });
  }

  /** Returns what never changes about a container, with no call if it has been inspected. */
  ContainerInfo identify(ContainerId id) {
    return Optional.ofNullable(inspected.getOrDefault(id.pod(), Map.of()).get(id))
        .map(status -> record(id, status))
        .or(() -> container(id))
        .orElseThrow(() -> new PortException(PortException.Kind.NOT_FOUND, id + " does not exist"))
        .info();
  }

  List<NodeRuntime.Instance> instances(PodUid pod, String name) {
    return inspected.getOrDefault(pod, Map.of()).entrySet().stream()
        .filter(each -> each.getValue().getName().getName().equals(name))
        .sorted(Comparator.comparingLong(each -> each.getValue().getCreatedAt()))
        .map(
            each ->
                new NodeRuntime.Instance(
                    each.getKey().value(),
                    each.getValue().getImage().getId(),
                    each.getValue().getImageId(),
                    time(each.getValue().getStartedAt()),
                    time(each.getValue().getFinishedAt()),
                    each.getValue().getReason(),
                    each.getValue().getMessage()))
        .toList();
  }

  void forget(ContainerId id) {
    Optional.ofNullable(inspected.get(id.pod())).ifPresent(ofPod -> ofPod.remove(id));
  }

  void forget(PodUid pod) {
    inspected.remove(pod);
  }

  private static Optional<Instant> time(long nanos) {
    return nanos > 0 ? Optional.of(Instant.EPOCH.plusNanos(nanos)) : Optional.empty();
  }

  private static ContainerRecord record(ContainerId id, ContainerReport.Status status) {
    return new ContainerRecord(
        info(
            id,
            status.getAnnotationsOrDefault(Marks.SANDBOX, ""),
            status.getName(),
            status.getState()),
        status.getAnnotationsOrDefault(Marks.IMAGE, ""),
        status.getExitCode(),
        List.of("Completed", "Error").contains(status.getReason()) ? "" : status.getReason(),
        Optional.empty());
  }

  private static ContainerInfo info(
      ContainerId id, String sandbox, Wire.ContainerName name, Wire.ContainerState state) {
    return new ContainerInfo(
        id,
        new SandboxId(id.pod(), sandbox),
        name.getName(),
        name.getAttempt(),
        switch (state) {
          case CREATED -> ContainerInfo.State.CREATED;
          case RUNNING -> ContainerInfo.State.RUNNING;
          case EXITED -> ContainerInfo.State.EXITED;
          case UNKNOWN, UNRECOGNIZED -> ContainerInfo.State.UNKNOWN;
        });
  }

  private static SandboxInfo info(
      String id, Wire.SandboxName name, Wire.SandboxState state, Map<String, String> notes) {
    return new SandboxInfo(
        new SandboxId(new PodUid(name.getUid()), id),
        new PodName(name.getNamespace(), name.getName()),
        PodSource.valueOf(notes.getOrDefault(Marks.SOURCE, PodSource.API.name())),
        new Resources(
            Long.parseLong(notes.getOrDefault(Marks.MILLI_CPU, "0")),
            Long.parseLong(notes.getOrDefault(Marks.MEMORY, "0"))),
        name.getAttempt(),
        state == Wire.SandboxState.READY);
  }
}
