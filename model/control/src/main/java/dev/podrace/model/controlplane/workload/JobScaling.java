package dev.podrace.model.controlplane.workload;

import dev.podrace.model.api.Patch;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.driver.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Gives a job that has not ended as many pods as it may have now. */
record JobScaling(Manager parts, JobPods job, Tree status, Stage<Manager> pass) {
  private static final int BURST = 500;

  void run() {
    long succeeded = status.get("succeeded").number();
    List<Tree> active = new ArrayList<>(job.active().stream().sorted(Pods.LEAST_LOSS).toList());
    long left =
        job.spec("completions").isSet()
            ? job.spec("completions").number() - succeeded
            : succeeded > 0 ? active.size() : Long.MAX_VALUE;
    long wanted =
        job.spec("suspend").isTrue()
            ? 0
            : Math.max(0, Math.min(left, job.spec("parallelism").number()));
    Set<Long> taken = new HashSet<>();
    List<Tree> spare =
        new ArrayList<>(
            active.stream()
                .filter(
                    pod ->
                        job.isIndexed()
                            && (JobPods.indexOf(pod) >= job.spec("completions").number()
                                || !taken.add(JobPods.indexOf(pod))))
                .toList());
    active.removeAll(spare);
    spare.addAll(active.subList(0, (int) Math.max(0, active.size() - wanted)));
    for (Tree pod : spare) {
      parts.patch(Resources.PODS, pod, new Dismiss());
      Pods.delete(parts, job.job(), pod);
    }
    List<Tree> awaited = job.waitsForFailure() ? job.terminating() : List.of();
    long missing = Math.min(BURST, wanted - active.size() - awaited.size());
    if (missing <= 0
        || (!job.countsByIndex() && !parts.hasCome(job.notBefore(any -> true), pass))) {
      return;
    }
    Tree pod =
        Pods.fromTemplate(job.job(), job.spec("template"))
            .edit(Meta.FINALIZERS, all -> all.plus(SyncJob.TRACKING));
    if (!job.isIndexed()) {
      LongStream.range(0, missing).forEach(any -> Pods.create(parts, job.job(), pod));
      return;
    }
    awaited.forEach(each -> taken.add(JobPods.indexOf(each)));
    taken.addAll(job.indexes(status.get("completedIndexes")));
    taken.addAll(job.indexes(status.get("failedIndexes")));
    LongStream.range(0, job.spec("completions").number())
        .filter(index -> !taken.contains(index))
        .filter(
            index ->
                !job.countsByIndex()
                    || parts.hasCome(job.notBefore(each -> JobPods.indexOf(each) == index), pass))
        .limit(missing)
        .forEach(index -> Pods.create(parts, job.job(), indexed(pod, index)));
  }

  private record Dismiss() implements Patch<Tree> {
    @Override
    public Tree applyTo(Tree pod) {
      return SyncJob.UNTRACK
          .applyTo(pod)
          .edit(Meta.ANNOTATIONS, all -> all.with(SyncJob.DISMISSED, "true"));
    }
  }

  private Tree indexed(Tree pod, long index) {
    String text = Long.toString(index);
    String name = Meta.name(job.job());
    long failures =
        job.pods().stream()
            .filter(
                each ->
                    job.countsByIndex() && JobPods.indexOf(each) == index && job.hasFailed(each))
            .mapToLong(job::failuresAt)
            .max()
            .orElse(0);
    Tree variable =
        Tree.map("name", "JOB_COMPLETION_INDEX")
            .withAt("valueFrom.fieldRef.fieldPath", "metadata.labels['" + JobPods.INDEX + "']");
    UnaryOperator<Tree> told =
        all ->
            all.mapItems(
                each ->
                    each.edit(
                        "env",
                        env ->
                            env.find("name", "JOB_COMPLETION_INDEX").exists()
                                ? env
                                : env.plus(variable)));
    return pod.withAt(
            "metadata.generateName",
            name.substring(0, Math.min(name.length(), 56 - text.length())) + "-" + text + "-")
        .withAt("spec.hostname", name + "-" + text)
        .edit(Meta.LABELS, all -> all.with(JobPods.INDEX, text))
        .edit(
            Meta.ANNOTATIONS,
            all ->
                all.with(JobPods.INDEX, text)
                    .with(
                        JobPods.FAILURES, Tree.when(job.countsByIndex(), Long.toString(failures))))
        .edit("spec.containers", told)
        .edit("spec.initContainers", told);
  }
}
