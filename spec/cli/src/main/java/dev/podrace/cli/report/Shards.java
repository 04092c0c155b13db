package dev.podrace.cli.report;

import dev.podrace.cli.io.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The files of one run that are at hand, in the order of their shards. */
record Shards<T extends ShardResults<T>>(List<T> present) {
  /** Refuses files that are not parts of one run. */
  static <T extends ShardResults<T>> Shards<T> of(Map<Path, T> files) {
    TreeMap<Integer, Map.Entry<Path, T>> byShard = new TreeMap<>();
    for (Map.Entry<Path, T> file : files.entrySet()) {
      int shard = file.getValue().origin().shard();
      if (!byShard.isEmpty()) {
        Map.Entry<Path, T> known = byShard.getOrDefault(shard, byShard.firstEntry().getValue());
        Optional<String> conflict = conflict(known.getValue(), file.getValue());
        if (conflict.isPresent()) {
          throw new BadInput(
              "%s and %s are not parts of one run: %s. Remove the older, or use another folder"
                  .formatted(known.getKey(), file.getKey(), conflict.get()));
        }
      }
      byShard.put(shard, file);
    }
    return new Shards<>(byShard.values().stream().map(Map.Entry::getValue).toList());
  }

  private static <T extends ShardResults<T>> Optional<String> conflict(T first, T second) {
    Origin one = first.origin();
    Origin other = second.origin();
    if (!one.podrace().equals(other.podrace())) {
      return Optional.of(
          "two builds wrote them, podrace " + one.podrace() + " and " + other.podrace());
    }
    if (one.shards() != other.shards()) {
      return Optional.of(
          "they split it into " + one.shards() + " and " + other.shards() + " parts");
    }
    return one.shard() == other.shard()
        ? Optional.of("both hold shard " + one.shard() + "/" + one.shards())
        : first.conflictWith(second);
  }

  /** Names those that are absent, as in "shards 2, 5 to 9 of 24", unless all are. */
  Optional<String> missing() {
    long count = present.isEmpty() ? 0 : present.get(0).origin().shards();
    if (count == present.size()) {
      return Optional.empty();
    }
    List<String> gaps = new ArrayList<>();
    long next = 1;
    for (T each : present) {
      addGap(gaps, next, each.origin().shard() - 1L);
      next = each.origin().shard() + 1L;
    }
    addGap(gaps, next, count);
    return Optional.of(
        (count - present.size() == 1 ? "shard " : "shards ")
            + String.join(", ", gaps)
            + " of "
            + count);
  }

  private static void addGap(List<String> gaps, long first, long last) {
    if (first == last) {
      gaps.add(Long.toString(first));
    } else if (first < last) {
      gaps.add(first + (first + 1 == last ? ", " : " to ") + last);
    }
  }
}
