package dev.podrace.model.api.tree;

/** The store's names for the built-in kinds that have rules or controllers: plural, then group. */
public final class Resources {
  public static final String PODS = "pods";
  public static final String NODES = "nodes";
  public static final String NAMESPACES = "namespaces";
  public static final String SERVICES = "services";
  public static final String ENDPOINTS = "endpoints";
  public static final String EVENTS = "events";
  public static final String CONFIG_MAPS = "configmaps";
  public static final String SECRETS = "secrets";
  public static final String ACCOUNTS = "serviceaccounts";
  public static final String CLAIMS = "persistentvolumeclaims";
  public static final String VOLUMES = "persistentvolumes";
  public static final String DEPLOYMENTS = "deployments.apps";
  public static final String REPLICA_SETS = "replicasets.apps";
  public static final String STATEFUL_SETS = "statefulsets.apps";
  public static final String DAEMON_SETS = "daemonsets.apps";
  public static final String REVISIONS = "controllerrevisions.apps";
  public static final String JOBS = "jobs.batch";
  public static final String CRON_JOBS = "cronjobs.batch";
  public static final String SLICES = "endpointslices.discovery.k8s.io";
  public static final String BUDGETS = "poddisruptionbudgets.policy";
  public static final String LEASES = "leases.coordination.k8s.io";
  public static final String STORAGE_CLASSES = "storageclasses.storage.k8s.io";
  public static final String DEFINITIONS = "customresourcedefinitions.apiextensions.k8s.io";

  private Resources() {}
}
