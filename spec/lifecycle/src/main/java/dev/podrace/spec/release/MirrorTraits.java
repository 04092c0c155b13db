package dev.podrace.spec.release;

import dev.podrace.model.mirror.StaticPodSlots;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.status.StatusStore;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.world.SubstitutedNode;
import java.util.Optional;

/** Substitutes for how real kubelets pair static pods with each other and with mirror pods. */
final class MirrorTraits {
  private MirrorTraits() {}

  /**
   * The writer asks by the mirror pod's UID whether containers could run, and no worker has that.
   */
  static void holdsNothingBack(SubstitutedNode node) {
    if (node.mayHaveStaticPods()) {
      node.seams()
          .replace(
              StatusStore::get,
              (statuses, uid) ->
                  statuses
                      .get(uid)
                      .map(
                          stored ->
                              stored.pod().isStatic()
                                  ? Kubelet134Oddities.letOut(stored)
                                  : stored));
    }
  }

  /** A mirror pod counts as that of whichever static pod has its name, whatever their hashes. */
  static void pairsByName(SubstitutedNode node) {
    if (node.mayHaveStaticPods()) {
      node.seams()
          .replace(
              ApiServer::getPod,
              (api, name) ->
                  api.getPod(name)
                      .map(
                          pod ->
                              pod.mirrorOf()
                                  .flatMap(any -> wantedUnder(name, node))
                                  .map(uid -> asMirrorOf(uid, pod))
                                  .orElse(pod)));
    }
  }

  /** The slots are in memory, and a pod that only the runtime knows never asks for one. */
  static void givesOrphansNoSlot(SubstitutedNode node) {
    if (node.mayHaveStaticPods()) {
      node.seams()
          .replaceVoid(
              PodWorkers::add,
              (workers, worker) -> {
                if (worker.removed() && worker.pod().isStatic()) {
                  node.seams()
                      .shipped(StaticPodSlots.class)
                      .release(worker.pod().name(), worker.pod().uid());
                }
                workers.add(worker);
              });
    }
  }

  private static Optional<PodUid> wantedUnder(PodName name, SubstitutedNode node) {
    PodWorkers workers = node.seams().shipped(PodWorkers.class);
    return workers.uids().stream()
        .filter(
            uid ->
                workers
                    .configOf(uid)
                    .filter(
                        each ->
                            !each.removed()
                                && each.pod().isStatic()
                                && each.pod().name().equals(name))
                    .isPresent())
        .findFirst();
  }

  private static Pod asMirrorOf(PodUid uid, Pod mirror) {
    return new Pod(
        mirror.uid(),
        mirror.manifest(),
        mirror.source(),
        Optional.of(uid),
        mirror.deletionGracePeriod(),
        mirror.status());
  }
}
