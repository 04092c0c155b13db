package dev.podrace.audit.rule;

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

  /** How much a finding matters. */
  public enum Severity {
    VIOLATION,
    /** A bug that kubelet 1.34 still has. */
    KNOWN,
    /** It rests on a missing event alone, and events are best effort. */
    UNPROVEN
  }
}
