package dev.podrace.cri;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cri.wire.Wire;
import dev.podrace.cri.wire.Wire.ContainerConfig;
import dev.podrace.cri.wire.Wire.Namespaces;
import dev.podrace.cri.wire.Wire.SandboxConfig;
import dev.podrace.model.pod.PodUid;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a pod into what the runtime needs to create its sandbox and its containers. */
record Configs(Marks marks, PodDirectories directories, Supplier<String> cgroupParent) {
  private static final int LONGEST_HOSTNAME = 63;
  private static final long CPU_PERIOD_MICROS = 100_000;
  private static final String HOSTS = "/etc/hosts";

  /** A runtime that is told of none leaves all of the kernel's files open to the container. */
  private static final List<String> MASKED =
      List.of(
          "/proc/acpi",
          "/proc/asound",
          "/proc/interrupts",
          "/proc/kcore",
          "/proc/keys",
          "/proc/latency_stats",
          "/proc/sched_debug",
          "/proc/scsi",
          "/proc/timer_list",
          "/proc/timer_stats",
          "/sys/devices/virtual/powercap",
          "/sys/firmware");

  private static final List<String> READ_ONLY =
      List.of("/proc/bus", "/proc/fs", "/proc/irq", "/proc/sys", "/proc/sysrq-trigger");

  SandboxConfig.Builder sandbox(Pod pod, int attempt) {
    return SandboxConfig.newBuilder()
        .setName(
            Wire.SandboxName.newBuilder()
                .setName(pod.getMetadata().getName())
                .setNamespace(pod.getMetadata().getNamespace())
                .setUid(pod.getMetadata().getUid())
                .setAttempt(attempt))
        .setHostname(onHostNetwork(pod) ? "" : hostname(pod))
        .setLogDirectory(directories.logs(uid(pod)).toString())
        .putAllLabels(marks.labels(pod))
        .setLinux(
            SandboxConfig.Linux.newBuilder()
                .setCgroupParent(cgroupParent.get())
                .setSecurity(SandboxConfig.Security.newBuilder().setNamespaces(namespaces(pod))));
  }

  ContainerConfig.Builder container(Pod pod, String name, int attempt, String podIp) {
    Container spec = Specs.container(pod, name);
    Environment environment = new Environment(spec);
    ContainerConfig.Builder config =
        ContainerConfig.newBuilder()
            .setName(Wire.ContainerName.newBuilder().setName(name).setAttempt(attempt))
            .addAllCommand(environment.expand(spec.getCommand()))
            .addAllArgs(environment.expand(spec.getArgs()))
            .setWorkingDir(requireNonNullElse(spec.getWorkingDir(), ""))
            .putAllLabels(marks.labels(pod))
            .putLabels("io.kubernetes.container.name", name)
            .setLogPath(name + "_" + attempt + ".log")
            .setLinux(
                ContainerConfig.Linux.newBuilder()
                    .setLimits(
                        limits(requireNonNullElse(spec.getResources(), new ResourceRequirements())))
                    .setSecurity(
                        ContainerConfig.Security.newBuilder()
                            .setNamespaces(namespaces(pod))
                            .addAllMaskedPaths(MASKED)
                            .addAllReadOnlyPaths(READ_ONLY)));
    environment
        .values()
        .forEach(
            (key, value) ->
                config.addEnvironment(
                    ContainerConfig.Variable.newBuilder().setName(key).setValue(value)));
    for (var mount : spec.getVolumeMounts()) {
      config.addMounts(
          mount(mount.getMountPath(), directories.volume(pod, mount.getName()))
              .setReadOnly(requireNonNullElse(mount.getReadOnly(), false)));
    }
    if (!podIp.isEmpty()
        && spec.getVolumeMounts().stream().noneMatch(each -> HOSTS.equals(each.getMountPath()))) {
      config.addMounts(mount(HOSTS, directories.writeHosts(uid(pod), podIp, hostname(pod))));
    }
    return config;
  }

  private static ContainerConfig.Mount.Builder mount(String inside, Path outside) {
    return ContainerConfig.Mount.newBuilder()
        .setContainerPath(inside.startsWith("/") ? inside : "/" + inside)
        .setHostPath(outside.toString());
  }

  /** The bounds are the kernel's. */
  private static ContainerConfig.Limits.Builder limits(ResourceRequirements resources) {
    long limit = amount(resources.getLimits().get("cpu"), 3);
    Quantity request = resources.getRequests().get("cpu");
    long wanted = request == null ? limit : amount(request, 3);
    return ContainerConfig.Limits.newBuilder()
        .setCpuShares(Math.max(2, Math.min(262_144, wanted * 1024 / 1000)))
        .setCpuPeriod(CPU_PERIOD_MICROS)
        .setCpuQuota(limit == 0 ? 0 : Math.max(1000, limit * CPU_PERIOD_MICROS / 1000))
        .setMemory(amount(resources.getLimits().get("memory"), 0));
  }

  private static long amount(@Nullable Quantity quantity, int decimals) {
    BigDecimal exact = quantity == null ? BigDecimal.ZERO : quantity.getNumericalAmount();
    return exact.movePointRight(decimals).setScale(0, RoundingMode.CEILING).longValueExact();
  }

  private static Namespaces.Builder namespaces(Pod pod) {
    return Namespaces.newBuilder()
        .setNetwork(onHostNetwork(pod) ? Namespaces.Owner.NODE : Namespaces.Owner.POD)
        .setPid(Namespaces.Owner.CONTAINER);
  }

  private static String hostname(Pod pod) {
    String name = requireNonNullElse(pod.getSpec().getHostname(), pod.getMetadata().getName());
    return name.substring(0, Math.min(name.length(), LONGEST_HOSTNAME)).replaceAll("[-.]+$", "");
  }

  static boolean onHostNetwork(Pod pod) {
    return requireNonNullElse(pod.getSpec().getHostNetwork(), false);
  }

  private static PodUid uid(Pod pod) {
    return new PodUid(pod.getMetadata().getUid());
  }
}
