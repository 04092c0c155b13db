package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Pods;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether a job is to end, and how. */
final class JobOutcome {
  static final String FAILING = "FailureTarget";
  static final String SUCCEEDING = "SuccessCriteriaMet";

  private JobOutcome() {}

  /** Returns the condition that announces the end. The status counts all that has finished. */
  static Optional<Tree> of(JobPods job, Tree status, boolean pastDeadline) {
    Tree announced =
        status
            .get("conditions")
            .filter(
                each ->
                    each.get("status").is("True")
                        && (each.get("type").is(FAILING) || each.get("type").is(SUCCEEDING)));
    if (announced.exists()) {
      return Optional.of(announced.get(0));
    }
    Optional<JobPods.Match> fatal =
        job.pods().stream()
            .filter(pod -> JobPods.isTracked(pod) && job.hasFailed(pod))
            .flatMap(pod -> job.match(pod).stream())
            .filter(rule -> rule.action().equals("FailJob"))
            .findFirst();
    if (fatal.isPresent()) {
      return failing("PodFailurePolicy", fatal.get().message());
    }
    long limit = job.spec("backoffLimit").number();
    long restarts =
        job.job().at("spec.template.spec.restartPolicy").is("OnFailure")
            ? job.pods().stream()
                .filter(pod -> !Meta.isTerminal(pod))
                .mapToLong(Pods::restarts)
                .sum()
            : 0;
    if (count(status, "failed") > limit || restarts >= Math.max(1, limit)) {
      return failing("BackoffLimitExceeded", "Job has reached the specified backoff limit");
    }
    if (pastDeadline) {
      return failing("DeadlineExceeded", "Job was active longer than specified deadline");
    }
    long succeeded = count(status, "succeeded");
    long failedIndexes = job.indexes(status.get("failedIndexes")).size();
    if (failedIndexes > job.spec("maxFailedIndexes").number(Long.MAX_VALUE)) {
      return failing(
          "MaxFailedIndexesExceeded",
          "Job has exceeded the specified maximal number of failed indexes");
    }
    if (failedIndexes > 0 && failedIndexes + succeeded >= job.spec("completions").number()) {
      return failing("FailedIndexes", "Job has failed indexes");
    }
    List<Tree> rules = job.spec("successPolicy").get("rules").items();
    for (int i = 0; i < rules.size(); i++) {
      if (isMet(job, rules.get(i), job.indexes(status.get("completedIndexes")))) {
        return Optional.of(
            Conditions.of(SUCCEEDING, true, "SuccessPolicy", "Matched rules at index " + i));
      }
    }
    return succeeded >= job.spec("completions").number(1) && job.active().isEmpty()
        ? Optional.of(
            Conditions.of(
                SUCCEEDING,
                true,
                "CompletionsReached",
                "Reached expected number of succeeded pods"))
        : Optional.empty();
  }

  /** Returns how many pods have ended so, with those that still wait to be added up. */
  static long count(Tree status, String end) {
    return status.get(end).number() + status.get("uncountedTerminatedPods").get(end).size();
  }

  private static boolean isMet(JobPods job, Tree rule, Set<Long> completed) {
    Set<Long> wanted =
        rule.has("succeededIndexes") ? job.indexes(rule.get("succeededIndexes")) : completed;
    return wanted.stream().filter(completed::contains).count()
        >= Math.max(1, rule.get("succeededCount").number(wanted.size()));
  }

  private static Optional<Tree> failing(String reason, String message) {
    return Optional.of(Conditions.of(FAILING, true, reason, message));
  }
}
