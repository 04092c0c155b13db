package dev.podrace.stress.port;

import java.util.List;
import java.util.stream.Stream;

/** The harness of every in-memory port. */
final class PortHarnesses {
  static final String EACH = "dev.podrace.stress.port.PortHarnesses#selected";

  static final List<PortHarness<?>> ALL =
      List.of(
          ApiServerHarness.HARNESS,
          VolumesHarness.HARNESS,
          ImagesHarness.HARNESS,
          EngineHarness.HARNESS,
          ManifestsHarness.HARNESS,
          NodeHarness.HARNESS,
          StoreHarness.HARNESS);

  private PortHarnesses() {}

  /** Returns those whose name matches the regular expression {@code stress.only}, if it is set. */
  static Stream<PortHarness<?>> selected() {
    String only = System.getProperty("stress.only", ".*");
    return ALL.stream().filter(harness -> harness.name().matches(only));
  }
}
