package dev.podrace.kube;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.RestartPolicy;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Validates one pod and applies the API's defaults. */
final class PodReader {
  private static final long DEFAULT_GRACE_SECONDS = 30;
  private static final int UNKNOWN_FIELDS_NAMED = 5;

  private PodReader() {}

  static Manifests.Entry read(PodKind kind, Field object, List<String> notes) {
    Field template = kind.template(object);
    Field spec = template.get("spec").mapping();
    if (!spec.isSet()) {
      throw spec.error("is required");
    }
    List<Field> unknown = new ArrayList<>();
    var bound = Binder.bind(spec, io.fabric8.kubernetes.api.model.PodSpec.class, unknown::add);
    PodSpec podSpec;
    try {
      podSpec = spec(kind, object, spec, bound);
    } catch (ManifestException e) {
      throw unknown.isEmpty() ? e : withLikelyCause(e, unknown);
    }
    unknown.forEach(field -> notes.add(field.message("unknown field, ignored; is it misspelt?")));
    Field metadata = object.get("metadata").mapping();
    String namespace = Names.namespace(metadata.get("namespace"), notes);
    PodName name = new PodName(namespace, Names.ofObject(metadata));
    Field ofPod = template.get("metadata").mapping();
    List<String> finalizers =
        ofPod.get("finalizers").items().stream().map(Field::requiredText).toList();
    PodManifest manifest = new PodManifest(name, texts(ofPod.get("labels")), finalizers, podSpec);
    Pod pod =
        new PodBuilder()
            .withNewMetadata()
            .withNamespace(namespace)
            .withName(name.name())
            .withLabels(texts(ofPod.get("labels")))
            .withAnnotations(texts(ofPod.get("annotations")))
            .withFinalizers(finalizers)
            .endMetadata()
            .build();
    pod.setSpec(bound);
    return new Manifests.Entry(manifest, pod, object.location(), Unmodelled.in(template));
  }

  /** A field that is missing is often there under a misspelt name. */
  private static ManifestException withLikelyCause(ManifestException e, List<Field> unknown) {
    String paths =
        unknown.stream()
            .limit(UNKNOWN_FIELDS_NAMED)
            .map(Field::path)
            .collect(Collectors.joining(", "));
    return new ManifestException(e.getMessage() + " (unknown, perhaps misspelt: " + paths + ")", e);
  }

  private static PodSpec spec(
      PodKind kind, Field object, Field spec, io.fabric8.kubernetes.api.model.PodSpec bound) {
    List<String> volumes = volumes(kind, object, spec);
    ContainerReader reader = new ContainerReader(Set.copyOf(volumes));
    List<Container> inits =
        reader.read(spec.get("initContainers"), bound.getInitContainers(), true);
    List<Container> apps = reader.read(spec.get("containers"), bound.getContainers(), false);
    if (apps.isEmpty()) {
      throw spec.get("containers").error("is required: a pod needs at least one container");
    }
    long grace =
        requireNonNullElse(bound.getTerminationGracePeriodSeconds(), DEFAULT_GRACE_SECONDS);
    if (grace < 0) {
      throw spec.get("terminationGracePeriodSeconds").error("must not be negative");
    }
    if (requireNonNullElse(bound.getActiveDeadlineSeconds(), 1L) < 1) {
      throw spec.get("activeDeadlineSeconds").error("must be at least 1");
    }
    // Admission adds the token to every pod, so a pod read back from a cluster is the same without.
    Set<String> tokens =
        bound.getVolumes().stream()
            .filter(volume -> volume.getProjected() != null)
            .map(Volume::getName)
            .filter(name -> name.startsWith("kube-api-access-"))
            .collect(Collectors.toSet());
    return new PodSpec(
        inits,
        apps,
        restartPolicy(kind, spec.get("restartPolicy")),
        Duration.ofSeconds(grace),
        requireNonNullElse(bound.getHostNetwork(), false),
        volumes.stream().filter(name -> !tokens.contains(name)).toList(),
        Optional.ofNullable(bound.getActiveDeadlineSeconds()).map(Duration::ofSeconds),
        spec.get("readinessGates").items().stream()
            .map(gate -> gate.get("conditionType").requiredText())
            .toList());
  }

  private static RestartPolicy restartPolicy(PodKind kind, Field field) {
    RestartPolicy policy = ContainerReader.restartPolicy(field).orElse(RestartPolicy.ALWAYS);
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
      for (Field claim : object.get("spec", "volumeClaimTemplates").items()) {
        names.put(claim.get("metadata", "name").requiredText(), claim);
      }
    }
    return List.copyOf(names.keySet());
  }

  private static Map<String, String> texts(Field field) {
    Field texts = field.mapping();
    Map<String, String> read = new LinkedHashMap<>();
    texts.value().fieldNames().forEachRemaining(key -> read.put(key, texts.get(key).text()));
    return read;
  }
}
