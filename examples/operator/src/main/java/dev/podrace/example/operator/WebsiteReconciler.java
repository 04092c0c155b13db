package dev.podrace.example.operator;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Keeps a pod for each website, and reports in the website's status whether that pod serves. */
public final class WebsiteReconciler implements Reconciler<Website> {
  private final Predicate<Pod> serves;

  /** Creates a reconciler that judges its pods with one of {@link Availability}'s methods. */
  public WebsiteReconciler(Predicate<Pod> serves) {
    this.serves = serves;
  }

  @Override
  public List<EventSource<?, Website>> prepareEventSources(EventSourceContext<Website> context) {
    var pods = InformerEventSourceConfiguration.from(Pod.class, Website.class).build();
    return List.of(new InformerEventSource<>(pods, context));
  }

  @Override
  public UpdateControl<Website> reconcile(Website site, Context<Website> context) {
    Pod pod =
        context
            .getSecondaryResource(Pod.class)
            .orElseGet(() -> ensurePod(site, context.getClient()));
    site.setStatus(new Website.Status(serves.test(pod), pod.getMetadata().getResourceVersion()));
    return UpdateControl.patchStatus(site);
  }

  /** The cache may lag behind a pod that exists. */
  private static Pod ensurePod(Website site, KubernetesClient client) {
    var pod = client.resource(podOf(site));
    return Objects.requireNonNullElseGet(pod.get(), pod::create);
  }

  private static Pod podOf(Website site) {
    Pod pod =
        new PodBuilder()
            .withNewMetadata()
            .withNamespace(site.getMetadata().getNamespace())
            .withName(site.getMetadata().getName())
            .endMetadata()
            .withNewSpec()
            .addNewContainer()
            .withName("server")
            .withImage(site.getSpec().image())
            .withNewReadinessProbe()
            .withNewHttpGet()
            .withNewPort(8080)
            .endHttpGet()
            .endReadinessProbe()
            .endContainer()
            .endSpec()
            .build();
    pod.addOwnerReference(site);
    return pod;
  }
}
