package dev.podrace.model.controlplane.installer;

import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.controlplane.Wiring;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import dev.podrace.model.port.ApiServer;
import java.util.List;

/** What the installer's passes are handed, which passes there are, and what wakes them. */
public record Installer(
    Operand operand,
    ApiServer pods,
    OperatorApi operator,
    StatusCache cache,
    Member.HealthCheck health,
    Wakeups<Installer> wakeups) {
  public static final Wiring<Installer> WIRING =
      new Wiring<>(List.of(new WatchStatus()), List.of(new SyncRollout()));

  /** Returns the shipped installer. */
  public static Installer of(
      Operand operand,
      ApiServer pods,
      OperatorApi operator,
      StatusCache cache,
      Wakeups<Installer> wakeups) {
    return new Installer(operand, pods, operator, cache, Member::healthOf, wakeups);
  }

  /** Makes a change of the status wake its watch. Pods are polled, while a rollout lasts. */
  public static void listen(OperatorApi operator, Wakeups<Installer> wakeups) {
    operator.onChanged(() -> wakeups.wake(new WatchStatus()));
  }

  Retry<Installer> retry(Stage<Installer> pass) {
    return new Retry<>(wakeups, pass);
  }
}
