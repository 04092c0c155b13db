package dev.podrace.cli.report;

import java.util.Optional;

/** What one shard of a run has found. The names of a result's components are its stored format. */
public sealed interface ShardResults<T extends ShardResults<T>>
    permits CheckResults, StressResults {
  /** Says who wrote it, and which shard it is. */
  Origin origin();

  /** Says how the two cannot be parts of one run, other than by their origins. */
  Optional<String> conflictWith(T other);
}
