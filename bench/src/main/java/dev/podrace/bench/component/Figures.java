package dev.podrace.bench.component;

import java.io.Serializable;
import org.openjdk.jmh.util.Statistics;

/** What one implementation gave under one load. Times are NaN where none were sampled. */
record Figures(
    Load load,
    double opsPerMicro,
    double p99Nanos,
    double p999Nanos,
    double bytesPerOp,
    double interference)
    implements Serializable {
  Figures with(Statistics nanos) {
    return new Figures(
        load,
        opsPerMicro,
        nanos.getPercentile(99),
        nanos.getPercentile(99.9),
        bytesPerOp,
        interference);
  }

  double nanosPerOp() {
    return 1_000 / opsPerMicro;
  }
}
