package example.shop;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import dev.podrace.junit.OperatorSdk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;

/** The checks that {@code bench/run operators} times. */
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] arguments) {
    long began = System.nanoTime();
    String verdict = "holds";
    try {
      named(arguments[0]).check();
    } catch (AssertionError e) {
      verdict = e.getMessage().lines().findFirst().orElseThrow();
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %s, in %.1f s%n",
        arguments[0],
        verdict,
        (System.nanoTime() - began) / 1e9);
  }

  static Interleavings named(String name) {
    Interleavings shop = Interleavings.of(Shop.named("a"));
    return switch (name) {
      case "edit" -> edited(Fault.API_FAILURE);
      case "broken" -> edited(Fault.EVICTION); // It never replaces a pod that has ended.
      case "delete" ->
          shop.controller(OperatorSdk.reconciler(ShopReconciler::new))
              .meanwhile("the user deletes it", Shop::delete)
              .allow(1, Fault.API_FAILURE, Fault.CONTROLLER_RESTART, Fault.EVICTION)
              .always("one pod at most", pods -> pods.size() <= 1)
              .eventually(
                  "nothing is left",
                  Shop.class,
                  ConfigMap.class,
                  Pod.class,
                  (shops, pages, pods) -> shops.isEmpty() && pages.isEmpty() && pods.isEmpty());
      case "deployment" ->
          shop.controller(OperatorSdk.reconciler(FleetReconciler::new))
              .allow(2, Fault.API_FAILURE, Fault.CRASH)
              .eventually("it serves", Shop.class, shops -> shops.get(0).isReady());
      default -> throw new IllegalArgumentException("no check is named " + name);
    };
  }

  private static Interleavings edited(Fault fault) {
    return Interleavings.of(Shop.named("a"))
        .controller(OperatorSdk.reconciler(ShopReconciler::new))
        .meanwhile("the user edits it", Shop::edit)
        .allow(1, fault)
        .eventually(
            "it serves the new text",
            Shop.class,
            ConfigMap.class,
            Pod.class,
            (shops, pages, pods) ->
                shops.get(0).isReady()
                    && pages.get(0).getData().get("text").equals("two")
                    && Parts.serves(pods.get(0)));
  }
}
