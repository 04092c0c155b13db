package dev.podrace.bench.component;

import java.io.Serializable;

/** What one implementation gave under one load. The p99 is NaN where it was not sampled. */
record Figures(
    Load load, double opsPerMicro, double p99Nanos, double bytesPerOp, double interference)
    implements Serializable {
  Figures withP99(double nanos) {
    return new Figures(load, opsPerMicro, nanos, bytesPerOp, interference);
  }

  double nanosPerOp() {
    return 1_000 / opsPerMicro;
  }
}
