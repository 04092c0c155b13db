package dev.podrace.junit.internal.world;

import dev.podrace.junit.internal.pod.Fact;
import java.util.Set;

/**
 * How far its kubelet has got with one pod.
 *
 * @param old the facts that it showed when days last passed
 */
public record PodRun(String uid, PodLife life, PodLife.Point point, Set<Fact> old) {
  PodRun at(PodLife.Point other) {
    return new PodRun(uid, life, other, old);
  }
}
