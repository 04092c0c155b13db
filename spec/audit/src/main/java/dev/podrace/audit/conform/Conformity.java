package dev.podrace.audit.conform;

import dev.podrace.audit.rule.Evidence;
import dev.podrace.spec.release.Profile;
import java.util.List;
import java.util.Optional;

/**
 * The answer for one pod.
 *
 * @param releases those that were tried and under which all of the pod conforms; the rest is of the
 *     one that explains it best
 * @param fitting the updates that one run explains, each the first to show its status
 * @param faults what went wrong in that run, besides the kubelet's restarts
 * @param misfit the first update that no run explains, if the pod is refused
 * @param alternatives the nearest statuses that could have come in its place
 * @param unjudged why not all of the pod was judged; empty if it was
 */
public record Conformity(
    Verdict verdict,
    List<Evidence> fitting,
    List<String> faults,
    int restarts,
    Optional<Evidence> misfit,
    List<List<Difference>> alternatives,
    String unjudged,
    int states,
    List<Profile> releases) {
  /** Whether our kubelet could have published the pod's statuses. */
  public enum Verdict {
    CONFORMS,
    REFUSED,
    /** The search hit its limit, or the pod does something that is not modelled. */
    INCOMPLETE
  }

  /** Returns the answer for a pod that was not searched: with no reason, it has no status. */
  public static Conformity unsearched(Optional<String> reason) {
    return new Conformity(
        reason.isEmpty() ? Verdict.CONFORMS : Verdict.INCOMPLETE,
        List.of(),
        List.of(),
        0,
        Optional.empty(),
        List.of(),
        reason.orElse(""),
        0,
        List.of());
  }
}
