package dev.podrace.model.controlplane.installer;

import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Parts;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import java.util.List;
import java.util.function.Function;

/**
 * What the installer's passes are handed, which passes there are, and what wakes them.
 *
 * @param podsOn gives the pods of a node, by its name
 */
public record Installer(
    Operand operand,
    Function<String, ApiServer> podsOn,
    View<OperatorStatus> operator,
    StatusCache cache,
    Member.HealthCheck health,
    Wakeups<Installer> wakeups)
    implements Parts<Installer> {
  /** The passes that run when it starts. */
  public static final List<Stage<Installer>> AT_START = List.of(new WatchStatus());

  /** Makes a change of the status wake its watch. Pods are polled, while a rollout lasts. */
  public static void listen(View<OperatorStatus> operator, Wakeups<Installer> wakeups) {
    operator.onChanged(() -> wakeups.wake(new WatchStatus()));
  }

  /** Reads the status live. While there is none, that counts as a failed call. */
  OperatorStatus liveStatus() {
    return operator.get(OperatorStatus.NAME).orElseThrow(() -> new PortException("no status yet"));
  }
}
