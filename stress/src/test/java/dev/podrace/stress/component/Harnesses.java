package dev.podrace.stress.component;

import java.util.List;
import java.util.stream.Stream;

/** Every harness. */
final class Harnesses {
  static final List<Harness<?, ?>> ALL =
      List.of(
          CellsHarness.HARNESS,
          PodWorkersHarness.HARNESS,
          BackOffsHarness.HARNESS,
          PodCacheHarness.HARNESS,
          StatusStoreHarness.HARNESS,
          ProbeResultsHarness.HARNESS,
          StaticPodSlotsHarness.HARNESS,
          HealthTrackerHarness.HARNESS,
          NetworkReadinessHarness.HARNESS,
          AddressPoolHarness.HARNESS,
          VolumeStatesHarness.HARNESS,
          SchedulerCacheHarness.HARNESS,
          SchedulingQueueHarness.HARNESS,
          StatusCacheHarness.HARNESS);

  private Harnesses() {}

  /** Returns those whose name matches the regular expression {@code stress.only}, if it is set. */
  static Stream<Harness<?, ?>> selected() {
    String only = System.getProperty("stress.only", ".*");
    return ALL.stream().filter(harness -> harness.name().matches(only));
  }
}
