package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.Source;
import dev.podrace.kube.text.TextException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Walks documents and lists, and reads each object that has a pod. */
final class PodFinder {
  private static final int KINDS_NAMED = 8;

  /** kubectl takes the later of two values. For these keys, we would check a pod nobody meant. */
  private static final Pattern SHAPES_THE_POD =
      Pattern.compile(
          "kind|spec|template|containers|initContainers|image|restartPolicy|lifecycle|\\w+Probe");

  private final List<Manifests.Entry> pods = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Manifests.Other> others = new ArrayList<>();
  private final Set<String> otherKinds = new LinkedHashSet<>();

  private final List<Source.Duplicate> duplicates;

  private PodFinder(List<Source.Duplicate> duplicates) {
    this.duplicates = duplicates;
  }

  static Manifests find(String name, ManifestText text) {
    PodFinder finder = new PodFinder(text.source().duplicates());
    finder.notes.addAll(text.notes());
    text.documents().forEach(document -> finder.visit(document, "", ""));
    return new Manifests(
        finder.pods, finder.notes, finder.others, name + ": has no pod" + finder.instead());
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
      checkDuplicates(object.value());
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
          throw object.get("kind").error("must be spelt " + meant.apiName);
        }
      }
      String described = Field.quote(kind) + " of " + Field.quote(version);
      otherKinds.add(described);
      String note =
          object.message("passed over the kind " + described + ": not a pod or a workload");
      notes.add(note);
      others.add(new Manifests.Other(version, kind, object, note));
    }
  }

  private void checkDuplicates(JsonNode object) {
    Set<JsonNode> parts = Collections.newSetFromMap(new IdentityHashMap<>());
    collect(object, parts);
    for (Source.Duplicate duplicate : duplicates) {
      if (duplicate.differs() && parts.contains(duplicate.mapping())) {
        if (SHAPES_THE_POD.matcher(duplicate.key()).matches()) {
          throw new TextException(duplicate.message());
        }
        notes.add(duplicate.message() + "; the later value counts");
      }
    }
  }

  private static void collect(JsonNode node, Set<JsonNode> parts) {
    parts.add(node);
    node.forEach(child -> collect(child, parts));
  }

  private static String textOr(Field field, String inherited) {
    return field.isSet() || inherited.isEmpty() ? field.requiredText() : inherited;
  }
}
