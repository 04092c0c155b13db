package dev.podrace.example.watchers;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Replaces the members of a set with a new revision, one at a time.
 *
 * @param isUp says whether a member counts as serving
 */
record Rollout(Predicate<Pod> isUp, Consumer<Pod> create, Consumer<Pod> delete) {
  static final List<String> MEMBERS = List.of("a", "b");

  static Pod member(String name, int revision) {
    return new PodBuilder()
        .withNewMetadata()
        .withName(name)
        .addToLabels("revision", String.valueOf(revision))
        .endMetadata()
        .withNewSpec()
        .addNewContainer()
        .withName("main")
        .withImage("store:" + revision)
        .endContainer()
        .endSpec()
        .build();
  }

  static boolean isNew(Pod pod) {
    return "2".equals(pod.getMetadata().getLabels().get("revision"));
  }

  void reconcile(List<Pod> pods) {
    for (String name : MEMBERS) {
      if (pods.stream().noneMatch(pod -> pod.getMetadata().getName().equals(name))) {
        create.accept(member(name, 2));
        return;
      }
    }
    if (pods.stream().allMatch(isUp)) {
      pods.stream()
          .filter(pod -> !isNew(pod) && pod.getMetadata().getDeletionTimestamp() == null)
          .findFirst()
          .ifPresent(delete);
    }
  }
}
