package dev.podrace.cli.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.audit.conform.Conformance;
import dev.podrace.audit.conform.Conformity;
import dev.podrace.audit.conform.Difference;
import dev.podrace.audit.conform.Timeline;
import dev.podrace.audit.rule.Evidence;
import dev.podrace.audit.rule.Finding;
import dev.podrace.audit.rule.Observed;
import dev.podrace.audit.rule.Place;
import dev.podrace.audit.rule.PodUpdate;
import dev.podrace.audit.rule.WatchRule;
import dev.podrace.audit.rule.WatchedMetadata;
import dev.podrace.cli.io.Json;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.model.cell.Lists;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Collects each pod's updates, and judges them when the pod has gone or the input ends. */
final class ConformAudit {
  /**
   * A watch without types never says that a pod has gone, so the oldest that may have are judged.
   */
  private static final int MOST_ENDING = 1_000;

  private static final int LONGEST_EVIDENCE = 20;

  /** The answer for the pod whose last update is at {@code place}. */
  record Judged(String pod, String uid, Place place, Conformity conformity) {
    /**
     * Returns the refusal as a finding, with the last updates that fit and then the one that does
     * not.
     */
    Optional<Finding> finding() {
      List<Evidence> fitting = conformity.fitting();
      return conformity
          .misfit()
          .map(
              misfit ->
                  new Finding(
                      WatchRule.KUBELET_COULD_PUBLISH,
                      Finding.Severity.VIOLATION,
                      pod,
                      misfit.place(),
                      message(),
                      Lists.plus(
                          fitting.subList(
                              Math.max(0, fitting.size() - LONGEST_EVIDENCE), fitting.size()),
                          misfit),
                      null));
    }

    private String message() {
      int fitting = conformity.fitting().size();
      String prefix =
          fitting == 0
              ? "no run gives this status"
              : "no run gives this status after the "
                  + Text.count(fitting, "version")
                  + " that one explains";
      return conformity.alternatives().isEmpty()
          ? prefix
          : prefix
              + "; it could have had "
              + conformity.alternatives().stream()
                  .map(Judged::words)
                  .collect(Collectors.joining("; or "));
    }

    private static String words(List<Difference> differences) {
      return differences.stream()
          .map(each -> each.field() + " " + each.possible() + " instead of " + each.recorded())
          .collect(Collectors.joining(", and "));
    }
  }

  private final Conformance conformance;
  private final Consumer<Judged> report;
  private final Map<String, Timeline> alive = new LinkedHashMap<>();
  private final Set<String> ending = new LinkedHashSet<>();

  /** By name, the mirror pods that have gone and whose last statuses may be a successor's. */
  private final Map<String, Timeline> replaced = new LinkedHashMap<>();

  ConformAudit(Conformance conformance, Consumer<Judged> report) {
    this.conformance = conformance;
    this.report = report;
  }

  void observe(Observed observed) {
    if (!(observed instanceof PodUpdate update)) {
      return;
    }
    WatchedMetadata metadata = update.metadata();
    Timeline predecessor = replaced.remove(metadata.fullName());
    if (predecessor != null && !predecessor.latest().metadata().uid().equals(metadata.uid())) {
      judge(
          predecessor,
          Optional.of(update)
              .filter(
                  next ->
                      metadata.mirror()
                          && !metadata
                              .kubeletUid()
                              .equals(predecessor.latest().metadata().kubeletUid())));
    } else if (predecessor != null) {
      alive.put(metadata.uid(), predecessor);
    }
    Timeline known = alive.get(metadata.uid());
    if (known != null && update.startsAnewAfter(known.latest())) {
      judge(metadata.uid());
    }
    alive.computeIfAbsent(metadata.uid(), uid -> new Timeline()).add(update);
    boolean goes =
        update.deleted()
            || (Objects.equals(metadata.deletionGracePeriodSeconds(), 0L)
                && metadata.finalizers().isEmpty());
    if (goes && metadata.mirror()) {
      replaced.put(metadata.fullName(), requireNonNull(alive.remove(metadata.uid())));
      if (replaced.size() > MOST_ENDING) {
        judge(
            requireNonNull(replaced.remove(replaced.keySet().iterator().next())), Optional.empty());
      }
    } else if (update.deleted()) {
      judge(metadata.uid());
    } else if (goes && ending.add(metadata.uid()) && ending.size() > MOST_ENDING) {
      judge(ending.iterator().next());
    }
  }

  void finish() {
    replaced.values().forEach(each -> judge(each, Optional.empty()));
    List.copyOf(alive.keySet()).forEach(this::judge);
  }

  private void judge(String uid) {
    ending.remove(uid);
    judge(requireNonNull(alive.remove(uid)), Optional.empty());
  }

  private void judge(Timeline timeline, Optional<PodUpdate> successor) {
    PodUpdate latest = timeline.latest();
    Conformity conformity;
    try {
      conformity =
          timeline.hasStatus()
              ? conformance.judge(
                  read(latest).manifest().spec(),
                  read(latest).exposure(),
                  successor.map(next -> read(next).manifest().spec()),
                  timeline)
              : Conformity.unsearched(timeline.beyondModel());
    } catch (ManifestException e) {
      conformity =
          Conformity.unsearched(
              Optional.of(
                  "its spec cannot be read: "
                      + String.valueOf(e.getMessage()).replaceFirst("^:\\d+: ", "")));
    }
    report.accept(
        new Judged(
            latest.metadata().fullName(), latest.metadata().uid(), latest.place(), conformity));
  }

  /** An item of a list need not say what it is, so the spec gets an object of its own. */
  private static Manifests.Entry read(PodUpdate update) {
    try {
      ObjectNode pod = Json.MAPPER.createObjectNode().put("apiVersion", "v1").put("kind", "Pod");
      pod.putObject("metadata").put("name", "pod");
      pod.set("spec", Json.MAPPER.readTree(requireNonNull(update.json())).get("spec"));
      return Manifests.read(
              "", new ByteArrayInputStream(pod.toString().getBytes(StandardCharsets.UTF_8)))
          .pods()
          .get(0);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("the reader kept what is not JSON", e);
    }
  }
}
