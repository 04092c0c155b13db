package dev.podrace.audit.rule;

import dev.podrace.spec.release.Profile;
import dev.podrace.spec.release.Trait;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An upstream bug that shows in a watch as a finding does. The finding's cause may be another. */
public enum Precedent {
  SANDBOX_ERROR_AFTER_DELETE(98933, "1.21"),
  PROBE_EVENTS_LOST_ON_RESTART(8239, "1.22 or earlier"),
  TERMINAL_BUT_READY(108594, "1.25"),
  SUCCEEDED_BUT_READY_INSTALLER(108594, "1.25"),
  TERMINAL_PHASE_BEFORE_STOP(106884, "1.24"),
  FAILED_BECOMES_SUCCEEDED(58711, "1.18"),
  APP_STARTS_BEFORE_INIT_AFTER_REBOOT(120247, "1.29"),
  SIDECAR_STARTUP_RESULT_LOST(137146, "1.36"),
  TERMINAL_POD_IP_LOST(125370, Trait.TERMINAL_POD_IP_LOST),
  STALE_INIT_RECORD_SKIPS_INIT(137710, Trait.STALE_INIT_RECORD_SKIPS_INIT),
  READY_FLIPS_ON_RESTART(100277, Trait.READY_FLIPS_ON_RESTART),
  READY_BEFORE_PROBE_WORKERS(142305, Trait.READY_BEFORE_PROBE_WORKERS),
  SHORTER_GRACE_IGNORED(83916, Trait.SHORTER_GRACE_IGNORED),
  MIRROR_GETS_SUCCESSORS_STATUS(116725, Trait.MIRROR_GETS_SUCCESSORS_STATUS),
  VANISHED_CONTAINER_RUNS_AGAIN(83705, Trait.VANISHED_CONTAINER_RUNS_AGAIN),
  EPHEMERAL_CONTAINER_RUNS_AGAIN(124176, Trait.EPHEMERAL_CONTAINER_RUNS_AGAIN),
  INIT_RESTART_COUNT_FALLS(0, Trait.INIT_RESTART_COUNT_FALLS),
  MIRROR_TERMINAL_BEFORE_STOP(0, Trait.MIRROR_TERMINAL_BEFORE_STOP),
  ADDRESS_LOST_ON_RESTART(0, Trait.ADDRESS_LOST_ON_RESTART),
  END_PUBLISHED_EARLY(0, Trait.END_PUBLISHED_EARLY);

  /** It is 0 for a bug that nobody has reported. */
  private final int report;

  private final @Nullable String fixedIn;
  private final @Nullable Trait trait;

  Precedent(int report, String fixedIn) {
    this.report = report;
    this.fixedIn = fixedIn;
    this.trait = null;
  }

  Precedent(int report, Trait trait) {
    this.report = report;
    this.fixedIn = trait.endsWith().orElse(null);
    this.trait = trait;
  }

  /** Returns the id that the race has if it is in the catalogue. */
  public String race() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the report as "owner/repository#number", if there is one. */
  public Optional<String> upstream() {
    return report == 0 ? Optional.empty() : Optional.of("kubernetes/kubernetes#" + report);
  }

  /**
   * Returns the first minor release with the fix, which older patch releases may have taken too.
   */
  public Optional<String> fixedIn() {
    return Optional.ofNullable(fixedIn);
  }

  /** Returns those of the profiled releases that have it. */
  public List<Profile> releases() {
    return Profile.releases().stream().filter(each -> trait != null && each.has(trait)).toList();
  }
}
