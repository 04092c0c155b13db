package example.shop;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.readiness.Readiness;

/** The objects that a shop has. */
final class Parts {
  private Parts() {}

  static ConfigMap page(Shop shop) {
    return new ConfigMapBuilder()
        .withMetadata(metadata(shop))
        .addToData("text", shop.getSpec().text())
        .build();
  }

  static Pod pod(Shop shop) {
    return new PodBuilder()
        .withMetadata(metadata(shop))
        .withNewSpec()
        .addNewContainer()
        .withName("app")
        .withImage("shop")
        .endContainer()
        .endSpec()
        .build();
  }

  static Pod unnamedPod(Shop shop) {
    Pod pod = owned(pod(shop), shop);
    pod.getMetadata().setName(null);
    pod.getMetadata().setGenerateName("shop-");
    return pod;
  }

  static Deployment deployment(Shop shop, int replicas) {
    return new DeploymentBuilder()
        .withMetadata(metadata(shop))
        .withNewSpec()
        .withReplicas(replicas)
        .withNewSelector()
        .addToMatchLabels("app", "shop")
        .endSelector()
        .withNewTemplate()
        .withNewMetadata()
        .addToLabels("app", "shop")
        .endMetadata()
        .withSpec(pod(shop).getSpec())
        .endTemplate()
        .endSpec()
        .build();
  }

  static <T extends HasMetadata> T owned(T object, Shop shop) {
    object.addOwnerReference(shop);
    return object;
  }

  static boolean serves(Pod pod) {
    return Readiness.isPodReady(pod) && !pod.isMarkedForDeletion();
  }

  private static ObjectMeta metadata(Shop shop) {
    return new ObjectMetaBuilder()
        .withName(shop.getMetadata().getName())
        .withNamespace("default")
        .build();
  }
}
