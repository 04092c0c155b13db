package dev.podrace.audit.rule;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Stall}s that last while their kubelet works. A watch has no clock, and a silent
 * node explains any delay, so time passes only by the containers that a node starts.
 *
 * <p>A start in the stalled pod proves the stall. One in another pod does not quite, since the
 * watch may have lost the update that ended it.
 *
 * <p>Such a start counts only in the same file, and is reported at a second one 2 minutes later or
 * at the end of the input.
 */
final class Stalls {
  /** A kubelet that has been away may start one pod before it reports on the next. */
  private static final Duration CATCHING_UP = Duration.ofMinutes(2);

  /** Clusters may share a node's name, so files are judged apart. */
  private record Node(String file, String name) {
    static Node of(PodUpdate update) {
      return new Node(update.place().file(), update.spec().nodeName());
    }
  }

  private static final class Suspect {
    final Stall stall;
    final PodUpdate update;
    final Reporter report;

    /** The first update of another pod with a start after the stall was overdue. */
    @Nullable PodUpdate witness;

    Suspect(Stall stall, PodUpdate update, Reporter report) {
      this.stall = stall;
      this.update = update;
      this.report = report;
    }
  }

  private final Map<Node, Map<String, List<Suspect>>> suspects = new LinkedHashMap<>();

  private final Map<String, Node> nodeOfPod = new HashMap<>();

  /** Takes a pod's next version. {@code before} is null if it follows on no other. */
  void observe(@Nullable PodUpdate before, PodUpdate now, Reporter report) {
    String uid = now.metadata().uid();
    forget(uid);
    if (before != null && now.version() >= 0 && now.version() == before.version()) {
      // The watch has begun again, and its new list says nothing of the pods that went meanwhile.
      List.copyOf(suspects.getOrDefault(Node.of(now), Map.of()).keySet()).forEach(this::forget);
    }
    Instant started = now.status().latestStart();
    List<Suspect> own = new ArrayList<>();
    for (Stall stall : Stall.in(now)) {
      // A start that came before this state did proves nothing about it.
      boolean stood =
          before != null
              && Stall.in(before).contains(stall)
              && started.isAfter(before.status().latestStart());
      if (stood && stall.isOverdueAt(started)) {
        report.violation(
            stall.rule(),
            stall.subject(),
            stall.message(started) + ", while the kubelet started another of its containers",
            stall.like(),
            requireNonNull(before),
            now);
      } else if (!now.deleted()) {
        own.add(new Suspect(stall, now, report));
      }
    }
    if (before == null || started.isAfter(before.status().latestStart())) {
      suspects
          .getOrDefault(Node.of(now), Map.of())
          .values()
          .forEach(each -> each.forEach(suspect -> confront(suspect, now, started)));
    }
    if (!own.isEmpty()) {
      nodeOfPod.put(uid, Node.of(now));
      suspects.computeIfAbsent(Node.of(now), node -> new LinkedHashMap<>()).put(uid, own);
    }
  }

  /** Reports the stalls that have one witness, now that no update can end them. */
  void finish() {
    suspects.values().stream()
        .flatMap(pods -> pods.values().stream())
        .flatMap(List::stream)
        // The node controller has found this node silent, so it has only just come back.
        .filter(suspect -> !OtherWriters.markedUnreadyWithNode(suspect.update.status()))
        .forEach(
            suspect ->
                Optional.ofNullable(suspect.witness)
                    .ifPresent(witness -> report(suspect, witness)));
  }

  int size() {
    return nodeOfPod.size();
  }

  private static void confront(Suspect suspect, PodUpdate other, Instant started) {
    if (!suspect.stall.isOverdueAt(started)) {
      return;
    }
    if (suspect.witness == null) {
      suspect.witness = other;
    } else if (Duration.between(suspect.witness.status().latestStart(), started)
            .abs()
            .compareTo(CATCHING_UP)
        > 0) {
      report(suspect, other);
    }
  }

  private static void report(Suspect suspect, PodUpdate witness) {
    Stall stall = suspect.stall;
    suspect.report.unproven(
        stall.rule(),
        stall.subject(),
        stall.message(witness.status().latestStart())
            + ", while its node started a container of "
            + witness.metadata().fullName()
            + "; or else the watch has lost an update",
        stall.like(),
        witness,
        suspect.update);
  }

  private void forget(String uid) {
    Node node = nodeOfPod.remove(uid);
    if (node != null) {
      suspects.computeIfPresent(
          node,
          (same, pods) -> {
            pods.remove(uid);
            return pods.isEmpty() ? null : pods;
          });
    }
  }
}
