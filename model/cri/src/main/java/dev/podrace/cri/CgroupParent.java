package dev.podrace.cri;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podrace.cri.wire.Wire;
import dev.podrace.model.port.PortException;
import io.grpc.Status;

/**
 * The cgroup that holds all pods, spelt as the runtime's driver wants it. There is none for each
 * pod, since the runtime would create those and never remove them.
 */
final class CgroupParent {
  private CgroupParent() {}

  static String of(CriChannel cri) {
    return usesSystemd(cri) ? "/podrace.slice" : "/podrace";
  }

  private static boolean usesSystemd(CriChannel cri) {
    try {
      var config =
          cri.call("RuntimeConfig", CriChannel.NOTHING, Wire.RuntimeConfig.getDefaultInstance());
      if (config.hasLinux()) {
        return config.getLinux().getCgroupDriver() == Wire.RuntimeConfig.CgroupDriver.SYSTEMD;
      }
    } catch (PortException e) {
      if (CriChannel.codeOf(e) != Status.Code.UNIMPLEMENTED) {
        throw e;
      }
    }
    return oldContainerdUsesSystemd(cri);
  }

  /** containerd 1.x lacks the call, but shows its whole configuration in a verbose status. */
  private static boolean oldContainerdUsesSystemd(CriChannel cri) {
    var verbose = Wire.HealthQuery.newBuilder().setVerbose(true).build();
    Wire.Health health = cri.call("Status", verbose, Wire.Health.getDefaultInstance());
    try {
      JsonNode config = new ObjectMapper().readTree(health.getInfoOrDefault("config", "{}"));
      String runtime = config.at("/containerd/defaultRuntimeName").asText();
      return config.path("systemdCgroup").asBoolean()
          || config
              .at("/containerd/runtimes")
              .path(runtime)
              .at("/options/SystemdCgroup")
              .asBoolean();
    } catch (JsonProcessingException e) {
      throw new PortException("the runtime's configuration is not JSON: " + e.getOriginalMessage());
    }
  }
}
