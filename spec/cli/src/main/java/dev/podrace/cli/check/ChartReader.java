package dev.podrace.cli.check;

import static java.util.Objects.requireNonNull;

import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import dev.podrace.kube.api.admit.Defaults;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.TextException;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.risk.Assessment;
import dev.podrace.spec.risk.Chart;
import dev.podrace.spec.risk.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the files of {@code check -f} as one chart: its pods, and what stands around them. */
final class ChartReader {
  private static final Map<String, String> GROUPS =
      Map.of(
          "Service",
          "",
          "PodDisruptionBudget",
          "policy",
          "HorizontalPodAutoscaler",
          "autoscaling",
          "ScaledObject",
          "keda.sh");
  private static final Map<String, String> ROLLED =
      Map.of(
          "Deployment",
          Resources.DEPLOYMENTS,
          "StatefulSet",
          Resources.STATEFUL_SETS,
          "DaemonSet",
          Resources.DAEMON_SETS);
  private static final int KINDS_NAMED = 6;

  private final Map<Manifests.Entry, Workload> workloads = new LinkedHashMap<>();

  /** Of two objects with one kind and name the later counts, as when they are applied. */
  private final Map<List<String>, Tree> others = new LinkedHashMap<>();

  private final List<Chart.Invalid> invalid = new ArrayList<>();
  private final List<Manifests.Other> passedOver = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** A file needs no pod if another has one. */
  ChartReader(List<Manifests> files) {
    if (files.stream().allMatch(file -> file.pods().isEmpty())) {
      files.forEach(Manifests::requirePod);
    }
    for (Manifests file : files) {
      notes.addAll(file.notes());
      file.pods().forEach(pod -> workloads.put(pod, workload(pod)));
      for (Manifests.Other other : file.others()) {
        if (other.apiVersion().replaceFirst("/?[^/]*$", "").equals(GROUPS.get(other.kind()))) {
          notes.remove(other.note());
          add(other);
        } else {
          passedOver.add(other);
        }
      }
    }
  }

  List<Manifests.Entry> pods() {
    return List.copyOf(workloads.keySet());
  }

  List<String> notes() {
    return notes;
  }

  /**
   * Returns the notes with one for all the kinds that were passed over, of which a chart has many.
   */
  List<String> shortNotes() {
    if (passedOver.size() < 2) {
      return notes;
    }
    Set<String> replaced =
        passedOver.stream().map(Manifests.Other::note).collect(Collectors.toSet());
    List<String> kinds =
        passedOver.stream().map(each -> Field.quote(each.kind())).distinct().toList();
    return Lists.plus(
        Lists.without(notes, replaced::contains),
        "passed over "
            + passedOver.size()
            + " objects that are not pods or workloads: "
            + Text.some(kinds, KINDS_NAMED));
  }

  Assessment assess(Manifests.Entry pod) {
    return Assessment.of(
        requireNonNull(workloads.get(pod)),
        new Chart(List.copyOf(workloads.values()), List.copyOf(others.values()), invalid));
  }

  private static Workload workload(Manifests.Entry pod) {
    Manifests.Written written = pod.written();
    Tree object = Tree.map("spec", Trees.of(written.object().get("spec").value()));
    return new Workload(
        written.kind(),
        Defaults.of(ROLLED.getOrDefault(written.kind(), ""), object),
        Tree.map("spec", Trees.of(written.template().get("spec").value())),
        pod.manifest());
  }

  private void add(Manifests.Other other) {
    Field object = other.object();
    String written = object.value().path("metadata").path("namespace").asText("");
    String namespace = written.isEmpty() ? "default" : written;
    try {
      String given = object.at("metadata.name").scalar();
      String name = given.isBlank() ? "at " + object.location() : given;
      validate(other.kind(), object.get("spec"));
      others.put(
          List.of(other.kind(), namespace, name),
          Tree.map(
              "kind",
              other.kind(),
              "metadata",
              Tree.map("namespace", namespace, "name", name),
              "spec",
              Trees.of(object.get("spec").value())));
    } catch (TextException e) {
      invalid.add(new Chart.Invalid(other.kind(), namespace, String.valueOf(e.getMessage())));
    }
  }

  /** Checks the types of the fields that the searches read. */
  private static void validate(String kind, Field spec) {
    switch (kind) {
      case "Service" -> {
        spec.get("selector").fields().forEach(Field::text);
        spec.get("publishNotReadyAddresses").flag();
        for (Field port : spec.get("ports").items()) {
          port.get("port").integer(0);
          Field target = port.get("targetPort");
          if (!target.value().isTextual() || target.text().matches("\\d+")) {
            target.integer(0);
          }
        }
      }
      case "PodDisruptionBudget" -> {
        for (Field part : spec.get("selector").fields()) {
          if (!List.of("matchLabels", "matchExpressions").contains(part.name())) {
            throw part.error("unknown field; a budget's labels belong under matchLabels");
          }
        }
        spec.at("selector.matchLabels").fields().forEach(Field::text);
        spec.at("selector.matchExpressions").items().forEach(each -> each.get("values").items());
        for (Field limit : List.of(spec.get("minAvailable"), spec.get("maxUnavailable"))) {
          if (limit.isSet() && !Chart.isCount(Trees.of(limit.value()))) {
            throw limit.wrongType("a count or a percentage");
          }
        }
        if (spec.has("minAvailable") && spec.has("maxUnavailable")) {
          throw spec.error("must not have both minAvailable and maxUnavailable");
        }
      }
      default -> List.of("minReplicas", "minReplicaCount").forEach(key -> spec.get(key).integer(0));
    }
  }
}
