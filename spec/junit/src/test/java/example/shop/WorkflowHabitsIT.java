package example.shop;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import dev.podrace.junit.OperatorSdk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import io.javaoperatorsdk.operator.api.reconciler.dependent.DependentResource;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import io.javaoperatorsdk.operator.processing.dependent.workflow.CRDPresentActivationCondition;
import io.javaoperatorsdk.operator.processing.dependent.workflow.Condition;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * What many real workflows do: they report their errors, and have parts that not every cluster
 * supports.
 */
public class WorkflowHabitsIT {
  @Workflow(dependents = @Dependent(type = ShopReconciler.Page.class))
  public static class Reporting implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(shop.with(true, ""));
    }

    @Override
    public ErrorStatusUpdateControl<Shop> updateErrorStatus(
        Shop shop, Context<Shop> context, Exception e) {
      return ErrorStatusUpdateControl.patchStatus(shop.with(false, e.getMessage()));
    }
  }

  @Group("signs.example.com")
  @Version("v1")
  public static class Sign extends CustomResource<Void, Void> implements Namespaced {
    private static final long serialVersionUID = 1L;
  }

  public static class ShopSign extends CRUDKubernetesDependentResource<Sign, Shop> {
    @Override
    protected Sign desired(Shop shop, Context<Shop> context) {
      Sign sign = new Sign();
      sign.setMetadata(Parts.page(shop).getMetadata());
      return sign;
    }
  }

  public static class HasSigns implements Condition<Sign, Shop> {
    @Override
    public boolean isMet(DependentResource<Sign, Shop> sign, Shop shop, Context<Shop> context) {
      return context.getClient().supports(Sign.class);
    }
  }

  @Workflow(dependents = @Dependent(type = ShopSign.class, activationCondition = HasSigns.class))
  public static class Signing implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(shop.with(context.getClient().supports(Sign.class), ""));
    }
  }

  @Workflow(
      dependents =
          @Dependent(
              type = ShopSign.class,
              activationCondition = CRDPresentActivationCondition.class))
  public static class SigningIfDefined implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(shop.with(true, ""));
    }
  }

  public static class Failing implements Reconciler<Shop>, Cleaner<Shop> {
    @Override
    public DeleteControl cleanup(Shop shop, Context<Shop> context) {
      return DeleteControl.defaultDelete();
    }

    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      context.getClient().secrets().withName("till").get();
      throw new ArithmeticException("no till");
    }
  }

  @Test
  void theSdksConditionOnADefinitionIsAskedInEachPass() {
    Supplier<Interleavings> check =
        () ->
            Interleavings.of(Shop.named("a"))
                .controller(OperatorSdk.reconciler(SigningIfDefined::new))
                .meanwhile("the user edits it", Shop::edit);

    List<String> bounds =
        check.get().eventually("it is ready", Shop.class, shops -> shops.get(0).isReady()).check();
    assertTrue(
        bounds.contains("the cluster has no definition of signs.signs.example.com"),
        bounds::toString);
    check.get().eventually("it has a sign", Sign.class, signs -> signs.size() == 1).check();
  }

  @Test
  void aReconcilerThatAlwaysThrowsIsToldOfItsOwnError() {
    Interleavings check =
        Interleavings.of(Shop.named("a"))
            .controller(OperatorSdk.reconciler(Failing::new))
            .meanwhile("the user deletes it", Shop::delete);

    String story = assertThrows(AssertionError.class, check::check).getMessage();
    assertTrue(story.contains("first java.lang.ArithmeticException: no till"), story);
  }

  @Test
  void aStatusMayHoldTheStackOfAnError() {
    Interleavings.of(Shop.named("a"))
        .controller(OperatorSdk.reconciler(Reporting::new))
        .allow(1, Fault.API_FAILURE)
        .sometimes(
            "the error shows",
            Shop.class,
            shops ->
                shops.get(0).getStatus() != null
                    && shops.get(0).getStatus().note().contains("Failure executing"))
        .eventually(
            "it is ready",
            Shop.class,
            ConfigMap.class,
            (shops, pages) -> shops.get(0).isReady() && pages.size() == 1)
        .check();
  }

  @Test
  void anOptionalKindStaysAbsent() {
    signing().always("it has no sign", Shop.class, shops -> !shops.get(0).isReady()).check();
  }

  @Test
  void anOptionalKindIsThereIfARuleNamesIt() {
    signing().eventually("it has a sign", Sign.class, signs -> signs.size() == 1).check();
  }

  @Test
  void usingAnAbsentKindGetsNoVerdict() {
    Interleavings check =
        Interleavings.of(Shop.named("a"))
            .controller(
                cluster -> {
                  cluster.client().supports(Sign.class);
                  cluster.client().resources(Sign.class).list();
                });

    String reason = assertThrows(IllegalStateException.class, check::check).getMessage();
    assertTrue(reason.contains("later uses signs.signs.example.com"), reason);
  }

  private static Interleavings signing() {
    return Interleavings.of(Shop.named("a"))
        .controller(OperatorSdk.reconciler(Signing::new))
        .meanwhile("the user edits it", Shop::edit);
  }
}
