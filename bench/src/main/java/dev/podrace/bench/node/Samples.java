package dev.podrace.bench.node;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All that was measured of nodes of one size. */
final class Samples {
  private final Map<Cost, List<Double>> values = new EnumMap<>(Cost.class);

  void add(Cost cost, double value) {
    values.computeIfAbsent(cost, any -> new ArrayList<>()).add(value);
  }

  double median(Cost cost) {
    return median(requireNonNull(values.get(cost)));
  }

  static double median(List<Double> all) {
    return all.stream().sorted().toList().get(all.size() / 2);
  }
}
