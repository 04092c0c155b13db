package dev.podrace.junit;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.junit.internal.code.PlainSubject;
import dev.podrace.model.api.tree.Tree;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.cache.Lister;
import java.util.List;

/** A cluster of any objects, in which the calls on pods are requests like any other. */
record ClientCluster(PlainSubject.Access access) implements Cluster.Calls {
  @Override
  public KubernetesClient client() {
    return access.client();
  }

  @Override
  public <T extends HasMetadata> Lister<T> lister(Class<T> type) {
    return access.lister(type);
  }

  @Override
  public List<Pod> cachedPods() {
    return lister(Pod.class).list();
  }

  @Override
  public List<Pod> livePods() {
    return client().pods().inAnyNamespace().list().getItems();
  }

  @Override
  public void create(Pod pod) {
    client().resource(pod).create();
  }

  @Override
  public void delete(Pod pod) {
    // fabric8 has no call for a precondition on the UID. It returns null for a pod that is gone.
    client()
        .raw(
            "/api/v1/namespaces/"
                + requireNonNullElse(pod.getMetadata().getNamespace(), "default")
                + "/pods/"
                + pod.getMetadata().getName(),
            "DELETE",
            new DeleteOptionsBuilder()
                .withNewPreconditions()
                .withUid(pod.getMetadata().getUid())
                .endPreconditions()
                .build());
  }

  @Override
  public void setCondition(Pod pod, String type, boolean status) {
    patch(
        pod,
        "status",
        Tree.map(
            "status",
            Tree.map(
                "conditions",
                Tree.list(Tree.map("type", type, "status", status ? "True" : "False")))));
  }

  @Override
  public void removeFinalizer(Pod pod, String finalizer) {
    patch(
        pod,
        "",
        Tree.map(
            "metadata", Tree.map("$deleteFromPrimitiveList/finalizers", Tree.list(finalizer))));
  }

  private void patch(Pod pod, String subresource, Tree patch) {
    var resource = client().resource(pod);
    (subresource.isEmpty() ? resource : resource.subresource(subresource))
        .patch(
            io.fabric8.kubernetes.client.dsl.base.PatchContext.of(
                io.fabric8.kubernetes.client.dsl.base.PatchType.STRATEGIC_MERGE),
            patch.withAt("metadata.uid", pod.getMetadata().getUid()).toString());
  }
}
