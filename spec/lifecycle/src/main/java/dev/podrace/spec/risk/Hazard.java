package dev.podrace.spec.risk;

import java.util.Locale;

/** The kinds of risk, each with what its search assumes about the programs in the containers. */
public enum Hazard {
  TRAFFIC_AFTER_STOP(
      "The program takes no request after its stop signal, and routes change within 1 s."),
  TRAFFIC_BEFORE_READY(
      "The program cannot serve from its first instant, and can once a probe has passed."),
  KILLED_WHILE_STARTING(
      "The program passes no probe until its readiness settings expect it to be up."),
  HOOK_OUTLASTS_GRACE("The program needs time to stop, and begins only at its stop signal."),
  JOB_NEVER_ENDS(
      "A proxy, shipper or server runs until it is stopped; other containers exit with 0."),
  ROLLOUT_DROPS_ALL("A new pod takes longer to become ready than the old ones take to be deleted.");

  public final String assumption;

  Hazard(String assumption) {
    this.assumption = assumption;
  }

  /** Returns the name that users see. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
