package dev.podrace.cli.report;

import dev.podrace.cli.io.Build;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/**
 * Where a result file comes from.
 *
 * @param podrace the version and build that wrote it
 * @param shard which of the {@code shards} it holds, counted from 1
 * @param time when it was written, in UTC
 */
public record Origin(String podrace, int shard, int shards, String platform, String time) {
  /** Refuses a shard that is not among the shards. */
  public Origin {
    List.of(podrace, platform, time).forEach(Objects::requireNonNull);
    if (shard < 1 || shard > shards) {
      throw new IllegalArgumentException("no shard " + shard + " of " + shards);
    }
  }

  /** Returns this process, at this moment. */
  public static Origin now(int shard, int shards) {
    String platform =
        "Java %s, %s %s, %s CPUs"
            .formatted(
                Runtime.version().feature(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
    String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    return new Origin(Build.id(), shard, shards, platform, time);
  }

  String part() {
    return shard + "-of-" + shards;
  }
}
