package dev.podrace.bench.component;

import dev.podrace.model.component.Concurrency;
import java.util.Locale;
import java.util.function.BiFunction;

/** The components that are measured. */
public enum Subject {
  WORKERS(Workloads::workers),
  BACK_OFFS(Workloads::backOffs),
  POD_CACHE(Workloads::podCache),
  STATUS_STORE(Workloads::statusStore),
  PROBE_RESULTS(Workloads::probeResults),
  STATIC_POD_SLOTS(Workloads::staticPodSlots),
  NETWORK_READINESS(Workloads::networkReadiness),
  ADDRESS_POOL(Workloads::addressPool),
  HEALTH_TRACKER((kind, pods) -> Workloads.healthTracker(kind)),
  SCHEDULER_CACHE(Workloads::schedulerCache),
  SCHEDULING_QUEUE(Workloads::schedulingQueue),
  STATUS_CACHE((kind, pods) -> Workloads.statusCache(kind));

  @SuppressWarnings("ImmutableEnumChecker") // None captures anything.
  private final BiFunction<Concurrency, Pods, Workload> workload;

  Subject(BiFunction<Concurrency, Pods, Workload> workload) {
    this.workload = workload;
  }

  Workload filled(Concurrency kind, int pods) {
    return workload.apply(kind, new Pods(pods));
  }

  boolean holdsPods() {
    return this != HEALTH_TRACKER && this != STATUS_CACHE;
  }

  /** Returns its name in the tables and on the command line. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
