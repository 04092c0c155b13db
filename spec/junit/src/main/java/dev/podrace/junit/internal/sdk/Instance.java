package dev.podrace.junit.internal.sdk;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.guard.NoVerdict;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.config.ConfigurationService;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.javaoperatorsdk.operator.api.reconciler.dependent.DependentResource;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.dependent.workflow.CRDPresentActivationCondition;
import io.javaoperatorsdk.operator.processing.dependent.workflow.Workflow;
import io.javaoperatorsdk.operator.processing.event.EventHandler;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.ManagedInformerEventSource;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A new controller of the SDK's, with no thread, timer or queue. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The kinds are the user's.
final class Instance implements AutoCloseable {
  static final String PRIMARY = "primary";

  /** What the dispatcher has made of a pass. */
  record Dispatched(
      Optional<Exception> thrown, boolean isRescheduled, boolean hasRemovedFinalizer) {}

  private static final Object NO_TIMERS =
      Proxy.newProxyInstance(
          Instance.class.getClassLoader(),
          new Class<?>[] {ScheduledExecutorService.class},
          (self, method, arguments) -> null);

  final Reconciler<HasMetadata> reconciler;
  final Controller<HasMetadata> controller;

  Instance(Registration registration, KubernetesClient client, Consumer<Runnable> aroundTasks) {

    CRDPresentActivationCondition.clearState(); // Its static cache would outlive the pass.
    SameThread tasks = new SameThread(aroundTasks);
    ConfigurationService service =
        ConfigurationService.newOverriddenConfigurationService(
            registration
                .operator()
                .andThen(
                    settings ->
                        settings
                            .withKubernetesClient(client)
                            .withExecutorService(tasks)
                            .withWorkflowExecutorService(tasks)
                            .withStopOnInformerErrorDuringStartup(true)
                            .withInformerStoppedHandler((informer, cause) -> {})));
    Object executors = service.getExecutorServiceManager();
    Internals.set(executors, "cachingExecutorService", tasks);
    if (Stream.of(executors.getClass().getDeclaredFields())
        .anyMatch(field -> field.getType() == ScheduledExecutorService.class)) {
      Internals.set(executors, "scheduledExecutorService", NO_TIMERS);
    }
    this.reconciler = (Reconciler<HasMetadata>) registration.factory().apply(client);
    var settings =
        ControllerConfigurationOverrider.override(service.getConfigurationFor(reconciler));
    registration.controller().accept(settings);
    this.controller = new Controller<>(reconciler, settings.build(), client);
  }

  /** Returns its informers, the primary one first, by ids that are the same in each instance. */
  Map<String, ManagedInformerEventSource> sources() {
    Map<String, ManagedInformerEventSource> sources =
        new TreeMap<>(
            Comparator.comparing((String id) -> !id.equals(PRIMARY)).thenComparing(id -> id));
    sources.put(PRIMARY, controller.getEventSourceManager().getControllerEventSource());
    for (EventSource<?, HasMetadata> source :
        controller.getEventSourceManager().getRegisteredEventSources()) {
      if (!(source instanceof ManagedInformerEventSource informer)) {
        throw new NoVerdict(
            reconciler.getClass().getSimpleName()
                + " has the event source "
                + source.getClass().getSimpleName()
                + ", which is no informer. The search cannot follow what lies outside the cluster");
      }
      if (informer.configuration() instanceof InformerEventSourceConfiguration<?> settings) {
        if (settings
            .getKubernetesClient()
            .filter(own -> !Proxy.isProxyClass(own.getClass()))
            .isPresent()) {
          throw new NoVerdict(
              reconciler.getClass().getSimpleName()
                  + " has an informer with a client of its own. The search sees only what goes"
                  + " through podrace");
        }
        String id = idOf(source.name(), settings);
        while (sources.putIfAbsent(id, informer) != null) {
          id += "'";
        }
      }
    }
    return sources;
  }

  /** A source with no name of its own is named after its identity. */
  private static String idOf(String name, InformerEventSourceConfiguration<?> settings) {
    return "source "
        + name.replaceFirst("@\\p{XDigit}+$", "")
        + " "
        + settings.getResourceClass().getName()
        + " "
        + settings.getGroupVersionKind().map(Object::toString).orElse("")
        + " "
        + settings.getInformerConfig().getLabelSelector()
        + " "
        + settings.getSecondaryToPrimaryMapper().getClass().getName();
  }

  List<DependentResource> dependents() {
    Map<String, DependentResource> byName =
        ((Workflow) Internals.get(controller, "managedWorkflow")).getDependentResourcesByName();
    return List.copyOf(new TreeMap<>(byName).values());
  }

  /** Returns the user's objects in it. */
  List<Object> parts() {
    List<Object> parts = new ArrayList<>(List.of(reconciler));
    parts.addAll(dependents());
    controller.getConfiguration().getWorkflowSpec().stream()
        .flatMap(workflow -> workflow.getDependentResourceSpecs().stream())
        .flatMap(
            each ->
                Stream.of(
                    each.getReadyCondition(),
                    each.getReconcileCondition(),
                    each.getDeletePostCondition(),
                    each.getActivationCondition()))
        .filter(Objects::nonNull)
        .forEach(parts::add);
    return parts;
  }

  static void start(ManagedInformerEventSource source, EventHandler handler) {
    source.setEventHandler(handler);
    source.start();
  }

  boolean reachesReconciler(HasMetadata primary) {
    return !primary.isMarkedForDeletion()
        && (!controller.useFinalizer()
            || primary.hasFinalizer(controller.getConfiguration().getFinalizerName()));
  }

  /** Runs the SDK's dispatcher, as its event processor would. */
  Dispatched dispatch(HasMetadata primary, @Nullable RetryInfo retry) {
    Object dispatcher = Internals.get(controller.getEventProcessor(), "reconciliationDispatcher");
    Object scope =
        Internals.create(
            dispatcher.getClass().getPackageName() + ".ExecutionScope",
            requireNonNull(dispatcher.getClass().getClassLoader()),
            retry);
    Internals.call(scope, "setResource", primary);
    Object result = Internals.call(dispatcher, "handleExecution", scope);
    return new Dispatched(
        (Optional<Exception>) Internals.call(result, "getRuntimeException"),
        ((Optional<?>) Internals.call(result, "getReScheduleDelay")).isPresent(),
        (Boolean) Internals.call(result, "isFinalizerRemoved"));
  }

  @Override
  public void close() {
    CRDPresentActivationCondition.clearState();
    controller.getEventSourceManager().getControllerEventSource().stop();
    controller.getEventSourceManager().getRegisteredEventSources().forEach(EventSource::stop);
  }
}
