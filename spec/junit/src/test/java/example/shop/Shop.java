package example.shop;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** A user's custom resource. It lies outside podrace's packages, as a user's does. */
@Group("example.com")
@Version("v1")
public class Shop extends CustomResource<Shop.Spec, Shop.Status> implements Namespaced {
  private static final long serialVersionUID = 1L;

  public record Spec(String text) {}

  public record Status(boolean ready, String note) {}

  public static Shop named(String name) {
    Shop shop = new Shop();
    shop.setMetadata(new ObjectMetaBuilder().withName(name).withNamespace("default").build());
    shop.setSpec(new Spec("one"));
    return shop;
  }

  public static void edit(KubernetesClient client) {
    client
        .resources(Shop.class)
        .withName("a")
        .edit(
            shop -> {
              shop.setSpec(new Spec("two"));
              return shop;
            });
  }

  public static void delete(KubernetesClient client) {
    client.resources(Shop.class).withName("a").delete();
  }

  boolean isReady() {
    return getStatus() != null && getStatus().ready();
  }

  Shop with(boolean ready, String note) {
    setStatus(new Status(ready, note));
    return this;
  }
}
