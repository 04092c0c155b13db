package dev.podrace.junit.internal.sdk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.junit.internal.code.Ask;
import dev.podrace.junit.internal.code.Conversation;
import dev.podrace.junit.internal.code.LocalClient;
import dev.podrace.junit.internal.code.Reasons;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.code.Surroundings;
import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.internal.OperationSupport;
import io.javaoperatorsdk.operator.AggregatedOperatorException;
import io.javaoperatorsdk.operator.api.config.Utils;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.javaoperatorsdk.operator.processing.event.source.informer.ManagedInformerEventSource;
import io.javaoperatorsdk.operator.processing.retry.RetryExecution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reconciler, with all that the SDK does for it in a pass. */
@SuppressWarnings("rawtypes") // The kinds are the user's.
public final class SdkSubject implements Subject {
  private static final Set<String> CALLED_BACK =
      Set.of("reconcile", "cleanup", "desired", "desiredResources", "isMet", "prepareEventSources");

  private record Event(
      String source, @Nullable Text old, @Nullable Text now, Map<String, Shelf> caches) {}

  /** Whom an event wakes, as long as the mappers read the same. */
  private record Waking(MapperLine reads, Set<Name> woken) {}

  private final Registration registration;
  private final LocalClient client;
  private final StartUpLine startUp;
  private final Listener listener;
  private final List<Source> sources;
  private final String name;
  private final Guard guard;
  private final int retries;
  private final boolean reportsErrors;
  private final Map<String, ManagedInformerEventSource> registered = new HashMap<>();
  private final Map<Event, List<Waking>> wakings = new HashMap<>();

  /** Starts the reconciler once, in a cluster that has these objects, to learn what it watches. */
  public SdkSubject(Registration registration, Server server, Store start) {
    Internals.requireKnown(Utils.VERSION.getSdkVersion());
    this.registration = registration;
    this.client = new LocalClient(server, "fabric8-kubernetes-client");
    this.startUp = new StartUpLine("the operator", server, start);
    try {
      this.listener = new Listener(registration, client, startUp, Map.of());
    } catch (NoVerdict e) {
      throw e;
    } catch (RuntimeException e) {
      List<Throwable> reasons = Reasons.of(e);
      throw new NoVerdict("the operator does not start: " + reasons.get(reasons.size() - 1), e);
    }
    this.sources = List.copyOf(listener.sources);
    Instance first = listener.instance;
    Class<?> type = first.reconciler.getClass();
    this.name = type.getSimpleName().isEmpty() ? "the reconciler" : type.getSimpleName();
    this.guard =
        new Guard(
            name,
            "A pass must keep nothing between runs: work it out from the objects, or keep it in a"
                + " status",
            List.of(first.reconciler));
    guard.addCalledBack(first.parts(), CALLED_BACK);
    client.onStrayCall(
        () ->
            guard.refuse(
                "calls the cluster from another thread, or after the pass",
                "Make every call in the pass itself"));
    var settings = first.controller.getConfiguration();
    if (Stream.of(settings.getClass().getMethods())
            .anyMatch(each -> each.getName().equals("triggerReconcilerOnAllEvents"))
        && settings.triggerReconcilerOnAllEvents()) {
      close();
      throw new NoVerdict(name + " has triggerReconcilerOnAllEvents, whose queue is not modelled");
    }
    int count = 0;
    if (settings.getRetry() != null) {
      for (RetryExecution retry = settings.getRetry().initExecution();
          count < ENDLESS_RETRIES && retry.nextDelay().isPresent(); ) {
        count++;
      }
    }
    this.retries = count;
    this.reportsErrors =
        Stream.of(type.getMethods())
            .anyMatch(
                each ->
                    each.getName().equals("updateErrorStatus")
                        && each.getDeclaringClass() != Reconciler.class);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Role role() {
    return Role.WOKEN;
  }

  @Override
  public Guard guard() {
    return guard;
  }

  @Override
  public List<Source> sources() {
    return sources;
  }

  @Override
  public int retries() {
    return retries;
  }

  @Override
  public List<String> finalizers() {
    return List.of(listener.instance.controller.getConfiguration().getFinalizerName());
  }

  @Override
  public Ask.End run(Conversation conversation, Name primary, boolean isRetry) {
    SdkPass pass = new SdkPass(conversation, sources, startUp);
    return client.on(
        pass.line,
        () -> {
          try (Instance instance =
              new Instance(registration, client.client(), conversation::quietly)) {
            Optional<HasMetadata> object = pass.start(instance.sources(), primary);
            conversation.keeps(() -> keptBy(instance, pass));
            if (object.filter(instance::reachesReconciler).isEmpty()) {
              conversation.markPrelude();
            }
            return conversation.ends(
                object.isEmpty()
                    ? Ask.End.of(Ask.Ending.DONE)
                    : endOf(
                        guard.leavingUnchanged(
                            instance.parts(),
                            () ->
                                instance.dispatch(
                                    object.get(),
                                    isRetry ? new Attempts(conversation, retries) : null)),
                        conversation));
          }
        });
  }

  /** The count is asked for only when the code reads it, which spares the search a run for each. */
  private record Attempts(Conversation conversation, int limit) implements RetryInfo {
    @Override
    public int getAttemptCount() {
      return conversation.attempts();
    }

    @Override
    public boolean isLastAttempt() {
      return limit < ENDLESS_RETRIES && getAttemptCount() >= limit;
    }
  }

  private Ask.End endOf(Instance.Dispatched result, Conversation conversation) {
    if (result.thrown().isEmpty()) {
      return Ask.End.of(
          result.hasRemovedFinalizer()
              ? Ask.Ending.FINALIZED
              : result.isRescheduled() ? Ask.Ending.RESCHEDULED : Ask.Ending.DONE);
    }
    Throwable cause = result.thrown().get();
    while (cause.getClass().getPackageName().equals("io.javaoperatorsdk.operator")
        && causeOf(cause) != null) {
      cause = requireNonNull(causeOf(cause));
    }
    if (cause instanceof NoVerdict refusal) {
      throw refusal;
    }
    conversation.threw(cause);
    return new Ask.End(
        reportsErrors ? Ask.Ending.REFUSED : Ask.Ending.FAILED, cause.getClass().getSimpleName());
  }

  private static @Nullable Throwable causeOf(Throwable wrapper) {
    return wrapper instanceof AggregatedOperatorException several
        ? new TreeMap<>(several.getAggregatedExceptions())
            .values().stream().findFirst().orElse(null)
        : wrapper.getCause();
  }

  private Kept keptBy(Instance instance, SdkPass pass) {
    Map<String, ManagedInformerEventSource> all = instance.sources();
    List<Source> added = new ArrayList<>();
    all.forEach(
        (id, source) -> {
          if (source.isRunning() && sources.stream().noneMatch(each -> each.id().equals(id))) {
            registered.putIfAbsent(id, source);
            added.add(new Source(id, resourceOf(source)));
          }
        });
    return new Kept(pass.remembering(all), List.copyOf(added));
  }

  private static String resourceOf(ManagedInformerEventSource<?, ?, ?> source) {
    OperationSupport operation = (OperationSupport) Internals.get(source, "client");
    String group = operation.getAPIGroupName();
    return operation.getResourceT() + (group == null || group.isEmpty() ? "" : "." + group);
  }

  @Override
  public Set<Name> woken(
      Source source, @Nullable Text old, @Nullable Text now, Surroundings around) {
    boolean isLate = registered.containsKey(source.id());
    if (isLate) {
      listener.start(source.id(), requireNonNull(registered.get(source.id())));
    }
    boolean needsCaches = !isLate && listener.mayReadCaches(source.id());
    Event event = new Event(source.id(), old, now, needsCaches ? around.caches : Map.of());
    List<Waking> known = wakings.computeIfAbsent(event, any -> new ArrayList<>(1));
    Waking waking =
        known.stream()
            .filter(each -> each.reads().isSameIn(around))
            .findFirst()
            .orElseGet(() -> deliver(event, around));
    if (!known.contains(waking)) {
      known.add(waking);
    }
    if (waking.reads().thrown != null) {
      around.thrown = waking.reads().thrown;
    }
    return waking.woken();
  }

  private Waking deliver(Event event, Surroundings around) {
    MapperLine reads = new MapperLine(startUp.server(), around);
    boolean needsOwn =
        !event.caches().isEmpty()
            && (listener.selects(event.source(), event.old())
                || listener.selects(event.source(), event.now()));
    try (Listener informed =
        needsOwn ? new Listener(registration, client, startUp, event.caches()) : null) {
      return new Waking(
          reads,
          requireNonNullElse(informed, listener)
              .woken(event.source(), event.old(), event.now(), reads));
    }
  }

  @Override
  public Optional<String> lineBehind(Http request) {
    if (request.resource().equals(sources.get(0).resource())) {
      return guard
          .firstLineOf(listener.instance.reconciler.getClass(), "reconcile")
          .map(line -> "the SDK, for " + line);
    }
    String lines =
        listener.instance.dependents().stream()
            .filter(
                each ->
                    HasMetadata.class.isAssignableFrom(each.resourceType())
                        && HasMetadata.getVersion(each.resourceType()) != null)
            .filter(
                each ->
                    HasMetadata.getFullResourceName(each.resourceType()).equals(request.resource()))
            .flatMap(
                each ->
                    guard
                        .firstLineOf(each.getClass(), "desired")
                        .or(() -> guard.firstLineOf(each.getClass(), "desiredResources"))
                        .stream())
            .collect(Collectors.joining(" or "));
    return Optional.of("the SDK, for " + lines).filter(any -> !lines.isEmpty());
  }

  @Override
  public void close() {
    listener.close();
  }
}
