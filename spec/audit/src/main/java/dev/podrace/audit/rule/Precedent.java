package dev.podrace.audit.rule;

import java.util.Locale;

/** An upstream bug that shows in a watch as a finding does. The finding's cause may be another. */
public enum Precedent {
  SANDBOX_ERROR_AFTER_DELETE(98933),
  PROBE_EVENTS_LOST_ON_RESTART(8239),
  TERMINAL_BUT_READY(108594),
  SUCCEEDED_BUT_READY_INSTALLER(108594),
  TERMINAL_PHASE_BEFORE_STOP(106884),
  FAILED_BECOMES_SUCCEEDED(58711),
  TERMINAL_POD_IP_LOST(125370),
  APP_STARTS_BEFORE_INIT_AFTER_REBOOT(120247),
  STALE_INIT_RECORD_SKIPS_INIT(137710),
  READY_FLIPS_ON_RESTART(100277),
  READY_BEFORE_PROBE_WORKERS(142305),
  SHORTER_GRACE_IGNORED(83916);

  private final int report;

  Precedent(int report) {
    this.report = report;
  }

  /** Returns the id that the race has if it is in the catalogue. */
  public String race() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the report as "owner/repository#number". */
  public String upstream() {
    return "kubernetes/kubernetes#" + report;
  }
}
