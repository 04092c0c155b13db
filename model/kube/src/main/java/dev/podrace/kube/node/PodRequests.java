package dev.podrace.kube.node;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The requests on one pod. Each that changes a pod has its UID as a precondition. */
final class PodRequests {
  private static final int PODS_KEPT = 256;
  private static final int TRIES = 5;
  private static final PatchContext JSON_PATCH = PatchContext.of(PatchType.JSON);

  private final KubernetesClient client;
  private final PodWatch watch;

  /** A status writer reads its pod just before it patches, which saves the patch a read. */
  private final Map<PodName, Pod> lastSeen = Recent.map(PODS_KEPT);

  PodRequests(KubernetesClient client, PodWatch watch) {
    this.client = client;
    this.watch = watch;
  }

  Optional<Pod> get(PodName name) {
    try {
      Optional<Pod> pod = Optional.ofNullable(resource(name).get());
      pod.ifPresentOrElse(found -> lastSeen.put(name, found), () -> lastSeen.remove(name));
      return pod;
    } catch (KubernetesClientException e) {
      // The Node authorizer forbids reading a pod that is gone, or that it has not heard of yet.
      if (e.getCode() == HTTP_FORBIDDEN && watch.isSynced()) {
        return watch.get(name).or(() -> Optional.ofNullable(lastSeen.get(name)));
      }
      throw Calls.failure(e);
    }
  }

  Pod create(Pod pod) {
    Pod created = Calls.send(() -> client.pods().resource(pod).create());
    lastSeen.put(PodMapping.nameOf(created), created);
    return created;
  }

  /**
   * Sets the status to one that is worked out from the pod. The patch holds only for the version
   * that was read, so it undoes nobody's write; if there has been one, it is worked out again.
   */
  Pod patchStatus(PodName name, PodUid uid, Function<Pod, PodStatus> status) {
    Pod pod = lastSeen.remove(name);
    if (pod == null || !uid.value().equals(pod.getMetadata().getUid())) {
      pod = require(name, uid);
    }
    for (int tried = 1; ; tried++) {
      String version = pod.getMetadata().getResourceVersion();
      String patch =
          json(
              List.of(
                  Map.of("op", "replace", "path", "/metadata/uid", "value", uid.value()),
                  Map.of("op", "replace", "path", "/metadata/resourceVersion", "value", version),
                  Map.of("op", "add", "path", "/status", "value", status.apply(pod))));
      try {
        // Given the object, the client does not read it first.
        return client.pods().resource(pod).subresource("status").patch(JSON_PATCH, patch);
      } catch (KubernetesClientException e) {
        pod = require(name, uid);
        if (tried == TRIES || version.equals(pod.getMetadata().getResourceVersion())) {
          throw Calls.failure(e);
        }
      }
    }
  }

  /** fabric8's own delete cannot send a UID. */
  void delete(PodName name, PodUid uid, Duration gracePeriod) {
    lastSeen.remove(name);
    String options =
        json(
            new DeleteOptionsBuilder()
                .withGracePeriodSeconds(gracePeriod.toSeconds())
                .withNewPreconditions(null, uid.value())
                .build());
    String path = "/api/v1/namespaces/" + name.namespace() + "/pods/" + name.name();
    Calls.send(() -> client.raw(path, "DELETE", options));
  }

  private Pod require(PodName name, PodUid uid) {
    Pod pod =
        get(name)
            .orElseThrow(
                () ->
                    new PortException(PortException.Kind.NOT_FOUND, "pod " + name + " not found"));
    if (!uid.value().equals(pod.getMetadata().getUid())) {
      throw new PortException(PortException.Kind.CONFLICT, "pod " + name + " has another UID");
    }
    return pod;
  }

  private PodResource resource(PodName name) {
    return client.pods().inNamespace(name.namespace()).withName(name.name());
  }

  private String json(Object value) {
    return client.getKubernetesSerialization().asJson(value);
  }
}
