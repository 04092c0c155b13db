package dev.podrace.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.TextException;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Validates one pod and applies the API's defaults. */
final class PodReader {
  private static final long DEFAULT_GRACE_SECONDS = 30;

  /** 68 years. The API takes any 64-bit period, but a clock cannot add it. */
  private static final long LONGEST_SECONDS = Integer.MAX_VALUE;

  private static final int UNKNOWN_FIELDS_NAMED = 5;

  private PodReader() {}

  static Manifests.Entry read(PodKind kind, Field object, List<String> notes) {
    Field template = object.at(kind.templatePath);
    Field spec = template.get("spec");
    Schema schema = new Schema(object, kind.type);
    PodSpec podSpec;
    try {
      schema.requireTypedPod();
      podSpec = spec(kind, object, spec, notes);
    } catch (TextException e) {
      throw schema.unknown.isEmpty() ? e : withLikelyCause(e, schema.unknown);
    }
    for (Field field : schema.unknown) {
      refuseIfContainers(field, spec);
      notes.add(field.message("unknown field, ignored; is it misspelt, or wrongly indented?"));
    }
    notes.addAll(schema.mistyped);
    Field metadata = object.get("metadata");
    String namespace = Names.namespace(metadata.get("namespace"), notes);
    PodName name = new PodName(namespace, Names.ofObject(metadata));
    Field ofPod = template.get("metadata");
    List<String> finalizers =
        ofPod.get("finalizers").items().stream().map(Field::requiredText).toList();
    PodManifest manifest = new PodManifest(name, texts(ofPod.get("labels")), finalizers, podSpec);
    Pod pod =
        new PodBuilder()
            .withNewMetadata()
            .withNamespace(namespace)
            .withName(name.name())
            .withLabels(manifest.labels())
            .withAnnotations(texts(ofPod.get("annotations")))
            .withFinalizers(finalizers)
            .endMetadata()
            .build();
    pod.setSpec(Schema.bind(spec, io.fabric8.kubernetes.api.model.PodSpec.class));
    List<String> unmodelled =
        Stream.concat(Unmodelled.in(kind, object).stream(), schema.unknown.stream())
            .map(Field::path)
            .toList();
    return new Manifests.Entry(
        manifest, pod, new Manifests.Written(kind.apiName, object, template), unmodelled);
  }

  /** A verdict on a pod that lacks some of its containers would be about another pod. */
  private static void refuseIfContainers(Field unknown, Field spec) {
    for (String list : List.of("initContainers", "containers")) {
      JsonNode inside = unknown.value().findValue(list);
      if (unknown.name().equalsIgnoreCase(list)
          ? Unmodelled.saysSomething(unknown)
          : inside != null && !inside.equals(spec.get(list).value())) {
        throw unknown.error(
            "unknown field, so these containers would not run; they belong in "
                + spec.get(list).path());
      }
    }
  }

  /** A field that is missing is often there under a misspelt name. */
  private static TextException withLikelyCause(TextException e, List<Field> unknown) {
    String paths =
        unknown.stream()
            .limit(UNKNOWN_FIELDS_NAMED)
            .map(Field::path)
            .collect(Collectors.joining(", "));
    return new TextException(e.getMessage() + " (unknown, perhaps misspelt: " + paths + ")");
  }

  private static PodSpec spec(PodKind kind, Field object, Field spec, List<String> notes) {
    if (!spec.isSet()) {
      throw spec.error("is required");
    }
    List<String> volumes = volumes(kind, object, spec);
    ContainerReader reader = new ContainerReader(Set.copyOf(volumes));
    List<Container> inits = reader.read(spec.get("initContainers"), true);
    List<Container> apps = reader.read(spec.get("containers"), false);
    if (apps.isEmpty()) {
      throw spec.get("containers").error("is required: a pod needs at least one container");
    }
    HostPorts.check(spec, notes);
    long grace = spec.get("terminationGracePeriodSeconds").whole(DEFAULT_GRACE_SECONDS);
    Field deadline = spec.get("activeDeadlineSeconds");
    if (deadline.integer(1) < 1) {
      throw deadline.error("must be at least 1");
    }
    // Admission adds the token to every pod, so a pod read back from a cluster is the same without.
    List<String> tokens =
        spec.get("volumes").items().stream()
            .filter(volume -> volume.has("projected"))
            .map(volume -> volume.get("name").text())
            .filter(name -> name.startsWith("kube-api-access-"))
            .toList();
    return new PodSpec(
        inits,
        apps,
        restartPolicy(kind, spec.get("restartPolicy")),
        // The API turns a negative period into 1 s.
        Duration.ofSeconds(grace < 0 ? 1 : Math.min(grace, LONGEST_SECONDS)),
        spec.get("hostNetwork").flag(),
        volumes.stream().filter(name -> !tokens.contains(name)).toList(),
        Optional.of(deadline).filter(Field::isSet).map(set -> Duration.ofSeconds(set.whole(0))),
        spec.get("readinessGates").items().stream()
            .map(gate -> gate.get("conditionType").requiredText())
            .toList(),
        priority(spec),
        reader.read(spec.get("ephemeralContainers"), false));
  }

  /** Admission turns a class into a number, and these two classes are built in. */
  private static int priority(Field spec) {
    boolean critical =
        List.of("system-cluster-critical", "system-node-critical")
            .contains(spec.get("priorityClassName").text());
    return spec.get("priority").integer(critical ? PodSpec.CRITICAL_PRIORITY : 0);
  }

  private static RestartPolicy restartPolicy(PodKind kind, Field field) {
    RestartPolicy policy = ContainerReader.restartPolicy(field);
    if (!kind.allows(policy)) {
      String allowed = policy == RestartPolicy.ALWAYS ? "OnFailure or Never" : "Always";
      String found = field.text().isEmpty() ? "defaults to Always" : "is " + field.text();
      throw field.error("must be " + allowed + " in a " + kind.apiName + ", but " + found);
    }
    return policy;
  }

  private static List<String> volumes(PodKind kind, Field object, Field spec) {
    Map<String, Field> names = new LinkedHashMap<>();
    spec.get("volumes").items().forEach(volume -> Names.claim(volume.get("name"), names));
    if (kind == PodKind.STATEFUL_SET) {
      // The controller adds a volume for each claim, in place of any with the same name.
      for (Field claim : object.at("spec.volumeClaimTemplates").items()) {
        names.put(claim.at("metadata.name").requiredText(), claim);
      }
    }
    return List.copyOf(names.keySet());
  }

  private static Map<String, String> texts(Field field) {
    Map<String, String> read = new LinkedHashMap<>();
    field.fields().forEach(each -> read.put(each.name(), each.text()));
    return read;
  }
}
