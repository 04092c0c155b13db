package dev.podrace.audit.rule;

import dev.podrace.audit.rule.Finding.Severity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pairs sandbox failures with deletions, whichever of the two is read first. */
final class SandboxWarnings {
  /** A failure that the kubelet meets before it hears of the deletion is rightly reported. */
  static final int SLACK_SECONDS = 2;

  private static final int MAX_FAILURES_PER_POD = 2;

  private final Consumer<Finding> findings;

  /**
   * Pods deleted before anything ran. They are kept apart so that the rest cannot crowd them out.
   */
  private final Recent<String, Deletion> duringSetUp;

  private final Recent<String, Deletion> otherDeletions;

  /** For each pod that is not known to be deleted, its latest failures, oldest first. */
  private final Recent<String, List<Failure>> failures;

  SandboxWarnings(int capacity, Consumer<Finding> findings) {
    this.findings = findings;
    duringSetUp = new Recent<>(capacity);
    otherDeletions = new Recent<>(capacity);
    failures = new Recent<>(capacity);
  }

  void observe(PodUpdate update) {
    Instant requested = update.metadata().deletionRequested();
    String uid = update.metadata().uid();
    // Deleting a mirror pod does not end its static pod.
    if (requested == null || update.metadata().mirror() || deletion(uid) != null) {
      return;
    }
    Deletion deletion = new Deletion(update.metadata().fullName(), requested, Evidence.of(update));
    boolean neverRan =
        update.status().allContainers().stream().allMatch(each -> each.containerId().isEmpty());
    (neverRan ? duringSetUp : otherDeletions).put(uid, deletion);
    List<Failure> earlier = failures.remove(uid);
    if (earlier != null) {
      earlier.forEach(failure -> judge(deletion, failure));
    }
  }

  void observe(EventUpdate event) {
    if (!event.reason().equals("FailedCreatePodSandBox")) {
      return;
    }
    Failure failure = new Failure(event.last(), Evidence.of(event));
    Deletion deletion = deletion(event.podUid());
    if (deletion != null) {
      judge(deletion, failure);
      return;
    }
    List<Failure> latest =
        new ArrayList<>(Objects.requireNonNullElse(failures.get(event.podUid()), List.of()));
    latest.add(failure);
    latest.sort(Comparator.comparing(Failure::time));
    if (latest.size() > MAX_FAILURES_PER_POD) {
      latest.remove(0);
    }
    failures.put(event.podUid(), latest);
  }

  int size() {
    return duringSetUp.size() + otherDeletions.size() + failures.size();
  }

  boolean overflowed() {
    return duringSetUp.overflowed() || failures.overflowed();
  }

  private @Nullable Deletion deletion(String uid) {
    Deletion deletion = duringSetUp.get(uid);
    return deletion != null ? deletion : otherDeletions.get(uid);
  }

  private void judge(Deletion deletion, Failure failure) {
    long late = Times.seconds(deletion.requested, failure.time());
    if (late > SLACK_SECONDS && !deletion.reported) {
      deletion.reported = true;
      findings.accept(
          new Finding(
              WatchRule.NO_SANDBOX_WARNING_AFTER_DELETE,
              Severity.VIOLATION,
              deletion.pod,
              failure.evidence().place(),
              "FailedCreatePodSandBox is reported " + late + " s after the pod was deleted",
              List.of(deletion.evidence, failure.evidence()),
              Precedent.SANDBOX_ERROR_AFTER_DELETE));
    }
  }

  private record Failure(Instant time, Evidence evidence) {}

  private static final class Deletion {
    final String pod;
    final Instant requested;
    final Evidence evidence;
    boolean reported;

    Deletion(String pod, Instant requested, Evidence evidence) {
      this.pod = pod;
      this.requested = requested;
      this.evidence = evidence;
    }
  }
}
