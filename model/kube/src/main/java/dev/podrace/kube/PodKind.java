package dev.podrace.kube;

import dev.podrace.model.pod.RestartPolicy;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of object that have a pod: where it is, and which restart policies it may have. */
enum PodKind {
  POD("Pod", "", ""),
  POD_TEMPLATE("PodTemplate", "", "template"),
  REPLICATION_CONTROLLER("ReplicationController", "", "spec.template"),
  DEPLOYMENT("Deployment", "apps", "spec.template"),
  STATEFUL_SET("StatefulSet", "apps", "spec.template"),
  DAEMON_SET("DaemonSet", "apps", "spec.template"),
  REPLICA_SET("ReplicaSet", "apps", "spec.template"),
  JOB("Job", "batch", "spec.template"),
  CRON_JOB("CronJob", "batch", "spec.jobTemplate.spec.template");

  final String apiName;
  private final String group;
  private final String templatePath;

  PodKind(String apiName, String group, String templatePath) {
    this.apiName = apiName;
    this.group = group;
    this.templatePath = templatePath;
  }

  /** Finds a kind. A custom resource may borrow its name, but has a dot in its group. */
  static Optional<PodKind> of(String apiVersion, String kind) {
    return Arrays.stream(values())
        .filter(each -> each.apiName.equals(kind) && !apiVersion.contains("."))
        .findFirst();
  }

  /** Returns the mapping that has the pod's metadata and spec. */
  Field template(Field object) {
    Field at = object;
    for (String key : templatePath.split("\\.", -1)) {
      at = key.isEmpty() ? at : at.get(key).mapping();
    }
    return at;
  }

  boolean allows(RestartPolicy policy) {
    return this == POD
        || this == POD_TEMPLATE
        || group.equals("batch") != (policy == RestartPolicy.ALWAYS);
  }
}
