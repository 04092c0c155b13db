package dev.podrace.kube;

import dev.podrace.model.pod.RestartPolicy;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ReplicationController;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of object that have a pod: where it is, and which restart policies it may have. */
enum PodKind {
  POD(Pod.class, ""),
  POD_TEMPLATE(io.fabric8.kubernetes.api.model.PodTemplate.class, "template"),
  REPLICATION_CONTROLLER(ReplicationController.class, "spec.template"),
  DEPLOYMENT(Deployment.class, "spec.template"),
  STATEFUL_SET(StatefulSet.class, "spec.template"),
  DAEMON_SET(DaemonSet.class, "spec.template"),
  REPLICA_SET(ReplicaSet.class, "spec.template"),
  JOB(Job.class, "spec.template"),
  CRON_JOB(CronJob.class, "spec.jobTemplate.spec.template");

  final Class<?> type;
  final String apiName;

  /** Leads to the mapping that has the pod's metadata and spec. */
  final String templatePath;

  PodKind(Class<?> type, String templatePath) {
    this.type = type;
    this.apiName = type.getSimpleName();
    this.templatePath = templatePath;
  }

  /** Finds a kind. A custom resource may borrow its name, but has a dot in its group. */
  static Optional<PodKind> of(String apiVersion, String kind) {
    return Arrays.stream(values())
        .filter(each -> each.apiName.equals(kind) && !apiVersion.contains("."))
        .findFirst();
  }

  boolean allows(RestartPolicy policy) {
    return this == POD
        || this == POD_TEMPLATE
        || (this == JOB || this == CRON_JOB) != (policy == RestartPolicy.ALWAYS);
  }
}
