package dev.podrace.bench.component;

/** What one implementation gave under one load. The p99 is NaN where it was not sampled. */
record Figures(Load load, double opsPerMicro, double p99Nanos, double bytesPerOp) {
  /** Reads what {@link #line} wrote in another JVM. */
  static Figures parse(String line) {
    String[] words = line.split(" ", -1);
    return new Figures(
        new Load(
            Integer.parseInt(words[0]),
            Integer.parseInt(words[1]),
            Integer.parseInt(words[2]),
            Integer.parseInt(words[3])),
        Double.parseDouble(words[4]),
        Double.parseDouble(words[5]),
        Double.parseDouble(words[6]));
  }

  String line() {
    return "%s %s %s %s %s %s %s"
        .formatted(
            load.pods(),
            load.idlePods(),
            load.writePercent(),
            load.threads(),
            opsPerMicro,
            p99Nanos,
            bytesPerOp);
  }

  double nanosPerOp() {
    return 1_000 / opsPerMicro;
  }
}
