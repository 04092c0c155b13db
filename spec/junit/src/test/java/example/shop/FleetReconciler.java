package example.shop;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import java.util.Objects;

/** A Deployment of two replicas, and a status. */
@Workflow(dependents = @Dependent(type = FleetReconciler.Servers.class))
public class FleetReconciler implements Reconciler<Shop> {
  public static class Servers extends CRUDKubernetesDependentResource<Deployment, Shop> {
    @Override
    protected Deployment desired(Shop shop, Context<Shop> context) {
      return Parts.deployment(shop, 2);
    }
  }

  @Override
  public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
    boolean ready =
        context
            .getSecondaryResource(Deployment.class)
            .map(Deployment::getStatus)
            .filter(status -> Objects.equals(status.getReadyReplicas(), 2))
            .isPresent();
    return UpdateControl.patchStatus(shop.with(ready, ""));
  }
}
