package dev.podrace.model.decision;

import static java.util.stream.Collectors.groupingBy;

import dev.podrace.model.pod.PodUid;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Compares two listings of sandboxes, or of containers. */
public final class ListingDiff {
  private ListingDiff() {}

  /** Returns, in order, the pods whose own entries differ. How pods are mixed does not count. */
  public static <T> List<PodUid> between(List<T> old, List<T> listed, Function<T, PodUid> podOf) {
    List<T> latest = List.copyOf(listed); // A port's list may be slow to index.
    // A common start and end change no pod's answer, and on a quiet node they are nearly all.
    int shorter = Math.min(old.size(), latest.size());
    int start = 0;
    while (start < shorter && Objects.equals(old.get(start), latest.get(start))) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && Objects.equals(old.get(old.size() - 1 - end), latest.get(latest.size() - 1 - end))) {
      end++;
    }
    Map<PodUid, List<T>> before =
        old.subList(start, old.size() - end).stream().collect(groupingBy(podOf));
    Map<PodUid, List<T>> after =
        latest.subList(start, latest.size() - end).stream().collect(groupingBy(podOf));
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(
            uid -> !before.getOrDefault(uid, List.of()).equals(after.getOrDefault(uid, List.of())))
        .sorted()
        .distinct()
        .toList();
  }
}
