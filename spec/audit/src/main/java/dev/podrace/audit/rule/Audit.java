package dev.podrace.audit.rule;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Applies the {@link WatchRule}s to a stream of pod updates and events, and reports each finding as
 * soon as it is certain. It keeps the last version of each live pod, and a bounded amount besides.
 * One thread may call it.
 */
public final class Audit {
  /** How many deletions, probe effects and pods' events are kept for their counterparts. */
  public static final int MEMORY = 20_000;

  /** Of that number, the share of gone pods whose last version is kept, for repeated updates. */
  private static final int GONE_SHARE = 10;

  private final Consumer<Finding> findings;
  private final Map<String, PodHistory> alive = new HashMap<>();
  private final Recent<String, PodHistory> gone;
  private final Addresses addresses = new Addresses();
  private final Stalls stalls = new Stalls();
  private final MirrorSuccession mirrors;
  private final IgnoredProbes ignoredProbes;
  private final SandboxWarnings sandboxWarnings;
  private final ProbeEvents probeEvents;
  private long pods;
  private long updates;
  private long events;

  /** Makes an audit that keeps up to {@code memory} of each thing that outlives its pod. */
  public Audit(int memory, Consumer<Finding> findings) {
    this.findings = findings;
    gone = new Recent<>(memory / GONE_SHARE);
    mirrors = new MirrorSuccession(memory / GONE_SHARE);
    ignoredProbes = new IgnoredProbes(memory, findings);
    sandboxWarnings = new SandboxWarnings(memory, findings);
    probeEvents = new ProbeEvents(memory, findings);
  }

  /** Judges the next object. Events may come before or after the pods that they are about. */
  public void observe(Observed observed) {
    if (observed instanceof PodUpdate update) {
      observePod(update);
    } else if (observed instanceof EventUpdate event) {
      events++;
      if (!event.podUid().isEmpty()) {
        sandboxWarnings.observe(event);
        probeEvents.observe(event);
        ignoredProbes.observe(event);
      }
    }
  }

  private void observePod(PodUpdate update) {
    updates++;
    String uid = update.metadata().uid();
    PodHistory history = alive.containsKey(uid) ? alive.remove(uid) : gone.remove(uid);
    if (history == null) {
      pods++;
      history = new PodHistory(findings);
    }
    history.observe(update, addresses, stalls, mirrors, probeEvents::expect);
    ignoredProbes.observe(update);
    sandboxWarnings.observe(update);
    // A watch without types shows no more of a pod's end than a grace period of 0.
    if (update.deleted() || Objects.equals(update.metadata().deletionGracePeriodSeconds(), 0L)) {
      addresses.release(uid);
      gone.put(uid, history);
    } else {
      alive.put(uid, history);
    }
  }

  /** Judges what rests on the absence of an event. Call it when live input has caught up. */
  public void settle() {
    probeEvents.settle();
  }

  /**
   * Settles, and judges what a further update might have undone. Call it at the end of the input.
   */
  public void finish() {
    settle();
    stalls.finish();
    ignoredProbes.finish();
  }

  /** Returns how many pods were seen. */
  public long pods() {
    return pods;
  }

  /** Returns how many versions of pods were seen. */
  public long updates() {
    return updates;
  }

  /** Returns how many versions of events were seen. */
  public long events() {
    return events;
  }

  /** Returns how many effects of probes could not be judged, for want of events from their time. */
  public int unjudgedProbeEffects() {
    return probeEvents.unjudged();
  }

  /** Says whether something was forgotten that an event, or a pod, might have been paired with. */
  public boolean forgotCounterparts() {
    return events > 0 && (sandboxWarnings.overflowed() || probeEvents.overflowed());
  }

  /** Returns how many entries are kept, of all kinds. */
  public int remembered() {
    return alive.size()
        + gone.size()
        + addresses.size()
        + sandboxWarnings.size()
        + probeEvents.size()
        + stalls.size()
        + mirrors.size()
        + ignoredProbes.size();
  }
}
