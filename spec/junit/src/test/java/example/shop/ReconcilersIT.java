package example.shop;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import dev.podrace.junit.OperatorSdk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import org.junit.jupiter.api.Test;

class ReconcilersIT {
  private static Interleavings shop() {
    return Interleavings.of(Shop.named("a"))
        .controller(OperatorSdk.reconciler(ShopReconciler::new));
  }

  @Test
  void dependentsFollowAnEditThroughAFailedCall() {
    shop()
        .meanwhile("the user edits it", Shop::edit)
        .allow(1, Fault.API_FAILURE)
        .eventually(
            "it serves the new text",
            Shop.class,
            ConfigMap.class,
            Pod.class,
            (shops, pages, pods) ->
                shops.get(0).isReady()
                    && pages.get(0).getData().get("text").equals("two")
                    && Parts.serves(pods.get(0)))
        .check();
  }

  @Test
  void nothingIsLeft() {
    shop()
        .meanwhile("the user deletes it", Shop::delete)
        .allow(1, Fault.API_FAILURE, Fault.CONTROLLER_RESTART, Fault.EVICTION)
        .always("one pod at most", pods -> pods.size() <= 1)
        .eventually(
            "nothing is left",
            Shop.class,
            ConfigMap.class,
            Pod.class,
            (shops, pages, pods) -> shops.isEmpty() && pages.isEmpty() && pods.isEmpty())
        .check();
  }

  @Test
  void evicted() {
    shop()
        .allow(1, Fault.EVICTION)
        .eventually("it serves", Shop.class, shops -> shops.get(0).isReady())
        .check();
  }

  @Test
  void fleet() {
    Interleavings.of(Shop.named("a"))
        .controller(OperatorSdk.reconciler(FleetReconciler::new))
        .allow(2, Fault.API_FAILURE, Fault.CRASH)
        .eventually("it serves", Shop.class, shops -> shops.get(0).isReady())
        .check();
  }
}
