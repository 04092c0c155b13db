package dev.podrace.cri;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cri.wire.Wire;
import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.HookType;
import dev.podrace.model.pod.ProbeType;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.ProbeRunner;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HTTPGetAction;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LifecycleHandler;
import io.fabric8.kubernetes.api.model.Probe;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Does what a probe or a hook says, and waits for the outcome. */
record Handlers(CriChannel cri, Inventory inventory, Specs specs, String nodeIp)
    implements ProbeRunner {
  /** Beyond a command's own timeout, so that the runtime ends it and says so. */
  private static final Duration MARGIN = Duration.ofSeconds(10);

  private static final Duration NO_LIMIT = Duration.ofDays(365);

  @Override
  public boolean probe(ContainerId id, ProbeType type) {
    Container spec = specOf(id);
    Probe probe =
        switch (type) {
          case STARTUP -> spec.getStartupProbe();
          case READINESS -> spec.getReadinessProbe();
          case LIVENESS -> spec.getLivenessProbe();
        };
    Duration timeout =
        Duration.ofSeconds(Math.max(1, requireNonNullElse(probe.getTimeoutSeconds(), 1)));
    if (probe.getExec() != null) {
      return exec(id, new Environment(spec).expand(probe.getExec().getCommand()), timeout);
    }
    if (probe.getHttpGet() != null) {
      return get(id, spec, probe.getHttpGet(), timeout)
          .filter(code -> code >= 200 && code < 400)
          .isPresent();
    }
    var tcp = probe.getTcpSocket();
    return NetworkProbes.connects(host(id, tcp.getHost()), port(spec, tcp.getPort()), timeout);
  }

  boolean hook(ContainerId id, HookType type, Optional<Duration> limit)
      throws InterruptedException {
    Container spec = specOf(id);
    LifecycleHandler hook =
        type == HookType.POST_START
            ? spec.getLifecycle().getPostStart()
            : spec.getLifecycle().getPreStop();
    Duration timeout = limit.orElse(NO_LIMIT);
    if (hook.getSleep() != null) {
      TimeUnit.SECONDS.sleep(hook.getSleep().getSeconds());
      return true;
    }
    if (hook.getHttpGet() != null) {
      return get(id, spec, hook.getHttpGet(), timeout).isPresent(); // Any answer will do.
    }
    return hook.getExec() != null && exec(id, hook.getExec().getCommand(), timeout);
  }

  private boolean exec(ContainerId id, List<String> command, Duration timeout) {
    var exec =
        Wire.Exec.newBuilder()
            .setId(Marks.bare(id))
            .addAllCommand(command)
            .setTimeoutSeconds(Math.max(1, timeout.toSeconds()));
    try {
      return cri.call(
                  "ExecSync",
                  exec.build(),
                  Wire.ExecResult.getDefaultInstance(),
                  timeout.plus(MARGIN))
              .getExitCode()
          == 0;
    } catch (PortException e) {
      if (CriChannel.codeOf(e) == Status.Code.DEADLINE_EXCEEDED) {
        return false;
      }
      throw e;
    }
  }

  private Optional<Integer> get(
      ContainerId id, Container spec, HTTPGetAction action, Duration timeout) {
    return NetworkProbes.get(
        host(id, action.getHost()), port(spec, action.getPort()), action, timeout);
  }

  private Container specOf(ContainerId id) {
    return Specs.container(specs.of(id.pod()), inventory.identify(id).name());
  }

  private String host(ContainerId id, @Nullable String named) {
    if (named != null && !named.isEmpty()) {
      return named;
    }
    return inventory
        .sandbox(inventory.identify(id).sandbox())
        .flatMap(status -> status.hostNetwork() ? Optional.of(nodeIp) : status.ip())
        .orElseThrow(() -> new PortException("the pod has no address"));
  }

  private static int port(Container spec, IntOrString port) {
    if (port.getIntVal() != null) {
      return port.getIntVal();
    }
    return spec.getPorts().stream()
        .filter(each -> port.getStrVal().equals(each.getName()))
        .findFirst()
        .orElseThrow(() -> new PortException("the container has no port named " + port.getStrVal()))
        .getContainerPort();
  }
}
