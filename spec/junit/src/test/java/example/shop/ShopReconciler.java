package example.shop;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;

/** A dependent ConfigMap, a dependent pod, a finalizer and a status. */
@Workflow(
    dependents = {
      @Dependent(name = "page", type = ShopReconciler.Page.class),
      @Dependent(type = ShopReconciler.Server.class, dependsOn = "page")
    })
public class ShopReconciler implements Reconciler<Shop>, Cleaner<Shop> {
  public static class Page extends CRUDKubernetesDependentResource<ConfigMap, Shop> {
    @Override
    protected ConfigMap desired(Shop shop, Context<Shop> context) {
      return Parts.page(shop);
    }
  }

  public static class Server extends CRUDKubernetesDependentResource<Pod, Shop> {
    @Override
    protected Pod desired(Shop shop, Context<Shop> context) {
      return Parts.pod(shop);
    }
  }

  @Override
  public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
    boolean ready = context.getSecondaryResource(Pod.class).filter(Parts::serves).isPresent();
    return UpdateControl.patchStatus(shop.with(ready, shop.getSpec().text()));
  }

  @Override
  public DeleteControl cleanup(Shop shop, Context<Shop> context) {
    return DeleteControl.defaultDelete();
  }
}
