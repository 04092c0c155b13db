package dev.podrace.stress.meeting;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which methods each activity has called, and which methods have changed their part. */
public final class Footprints {
  private final Map<String, Set<Access>> called = new ConcurrentHashMap<>();
  private final Set<Access> writes = ConcurrentHashMap.newKeySet();

  /** Creates a record of no calls. */
  public Footprints() {}

  /** Notes that the activity calls the method. */
  public void noteCall(Activity activity, Access access) {
    called.computeIfAbsent(activity.name(), any -> ConcurrentHashMap.newKeySet()).add(access);
  }

  /** Notes that a call of the method has changed its part. */
  public void noteWrite(Access access) {
    writes.add(access);
  }

  /**
   * Says whether the call's place among the other activities' calls can matter. It cannot if they
   * leave its part alone, or if nobody writes. A call that was never noted counts as a conflict.
   */
  public boolean conflicts(Activity activity, Access access) {
    if (!callsOf(activity).contains(access)) {
      return true;
    }
    for (Map.Entry<String, Set<Access>> other : called.entrySet()) {
      for (Access theirs : other.getValue()) {
        if (!other.getKey().equals(activity.name())
            && theirs.part().equals(access.part())
            && (writes.contains(theirs) || writes.contains(access))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Says whether any of the activity's calls conflicts. */
  public boolean conflicts(Activity activity) {
    return callsOf(activity).stream().anyMatch(access -> conflicts(activity, access));
  }

  /** Says whether a call of the method has changed its part. */
  public boolean writes(Access access) {
    return writes.contains(access);
  }

  private Set<Access> callsOf(Activity activity) {
    return called.getOrDefault(activity.name(), Set.of());
  }
}
