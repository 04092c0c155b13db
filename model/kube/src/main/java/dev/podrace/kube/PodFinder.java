package dev.podrace.kube;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Walks documents and lists, and reads each object that has a pod. */
final class PodFinder {
  private static final int KINDS_NAMED = 8;

  private final List<Manifests.Entry> pods = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Set<String> otherKinds = new LinkedHashSet<>();

  private PodFinder() {}

  static Manifests find(String name, List<Field> documents) {
    PodFinder finder = new PodFinder();
    documents.forEach(document -> finder.visit(document, "", ""));
    if (finder.pods.isEmpty()) {
      throw new ManifestException(name + ": has no pod" + finder.instead());
    }
    return new Manifests(finder.pods, finder.notes);
  }

  private String instead() {
    String wanted =
        Arrays.stream(PodKind.values()).map(kind -> kind.apiName).collect(Collectors.joining(", "));
    String found = otherKinds.stream().limit(KINDS_NAMED).collect(Collectors.joining(", "));
    return (found.isEmpty() ? "" : ", only " + found) + "; the kinds that have one are " + wanted;
  }

  /** The items of a PodList or the like take their version and kind from the list. */
  private void visit(Field object, String listVersion, String listKind) {
    if (!object.isSet()) {
      return;
    }
    if (object.value().isArray() && object.path().isEmpty()) {
      object.items().forEach(item -> visit(item, "", ""));
      return;
    }
    if (!object.value().isObject()) {
      throw object.wrongType("a Kubernetes object, with an apiVersion and a kind");
    }
    String kind = textOr(object.get("kind"), listKind);
    String version = textOr(object.get("apiVersion"), listVersion);
    Optional<PodKind> known = PodKind.of(version, kind);
    if (known.isPresent()) {
      pods.add(PodReader.read(known.get(), object, notes));
    } else if (kind.endsWith("List") && object.value().has("items")) {
      String itemKind = kind.substring(0, kind.length() - "List".length());
      object
          .get("items")
          .items()
          .forEach(item -> visit(item, itemKind.isEmpty() ? "" : version, itemKind));
    } else {
      for (PodKind meant : PodKind.values()) {
        if (meant.apiName.equalsIgnoreCase(kind) && !version.contains(".")) {
          throw new ManifestException(object.get("kind").message("must be spelt " + meant.apiName));
        }
      }
      String described = Field.quote(kind) + " of " + Field.quote(version);
      otherKinds.add(described);
      notes.add(object.message("passed over the kind " + described + ": not a pod or a workload"));
    }
  }

  private static String textOr(Field field, String inherited) {
    return field.isSet() || inherited.isEmpty() ? field.requiredText() : inherited;
  }
}
