package example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import dev.podrace.junit.OperatorSdk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.Workflow;
import io.javaoperatorsdk.operator.api.reconciler.dependent.Dependent;
import io.javaoperatorsdk.operator.api.reconciler.dependent.DependentResource;
import io.javaoperatorsdk.operator.processing.dependent.workflow.Condition;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReconcilersIT {
  private static Interleavings shop(Supplier<Reconciler<Shop>> reconciler) {
    return Interleavings.of(Shop.named("a")).controller(OperatorSdk.reconciler(reconciler));
  }

  private static Predicate<List<Shop>> notes(String text) {
    return shops -> shops.get(0).isReady() && shops.get(0).getStatus().note().equals(text);
  }

  @Test
  void aDependentFollowsAnEditThroughFailuresAndRestarts() {
    assertThat(
            shop(PageReconciler::new)
                .meanwhile("the user edits it", Shop::edit)
                .allow(1, Fault.API_FAILURE, Fault.CONTROLLER_RESTART)
                .eventually("it shows the new text", Shop.class, notes("two"))
                .check())
        .contains(
            "up to 1 of: API_FAILURE, CONTROLLER_RESTART",
            "once, at any moment: the user edits it");
  }

  @Test
  void aDependentThatComesAndGoesUnseenStillWakesIt() {
    shop(PageReconciler::new)
        .meanwhile(
            "the user deletes the page",
            client -> client.resource(client.configMaps().withName("a").require()).delete())
        .eventually("there is a page", ConfigMap.class, pages -> pages.size() == 1)
        .check();
  }

  @Test
  void aFailureNamesTheDependentAndTheFault() {
    assertThatThrownBy(
            shop(ShopReconciler::new)
                    .allow(1, Fault.EVICTION)
                    .eventually("it serves", Shop.class, notes("one"))
                ::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Broken: it serves",
            "creates Pod a (the SDK, for ShopReconciler.java:",
            "(after EVICTION)",
            "nothing more happens");
  }

  @ParameterizedTest
  @ValueSource(strings = {"edit", "delete", "deployment"})
  @EnabledIfSystemProperty(named = "podrace.nightly", matches = "true")
  void theBenchmarksHold(String name) {
    assertThat(Benchmark.named(name).check()).isNotEmpty();
  }

  /** It reads the page, and has no event source for it. */
  static class Deaf implements Reconciler<Shop> {
    private final boolean polls;

    Deaf(boolean polls) {
      this.polls = polls;
    }

    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      boolean found = context.getClient().configMaps().withName("a").get() != null;
      UpdateControl<Shop> control = UpdateControl.patchStatus(shop.with(found, ""));
      return polls ? control.rescheduleAfter(Duration.ofMinutes(1)) : control;
    }
  }

  private static Interleavings awaitingAPage(Supplier<Reconciler<Shop>> reconciler) {
    return shop(reconciler)
        .meanwhile(
            "the user adds a page", client -> client.resource(Parts.page(Shop.named("a"))).create())
        .eventually("it notices", Shop.class, notes(""));
  }

  @Test
  void aWakeUpThatNobodyAskedForDoesNotCome() {
    assertThatThrownBy(awaitingAPage(() -> new Deaf(false))::check)
        .hasMessageContainingAll("Broken: it notices", "nothing more happens");
    awaitingAPage(() -> new Deaf(true)).check();
  }

  static class Throwing implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      context.getClient().configMaps().withName("a").require();
      return UpdateControl.patchStatus(shop.with(true, ""));
    }
  }

  @Test
  void retriesRunOut() {
    assertThatThrownBy(awaitingAPage(Throwing::new)::check)
        .hasMessageContainingAll("Broken: it notices", "has no retry left");
    assertThatThrownBy(shop(Throwing::new)::check)
        .hasMessageContainingAll(
            "Broken: the controller stops throwing", "ResourceNotFoundException", "4 more times");
    assertThatThrownBy(
            Interleavings.of(Shop.named("a"))
                    .controller(
                        OperatorSdk.reconciler(PageReconciler::new)
                            .withControllerSettings(
                                settings -> settings.withRetry(GenericRetry.noRetry())))
                    .allow(1, Fault.API_FAILURE)
                    .eventually("it is ready", Shop.class, notes("one"))
                ::check)
        .hasMessageContainingAll("Broken: it is ready", "has no retry left");
  }

  static class Stamping implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(shop.with(true, "seen at " + Instant.now()));
    }
  }

  @Test
  void aTimeInTheStatusIsNoUnrestButAFightOverItIs() {
    shop(Stamping::new).meanwhile("the user edits it", Shop::edit).check();
    assertThatThrownBy(
            Interleavings.of(Shop.named("a"))
                    .controller(
                        OperatorSdk.reconciler(Stamping::new)
                            .withControllerSettings(
                                settings -> settings.withGenerationAware(false)))
                    .controller(
                        cluster ->
                            cluster
                                .client()
                                .resources(Shop.class)
                                .withName("a")
                                .editStatus(shop -> shop.with(true, "mine")))
                ::check)
        .hasMessageContainingAll("Broken: the controller comes to rest", "for ever");
  }

  static class Blind implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(Shop.named("a").with(true, shop.getSpec().text()));
    }
  }

  @Test
  void theSdkSwallowsAnEventOnlyAsAFaultAndOnlyAfterABlindWrite() {
    Function<Supplier<Reconciler<Shop>>, Interleavings> edited =
        reconciler ->
            shop(reconciler)
                .meanwhile("the user edits it", Shop::edit)
                .eventually("it shows the new text", Shop.class, notes("two"));
    edited.apply(Blind::new).check();
    assertThatThrownBy(edited.apply(Blind::new).allow(1, Fault.SWALLOWED_EVENT)::check)
        .hasMessageContaining("(SWALLOWED_EVENT)");
  }

  public static class IsEdited implements Condition<ConfigMap, Shop> {
    @Override
    public boolean isMet(
        DependentResource<ConfigMap, Shop> page, Shop shop, Context<Shop> context) {
      return shop.getSpec().text().equals("two");
    }
  }

  @Workflow(
      dependents =
          @Dependent(type = ShopReconciler.Page.class, activationCondition = IsEdited.class))
  static class Late implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.noUpdate();
    }
  }

  @Test
  void aSourceThatAPassRegistersWakesItFromThenOn() {
    shop(Late::new)
        .meanwhile("the user edits it", Shop::edit)
        .meanwhile(
            "the user deletes the page",
            client -> client.resource(client.configMaps().withName("a").require()).delete())
        .eventually("there is a page", ConfigMap.class, pages -> pages.size() == 1)
        .check();
  }

  /** It finds its pages by a list, which shows no own write. */
  static class Listing implements Reconciler<Shop> {
    private InformerEventSource<ConfigMap, Shop> pages;

    @Override
    public List<EventSource<?, Shop>> prepareEventSources(EventSourceContext<Shop> context) {
      pages =
          new InformerEventSource<>(
              InformerEventSourceConfiguration.from(ConfigMap.class, Shop.class).build(), context);
      return List.of(pages);
    }

    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      if (pages.list().findAny().isEmpty()) {
        ConfigMap page = Parts.owned(Parts.page(shop), shop);
        page.getMetadata().setName("page-" + UUID.randomUUID());
        context.resourceOperations().create(page);
      }
      return UpdateControl.noUpdate();
    }
  }

  @Test
  void theSdksCacheOfOwnWritesDoesNotCoverAList() {
    assertThatThrownBy(
            shop(Listing::new)
                    .meanwhile("the user edits it", Shop::edit)
                    .always("one page", ConfigMap.class, pages -> pages.size() <= 1)
                ::check)
        .hasMessageContaining("Broken: one page");
  }

  static class Restarting implements Reconciler<Shop> {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      var servers = Parts.deployment(shop, 0);
      servers
          .getSpec()
          .getTemplate()
          .getMetadata()
          .setAnnotations(Map.of("restartedAt", Instant.now().toString()));
      context.getClient().resource(servers).serverSideApply();
      return UpdateControl.noUpdate();
    }
  }

  @Test
  void aTimeInATemplateStartsARollout() {
    assertThatThrownBy(
            shop(Restarting::new)
                    .meanwhile("the user edits it", Shop::edit)
                    .always("one replica set", ReplicaSet.class, sets -> sets.size() <= 1)
                ::check)
        .hasMessageContaining("Broken: one replica set");
  }

  static class Branded implements Reconciler<Shop> {
    private static final String ID = UUID.randomUUID().toString();

    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(shop.with(true, ID));
    }
  }

  @Test
  void aDrawnConstantCannotBeRestarted() {
    shop(Branded::new).check();
    assertThatThrownBy(shop(Branded::new).allow(1, Fault.CONTROLLER_RESTART)::check)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Branded.ID");
  }

  /** It trusts the SDK to remember the page that it has made. */
  static class Trusting extends Listing {
    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      if (context.getSecondaryResources(ConfigMap.class).isEmpty()) {
        ConfigMap page = Parts.owned(Parts.page(shop), shop);
        page.getMetadata().setName("page-" + UUID.randomUUID());
        context.resourceOperations().create(page);
      }
      return UpdateControl.noUpdate();
    }
  }

  @Test
  void theSdkRemembersItsWritesUntilItRestarts() {
    Interleavings check =
        shop(Trusting::new)
            .meanwhile("the user edits it", Shop::edit)
            .always("one page", ConfigMap.class, pages -> pages.size() <= 1);
    check.check();
    assertThatThrownBy(check.allow(1, Fault.CONTROLLER_RESTART)::check)
        .hasMessageContainingAll("Broken: one page", "is older than");
  }

  static class Clinging extends Stamping implements Cleaner<Shop> {
    @Override
    public DeleteControl cleanup(Shop shop, Context<Shop> context) {
      return DeleteControl.noFinalizerRemoval();
    }
  }

  @Test
  void aFinalizerThatStaysNeedsNoRule() {
    assertThatThrownBy(shop(Clinging::new).meanwhile("the user deletes it", Shop::delete)::check)
        .hasMessageContaining("Broken: each finalizer is removed in the end");
  }

  static class Remembering implements Reconciler<Shop> {
    private final Set<String> seen = new HashSet<>();

    @Override
    public UpdateControl<Shop> reconcile(Shop shop, Context<Shop> context) {
      return UpdateControl.patchStatus(shop.with(seen.add("a"), ""));
    }
  }

  static class Outward extends Stamping {
    @Override
    public List<EventSource<?, Shop>> prepareEventSources(EventSourceContext<Shop> context) {
      return List.of(new SimpleInboundEventSource<>());
    }
  }

  @Test
  void whatTheSearchCannotFollowGetsNoVerdict() {
    assertThatThrownBy(shop(Remembering::new)::check)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Remembering.seen");
    assertThatThrownBy(shop(Outward::new)::check)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("SimpleInboundEventSource");
    assertThatThrownBy(Interleavings.of().controller(OperatorSdk.reconciler(Stamping::new))::check)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("never makes a call");
  }
}
