package dev.podrace.model.pleg;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.pod.Resources;
import dev.podrace.model.pod.SandboxId;
import dev.podrace.model.port.ContainerInfo;
import dev.podrace.model.port.ContainerRecord;
import dev.podrace.model.port.SandboxInfo;
import dev.podrace.model.port.SandboxStatus;
import java.util.List;
import java.util.Optional;

/**
 * What an inspection found of one pod, oldest first. It took several calls, so it is no snapshot.
 *
 * @param podIp the newest sandbox's address, or the last one that was seen
 */
public record RuntimeStatus(
    List<SandboxStatus> sandboxes, List<ContainerRecord> containers, Optional<String> podIp) {
  /** The runtime has nothing of the pod. */
  public static final RuntimeStatus EMPTY =
      new RuntimeStatus(List.of(), List.of(), Optional.empty());

  /** Copies the lists. */
  public RuntimeStatus {
    sandboxes = List.copyOf(sandboxes);
    containers = List.copyOf(containers);
  }

  /** Says whether there is no sandbox and no container. */
  public boolean isEmpty() {
    return sandboxes.isEmpty() && containers.isEmpty();
  }

  /** Returns the sandbox that was created last. */
  public Optional<SandboxStatus> newestSandbox() {
    return Lists.last(sandboxes, any -> true);
  }

  /** Returns the ids of all sandboxes. */
  public List<SandboxId> sandboxIds() {
    return sandboxes.stream().map(sandbox -> sandbox.info().id()).toList();
  }

  /** Returns the instances of one container, across all sandboxes. */
  public List<ContainerRecord> instancesOf(String name) {
    return containers.stream().filter(each -> each.info().name().equals(name)).toList();
  }

  /** Returns the containers that run, or cannot be known not to. */
  public List<ContainerInfo> possiblyRunning() {
    return containers.stream()
        .filter(ContainerRecord::mayBeRunning)
        .map(ContainerRecord::info)
        .toList();
  }

  /** Returns what the running containers request, as far as the runtime says. */
  public Resources requestsInForce() {
    return containers.stream()
        .filter(ContainerRecord::mayBeRunning)
        .flatMap(each -> each.requests().stream())
        .reduce(Resources.NONE, Resources::plus);
  }

  /** Says whether containers can be started in the newest sandbox. */
  public boolean hasUsableSandbox() {
    return sandboxes.stream().filter(sandbox -> sandbox.info().ready()).count() == 1
        && newestSandbox().filter(this::isUsable).isPresent();
  }

  /** Returns a copy with one more sandbox, the newest. */
  public RuntimeStatus with(SandboxStatus sandbox) {
    Optional<String> ip = sandbox.info().ready() ? sandbox.ip() : Optional.empty();
    return new RuntimeStatus(Lists.plus(sandboxes, sandbox), containers, ip);
  }

  /** Returns a copy with one more container, the newest. */
  public RuntimeStatus with(ContainerRecord container) {
    return new RuntimeStatus(sandboxes, Lists.plus(containers, container), podIp);
  }

  /** Returns a copy in which these containers have only been created. */
  public RuntimeStatus asNotStarted(List<ContainerInfo> hidden) {
    return new RuntimeStatus(
        sandboxes,
        Lists.replace(
            containers,
            each -> hidden.contains(each.info()),
            each ->
                new ContainerRecord(each.info().in(ContainerInfo.State.CREATED), each.image(), 0)),
        podIp);
  }

  /** A pod keeps its last address if its sandboxes have stopped, or the same one shows none. */
  RuntimeStatus keepingAddressOf(RuntimeStatus earlier) {
    boolean down = !isEmpty() && readySandboxes().isEmpty();
    boolean unreadable =
        podIp.isEmpty() && !sandboxes.isEmpty() && sandboxIds().equals(earlier.sandboxIds());
    return down || unreadable ? new RuntimeStatus(sandboxes, containers, earlier.podIp) : this;
  }

  /** Says whether anything started or died since then, or the address changed. */
  boolean hasEventsSince(RuntimeStatus earlier) {
    return !podIp.equals(earlier.podIp)
        || !readySandboxes().equals(earlier.readySandboxes())
        || !startedContainers().equals(earlier.startedContainers());
  }

  /** A running container proves that set-up succeeded, whatever the look-up says now. */
  private boolean isUsable(SandboxStatus sandbox) {
    SandboxId id = sandbox.info().id();
    return sandbox.info().ready()
        && (!sandbox.lacksAddress()
            || possiblyRunning().stream().anyMatch(each -> each.sandbox().equals(id)));
  }

  private List<SandboxInfo> readySandboxes() {
    return sandboxes.stream().map(SandboxStatus::info).filter(SandboxInfo::ready).toList();
  }

  private List<ContainerRecord> startedContainers() {
    return Lists.without(containers, each -> each.is(ContainerInfo.State.CREATED));
  }
}
