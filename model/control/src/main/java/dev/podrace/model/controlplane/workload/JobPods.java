package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Conditions;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Times;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Pods;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Predicate;

/** A job with its pods, and what the job's spec makes of them. */
record JobPods(Tree job, List<Tree> pods) {
  static final String INDEX = "batch.kubernetes.io/job-completion-index";
  static final String FAILURES = "batch.kubernetes.io/job-index-failure-count";
  private static final long FIRST_DELAY = 10;
  private static final long LONGEST_DELAY = 600;

  /** A rule of the failure policy that a pod has met. */
  record Match(String action, String message) {}

  Tree spec(String key) {
    return job.get("spec").get(key);
  }

  boolean isIndexed() {
    return spec("completionMode").is("Indexed");
  }

  boolean countsByIndex() {
    return spec("backoffLimitPerIndex").isSet();
  }

  boolean waitsForFailure() {
    return spec("podReplacementPolicy").is("Failed");
  }

  List<Tree> active() {
    return pods.stream().filter(Pods::isActive).toList();
  }

  List<Tree> terminating() {
    return pods.stream().filter(pod -> Meta.isDeleting(pod) && !Meta.isTerminal(pod)).toList();
  }

  static boolean isTracked(Tree pod) {
    return Meta.hasFinalizer(pod, SyncJob.TRACKING);
  }

  static boolean hasSucceeded(Tree pod) {
    return pod.at("status.phase").is("Succeeded");
  }

  static long indexOf(Tree pod) {
    return Amounts.of(Meta.annotation(pod, INDEX).orElse(-1)).longValue();
  }

  /** A pod that is being deleted has failed, unless the job waits to see how it ends. */
  boolean hasFailed(Tree pod) {
    return pod.at("status.phase").is("Failed")
        || (Meta.isDeleting(pod) && !hasSucceeded(pod) && !waitsForFailure());
  }

  NavigableSet<Long> indexes(Tree text) {
    return Indexes.parse(text.text(), spec("completions").number());
  }

  boolean meets(Tree pod, String action) {
    return match(pod).filter(rule -> rule.action().equals(action)).isPresent();
  }

  /** Returns the first rule of the failure policy that a failed pod meets. */
  Optional<Match> match(Tree pod) {
    List<Tree> rules = spec("podFailurePolicy").get("rules").items();
    for (int i = 0; i < rules.size(); i++) {
      Tree rule = rules.get(i);
      String action = rule.get("action").text();
      String end = " matching " + action + " rule at index " + i;
      Tree codes = rule.get("onExitCodes");
      for (Tree status : Pods.containerStatuses(pod).toList()) {
        Tree code = status.at("state.terminated.exitCode");
        if (codes.isSet()
            && code.number() != 0
            && codes.get("containerName").orElse(status.get("name")).equals(status.get("name"))
            && codes.get("values").items().contains(code) == codes.get("operator").is("In")) {
          return Optional.of(
              new Match(
                  action,
                  "Container "
                      + status.get("name").text()
                      + " for pod "
                      + Meta.key(pod)
                      + " failed with exit code "
                      + code
                      + end));
        }
      }
      for (Tree wanted : rule.get("onPodConditions").items()) {
        if (Conditions.of(pod, wanted.get("type").text())
            .get("status")
            .equals(wanted.get("status").orElse("True"))) {
          return Optional.of(
              new Match(
                  action,
                  "Pod " + Meta.key(pod) + " has condition " + wanted.get("type").text() + end));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns how often this failed pod's index has failed, itself included. */
  long failuresAt(Tree pod) {
    return Amounts.of(Meta.annotation(pod, FAILURES)).longValue() + (meets(pod, "Ignore") ? 0 : 1);
  }

  /** Returns when the next pod may be made: the delay doubles with each failure since a success. */
  long notBefore(Predicate<Tree> among) {
    long success =
        pods.stream()
            .filter(among)
            .filter(JobPods::hasSucceeded)
            .mapToLong(JobPods::endOf)
            .max()
            .orElse(-1);
    long[] failures =
        pods.stream()
            .filter(among)
            .filter(pod -> hasFailed(pod) && !Meta.annotation(pod, SyncJob.DISMISSED).exists())
            .mapToLong(JobPods::endOf)
            .filter(end -> end > success)
            .sorted()
            .toArray();
    return failures.length == 0
        ? 0
        : failures[failures.length - 1]
            + Math.min(LONGEST_DELAY, FIRST_DELAY << Math.min(failures.length - 1, 6));
  }

  private static long endOf(Tree pod) {
    long exit =
        Pods.containerStatuses(pod)
            .mapToLong(each -> Times.parse(each.at("state.terminated.finishedAt")))
            .max()
            .orElse(0);
    long deleted =
        Times.parse(pod.at("metadata.deletionTimestamp"))
            - pod.at("metadata.deletionGracePeriodSeconds").number();
    return Meta.isTerminal(pod) && exit > 0 ? exit : Math.max(Meta.created(pod), deleted);
  }
}
