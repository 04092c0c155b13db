package example.shop;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;

/** A dependent ConfigMap, a finalizer, and a status that shows what it has seen of that. */
@Workflow(dependents = @Dependent(type = ShopReconciler.Page.class))
public class PageReconciler implements Reconciler<Shop>, Cleaner<Shop> {
  @Override
  public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
    return UpdateControl.patchStatus(
        shop.with(
            true,
            context.getSecondaryResource(ConfigMap.class).orElseThrow().getData().get("text")));
  }

  @Override
  public DeleteControl cleanup(Shop shop, Context<Shop> context) {
    return DeleteControl.defaultDelete();
  }
}
