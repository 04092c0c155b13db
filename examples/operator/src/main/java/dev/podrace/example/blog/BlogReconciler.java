package dev.podrace.example.blog;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Gives each blog a page, a pod and an entry in a shared index, and reports whether it serves. */
public final class BlogReconciler implements Reconciler<Blog>, Cleaner<Blog> {
  private final Mistake mistake;

  /** Creates the right one. */
  public BlogReconciler() {
    this(Mistake.NONE);
  }

  /** Creates one that makes this mistake. */
  public BlogReconciler(Mistake mistake) {
    this.mistake = mistake;
  }

  @Override
  public List<EventSource<?, Blog>> prepareEventSources(EventSourceContext<Blog> context) {
    var pods = InformerEventSourceConfiguration.from(Pod.class, Blog.class).build();
    return mistake == Mistake.LOST_WAKE_UP
        ? List.of()
        : List.of(new InformerEventSource<>(pods, context));
  }

  @Override
  public UpdateControl<Blog> reconcile(Blog blog, Context<Blog> context) {
    KubernetesClient client = context.getClient();
    if (blog.getStatus() == null) {
      addToIndex(blog, client);
    }
    client.resource(pageOf(blog)).forceConflicts().serverSideApply();
    Optional<Pod> cached =
        mistake == Mistake.LOST_WAKE_UP
            ? Optional.empty()
            : context.getSecondaryResource(Pod.class);
    Pod pod = cached.orElseGet(() -> ensurePod(blog, client));
    blog.setStatus(new Blog.Status(Readiness.isPodReady(pod) && !pod.isMarkedForDeletion()));
    return UpdateControl.patchStatus(blog);
  }

  @Override
  public DeleteControl cleanup(Blog blog, Context<Blog> context) {
    boolean wasThere = !context.getClient().resource(podOf(blog)).delete().isEmpty();
    // The pod stops within its grace period, and its going wakes the reconciler again.
    return wasThere && mistake != Mistake.EARLY_FINALIZER
        ? DeleteControl.noFinalizerRemoval()
        : DeleteControl.defaultDelete();
  }

  private void addToIndex(Blog blog, KubernetesClient client) {
    ConfigMap index =
        client
            .configMaps()
            .inNamespace(blog.getMetadata().getNamespace())
            .withName("index")
            .require();
    index.getData().put(blog.getMetadata().getName(), "listed");
    if (mistake == Mistake.LOST_UPDATE) {
      index.getMetadata().setResourceVersion(null); // "That gets rid of the conflicts."
    }
    client.resource(index).update();
  }

  private Pod ensurePod(Blog blog, KubernetesClient client) {
    Pod pod = podOf(blog);
    if (mistake == Mistake.DUPLICATE) {
      pod.getMetadata().setGenerateName(pod.getMetadata().getName() + "-");
      pod.getMetadata().setName(null);
      return client.resource(pod).create();
    }
    // A name can be taken only once, however stale the cache is.
    return Objects.requireNonNullElseGet(client.resource(pod).get(), client.resource(pod)::create);
  }

  private ConfigMap pageOf(Blog blog) {
    ConfigMap page =
        new ConfigMapBuilder()
            .withNewMetadata()
            .withNamespace(blog.getMetadata().getNamespace())
            .withName(blog.getMetadata().getName())
            .endMetadata()
            .addToData("text", blog.getSpec().text())
            .build();
    if (mistake != Mistake.LEAK) {
      page.addOwnerReference(blog);
    }
    return page;
  }

  private static Pod podOf(Blog blog) {
    Pod pod =
        new PodBuilder()
            .withNewMetadata()
            .withNamespace(blog.getMetadata().getNamespace())
            .withName(blog.getMetadata().getName())
            .endMetadata()
            .withNewSpec()
            .addNewContainer()
            .withName("server")
            .withImage("blog")
            .endContainer()
            .endSpec()
            .build();
    pod.addOwnerReference(blog);
    return pod;
  }
}
