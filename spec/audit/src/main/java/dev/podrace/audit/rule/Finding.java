package dev.podrace.audit.rule;

import dev.podrace.spec.release.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A broken rule.
 *
 * @param pod its "namespace/name"
 * @param place the object that shows the breach
 * @param evidence the updates and events involved, oldest first
 */
public record Finding(
    WatchRule rule,
    Severity severity,
    String pod,
    Place place,
    String message,
    List<Evidence> evidence,
    @Nullable Precedent precedent) {
  /** Copies the list. */
  public Finding {
    evidence = List.copyOf(evidence);
  }

  /** Returns the finding for a watch of this kubelet, in which a bug that it lacks is not known. */
  public Finding on(Profile kubelet) {
    if (severity != Severity.KNOWN
        || (precedent != null && precedent.releases().contains(kubelet))) {
      return this;
    }
    // A brief spell of unreadiness is no finding at all if its event was lost.
    Severity graver =
        rule == WatchRule.UNREADY_HAS_A_CAUSE ? Severity.UNPROVEN : Severity.VIOLATION;
    return new Finding(rule, graver, pod, place, message, evidence, precedent);
  }

  /** How much a finding matters. */
  public enum Severity {
    VIOLATION,
    /** A bug that the release is known to have or, if none is named, one of 1.29 to 1.34. */
    KNOWN,
    /** It rests on a missing event or update alone, and a watch may lose either. */
    UNPROVEN
  }
}
