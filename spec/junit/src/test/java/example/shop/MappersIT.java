package example.shop;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import dev.podrace.junit.OperatorSdk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Mappers that look for the objects to wake in the cache, or on the API server. */
class MappersIT {
  /** A shop is ready once somebody has made its page. */
  record Waiting(Function<EventSourceContext<Shop>, Stream<Shop>> shops)
      implements Reconciler<Shop> {
    @Override
    public List<EventSource<?, Shop>> prepareEventSources(EventSourceContext<Shop> context) {
      return List.of(
          new InformerEventSource<>(
              InformerEventSourceConfiguration.from(ConfigMap.class, Shop.class)
                  .withPrimaryToSecondaryMapper(
                      (Shop shop) -> Set.of(ResourceID.fromResource(shop)))
                  .withSecondaryToPrimaryMapper(
                      page ->
                          shops
                              .apply(context)
                              .map(ResourceID::fromResource)
                              .collect(Collectors.toSet()))
                  .build(),
              context));
    }

    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(
          shop.with(context.getSecondaryResource(ConfigMap.class).isPresent(), ""));
    }
  }

  @Test
  void aListIsAnsweredFromTheClusterAsItIsThen() {
    List<String> bounds =
        Interleavings.of(Parts.page(Shop.named("other")))
            .controller(OperatorSdk.reconciler(() -> new Waiting(MappersIT::listed)))
            .meanwhile("the user makes a shop", client -> client.resource(Shop.named("a")).create())
            .meanwhile(
                "the user makes its page",
                client -> client.resource(Parts.page(Shop.named("a"))).create())
            .eventually("it is ready", Shop.class, shops -> shops.stream().anyMatch(Shop::isReady))
            .check();

    assertTrue(bounds.stream().anyMatch(each -> each.contains("mappers")), bounds::toString);
  }

  @Test
  void aListThatFailsLosesTheEvent() {
    String story =
        assertThrows(AssertionError.class, waitingWith(MappersIT::listed)::check).getMessage();

    assertTrue(
        story.contains(
            "a call that a mapper or a filter makes fails (API_FAILURE), which wakes nothing"),
        story);
  }

  @Test
  void aMapperThatThrowsIsNamedWithItsLine() {
    Interleavings check =
        waitingWith(
            context ->
                context
                    .getPrimaryCache()
                    .list()
                    .filter(shop -> shop.getStatus().note().charAt(0) == 'x'));

    String story = assertThrows(AssertionError.class, check::check).getMessage();
    assertTrue(
        story.contains(
            "a mapper or a filter throws StringIndexOutOfBoundsException, which wakes nothing"
                + " (MappersIT.java:"),
        story);
  }

  @Test
  void theCacheCannotFail() {
    List<String> bounds = waitingWith(context -> context.getPrimaryCache().list()).check();

    assertTrue(bounds.stream().noneMatch(each -> each.contains("mappers")), bounds::toString);
  }

  @Test
  void aWriteGetsNoVerdict() {
    Interleavings check =
        waitingWith(
            context -> {
              context.getClient().secrets().withName("lock").delete();
              return Stream.empty();
            });

    String reason = assertThrows(IllegalStateException.class, check::check).getMessage();
    assertTrue(reason.contains("DELETE") && reason.contains("in a mapper"), reason);
  }

  private static Stream<Shop> listed(EventSourceContext<Shop> context) {
    return context.getClient().resources(Shop.class).list().getItems().stream();
  }

  private static Interleavings waitingWith(Function<EventSourceContext<Shop>, Stream<Shop>> shops) {
    return Interleavings.of(Shop.named("a"))
        .controller(OperatorSdk.reconciler(() -> new Waiting(shops)))
        .meanwhile(
            "the user makes its page",
            client -> client.resource(Parts.page(Shop.named("a"))).create())
        .allow(1, Fault.API_FAILURE)
        .eventually("it is ready", Shop.class, all -> all.get(0).isReady());
  }
}
