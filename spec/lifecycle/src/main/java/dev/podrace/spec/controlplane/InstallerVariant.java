package dev.podrace.spec.controlplane;

import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.StatusCache;
import java.util.function.UnaryOperator;

/**
 * What a scenario's installer is made of.
 *
 * @param cache wraps the cache, inside its atomic step
 */
public record InstallerVariant(Member.HealthCheck health, UnaryOperator<StatusCache> cache) {
  public static final InstallerVariant SHIPPED = judging(Member::healthOf);

  /** Returns the shipped installer, but for what it makes of a member's status. */
  public static InstallerVariant judging(Member.HealthCheck health) {
    return new InstallerVariant(health, UnaryOperator.identity());
  }
}
