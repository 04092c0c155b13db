package dev.podrace.junit;

import dev.podrace.junit.internal.pod.Detail;
import dev.podrace.junit.internal.pod.Fact;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodUid;
import dev.podrace.spec.history.Update;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The facts that the pods showed when days last passed. All others have only just come to be. */
record Ages(Map<PodUid, Set<Fact>> old) {
  static final Ages FRESH = new Ages(Map.of());

  /** The pods that run at the start were created so long before all else, unless they tie. */
  private static final Duration HEAD_START = Duration.ofSeconds(2);

  private static final Set<String> READINESS =
      Set.of(PodCondition.READY, PodCondition.CONTAINERS_READY);

  /** Returns the ages once days have passed over these pods, as far as they are read. */
  static Ages after(List<Pod> pods, Reading reading) {
    Map<PodUid, Set<Fact>> old = new HashMap<>();
    for (Pod pod : pods) {
      old.put(
          pod.uid(),
          factsOf(pod).stream()
              .filter(fact -> matters(fact.detail(), reading))
              .collect(Collectors.toUnmodifiableSet()));
    }
    old.values().removeIf(Set::isEmpty);
    return new Ages(Map.copyOf(old));
  }

  Function<Fact, Duration> of(Pod pod, boolean hasHeadStart) {
    Set<Fact> known = old.getOrDefault(pod.uid(), Set.of());
    return fact ->
        (known.contains(fact) && !hasTurnedBack(fact, pod, known) ? Stamp.DAYS : Duration.ZERO)
            .plus(hasHeadStart && fact.equals(Fact.CREATED) ? HEAD_START : Duration.ZERO);
  }

  /** A pod that is Ready with a new container was not so all along, nor unready with a new exit. */
  private static boolean hasTurnedBack(Fact fact, Pod pod, Set<Fact> known) {
    return fact.detail() == Detail.CONDITION_TIMES
        && READINESS.contains(fact.subject())
        && factsOf(pod).stream()
            .filter(each -> each.detail() == Detail.CONTAINER_TIMES && each.up() == fact.up())
            .filter(each -> fact.up() || !isOrdinaryInit(pod, each.subject()))
            .anyMatch(each -> !known.contains(each));
  }

  private static boolean isOrdinaryInit(Pod pod, String container) {
    return pod.spec().container(container).filter(pod.spec()::isOrdinaryInit).isPresent();
  }

  private static boolean matters(Detail detail, Reading reading) {
    return reading.varies(detail)
        || (detail == Detail.CONTAINER_TIMES && reading.varies(Detail.CONDITION_TIMES));
  }

  private static Set<Fact> factsOf(Pod pod) {
    return Fact.in(Update.Shown.of(pod, false));
  }
}
