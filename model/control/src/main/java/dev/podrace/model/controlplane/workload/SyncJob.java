package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Owned;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a job's pods, and counts each one's end once. A finalizer holds a pod until its UID is in
 * the status, and only when the finalizer is off does the UID become part of a count.
 */
public record SyncJob(Name name) implements Sync {
  public static final String TRACKING = "batch.kubernetes.io/job-tracking";
  static final Edit.Remove UNTRACK = new Edit.Remove(Meta.FINALIZERS, TRACKING);

  /** Marks a pod that the job no longer wants, and whose end is therefore no failure. */
  static final String DISMISSED = "podrace.dev/dismissed";

  private static final String UNCOUNTED = "uncountedTerminatedPods";

  @Override
  public void sync(Manager parts) {
    Tree job = Tree.of(parts.view(Resources.JOBS).get(name));
    if (!job.exists()
        || !job.at("spec.managedBy")
            .orElse("kubernetes.io/job-controller")
            .is("kubernetes.io/job-controller")) {
      return;
    }
    Tree end =
        Stream.of("Complete", "Failed")
            .filter(type -> Conditions.isTrue(job, type))
            .map(type -> Conditions.of(job, type))
            .findFirst()
            .orElse(Tree.MISSING);
    if (end.exists()) {
      expire(parts, job, Times.parse(end.get("lastTransitionTime")));
      return;
    }
    JobPods pods = new JobPods(job, Owned.claim(parts, job, Resources.PODS, any -> true));
    Tree status = noteEnds(pods, suspension(parts, pods));
    boolean late =
        status.has("startTime")
            && !pods.spec("suspend").isTrue()
            && pods.spec("activeDeadlineSeconds").isSet()
            && parts.hasCome(
                Times.parse(status.get("startTime")) + pods.spec("activeDeadlineSeconds").number(),
                this);
    Optional<Tree> outcome = JobOutcome.of(pods, status, late);
    if (outcome.isPresent()) {
      status = announce(parts, status, outcome.get());
    }
    if (!status.equals(job.get("status"))) {
      // Each step needs the one before it in the store, and the write wakes this pass again.
      parts.report(Resources.JOBS, job, withCounts(pods, status));
      return;
    }
    pods.pods().stream()
        .filter(
            pod ->
                JobPods.isTracked(pod)
                    && (JobPods.hasSucceeded(pod)
                        || pods.hasFailed(pod)
                        || (outcome.isPresent() && isUncounted(job, pod))))
        .forEach(pod -> parts.patch(Resources.PODS, pod, UNTRACK));
    status = addUp(status);
    try {
      if (outcome.isPresent()) {
        status = finish(parts, pods, status, outcome.get());
      } else if (!Meta.isDeleting(job)) {
        new JobScaling(parts, pods, status, this).run();
      }
    } finally {
      parts.report(
          Resources.JOBS,
          job,
          withCounts(new JobPods(job, Owned.by(parts, job, Resources.PODS)), status));
    }
  }

  private void expire(Manager parts, Tree job, long ended) {
    Owned.by(parts, job, Resources.PODS).stream()
        .filter(JobPods::isTracked)
        .forEach(pod -> parts.patch(Resources.PODS, pod, UNTRACK));
    Tree life = job.at("spec.ttlSecondsAfterFinished");
    if (life.isSet() && !Meta.isDeleting(job) && parts.hasCome(ended + life.number(), this)) {
      parts
          .view(Resources.JOBS)
          .delete(Meta.target(job), new Deletion(Duration.ZERO, Deletion.Dependents.GO_FIRST));
    }
  }

  private static Tree suspension(Manager parts, JobPods pods) {
    Tree status = pods.job().get("status").withDefault(UNCOUNTED, Tree.EMPTY);
    if (pods.spec("suspend").isTrue()) {
      return announce(
          parts, status, Conditions.of("Suspended", true, "JobSuspended", "Job suspended"));
    }
    return Conditions.isTrue(pods.job(), "Suspended")
        ? announce(parts, status, Conditions.of("Suspended", false, "JobResumed", "Job resumed"))
            .with("startTime", Times.format(parts.now()))
        : status.withDefault("startTime", Times.format(parts.now()));
  }

  private static Tree announce(Manager parts, Tree status, Tree condition) {
    boolean known =
        status
            .get("conditions")
            .find("type", condition.get("type").text())
            .get("status")
            .equals(condition.get("status"));
    return known
        ? status
        : Conditions.set(
            status, condition.with("lastProbeTime", Times.format(parts.now())), parts.now());
  }

  private static boolean isUncounted(Tree job, Tree pod) {
    return job.get("status").get(UNCOUNTED).stream()
        .anyMatch(uids -> uids.items().contains(Tree.of(Meta.uid(pod))));
  }

  /** Puts the pods that have newly ended into the status. In a failing job, all the others fail. */
  private static Tree noteEnds(JobPods pods, Tree old) {
    Tree status = old;
    NavigableSet<Long> completed = pods.indexes(old.get("completedIndexes"));
    NavigableSet<Long> lost = pods.indexes(old.get("failedIndexes"));
    boolean failing = Conditions.isTrue(pods.job(), JobOutcome.FAILING);
    for (Tree pod : pods.pods()) {
      if (!JobPods.isTracked(pod) || isUncounted(pods.job(), pod)) {
        continue;
      }
      long index = JobPods.indexOf(pod);
      if (JobPods.hasSucceeded(pod) && pods.isIndexed()) {
        if (index >= 0 && index < pods.spec("completions").number()) {
          completed.add(index);
        }
      } else if (JobPods.hasSucceeded(pod)) {
        status = status.edit(UNCOUNTED + ".succeeded", uids -> uids.plus(Meta.uid(pod)));
      } else if ((failing || pods.hasFailed(pod)) && !pods.meets(pod, "Ignore")) {
        status = status.edit(UNCOUNTED + ".failed", uids -> uids.plus(Meta.uid(pod)));
        if (pods.countsByIndex()
            && !failing
            && (pods.meets(pod, "FailIndex")
                || pods.failuresAt(pod) > pods.spec("backoffLimitPerIndex").number())) {
          lost.add(index);
        }
      }
    }
    return !pods.isIndexed()
        ? status
        : status
            .with("succeeded", Tree.of(completed.size()).unlessZero())
            .with("completedIndexes", Tree.of(Indexes.format(completed)).unlessZero())
            .with("failedIndexes", Tree.when(pods.countsByIndex(), Indexes.format(lost)));
  }

  private static Tree addUp(Tree status) {
    return status
        .with("succeeded", Tree.of(JobOutcome.count(status, "succeeded")).unlessZero())
        .with("failed", Tree.of(JobOutcome.count(status, "failed")).unlessZero())
        .with(UNCOUNTED, Tree.EMPTY);
  }

  /** Stops what still runs. The job has ended only when all of it has. */
  private static Tree finish(Manager parts, JobPods pods, Tree status, Tree outcome) {
    boolean fails = outcome.get("type").is(JobOutcome.FAILING);
    for (Tree pod : pods.active()) {
      parts.patch(Resources.PODS, pod, UNTRACK);
      Pods.delete(parts, pods.job(), pod);
    }
    if (!pods.pods().stream().allMatch(Meta::isTerminal)) {
      return status;
    }
    parts
        .recorder()
        .record(
            pods.job(),
            fails,
            fails ? outcome.get("reason").text() : "Completed",
            fails ? outcome.get("message").text() : "Job completed");
    return announce(parts, status, outcome.with("type", fails ? "Failed" : "Complete"))
        .with("completionTime", Tree.when(!fails, Times.format(parts.now())));
  }

  private static Tree withCounts(JobPods pods, Tree status) {
    return status
        .with("active", Tree.of(pods.active().size()).unlessZero())
        .with("ready", pods.active().stream().filter(Pods::isReady).count())
        .with("terminating", pods.terminating().size());
  }
}
