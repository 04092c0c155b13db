package dev.podrace.junit.internal.sdk;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.code.LocalClient;
import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Shelf;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.model.api.Name;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.processing.event.source.informer.ManagedInformerEventSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A controller that is only ever handed events, to learn from its own filters and mappers whom they
 * wake.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The kinds are the user's.
final class Listener implements AutoCloseable {
  final Instance instance;
  final List<Source> sources = new ArrayList<>();

  private final Server server;
  private final LocalClient client;
  private final InformerLine line;

  private final Map<String, ManagedInformerEventSource> started = new HashMap<>();
  private final Map<String, List<String>> lists = new HashMap<>();
  private final Set<Name> woken = new TreeSet<>();

  Listener(
      Registration registration,
      LocalClient client,
      StartUpLine startUp,
      Map<String, Shelf> caches) {
    this.server = startUp.server();
    this.client = client;

    this.line =
        new InformerLine(
            server,
            resource -> caches.getOrDefault(resource, server.empty.shelf(resource)).objects(),
            this::shown,
            startUp);
    this.instance =
        client.on(line, () -> new Instance(registration, client.client(), Runnable::run));
    instance.sources().forEach(this::start);
  }

  /** Starts a source, which may be one that a pass has registered. */
  void start(String id, ManagedInformerEventSource source) {
    if (started.putIfAbsent(id, source) == null) {
      line.lists.clear();
      client.on(
          line,
          () -> {
            Instance.start(
                source,
                event ->
                    woken.add(
                        new Name(
                            event.getRelatedCustomResourceID().getNamespace().orElse(""),
                            event.getRelatedCustomResourceID().getName())));
            return source;
          });
      lists.put(id, List.copyOf(line.lists));
      sources.add(new Source(id, new Http("GET", line.lists.get(0), "", "", "").resource()));
    }
  }

  /** Says whether a source's mapper is the user's, and so may look into the caches. */
  boolean mayReadCaches(String id) {
    return requireNonNull(started.get(id)).configuration()
            instanceof InformerEventSourceConfiguration<?> settings
        && !settings
            .getSecondaryToPrimaryMapper()
            .getClass()
            .getName()
            .startsWith("io.javaoperatorsdk.operator.processing.");
  }

  Set<Name> woken(String id, @Nullable Text old, @Nullable Text now, MapperLine reads) {
    ManagedInformerEventSource source = requireNonNull(started.get(id));
    HasMetadata before = selected(id, old);
    HasMetadata after = selected(id, now);
    woken.clear();
    try {
      client.on(
          reads,
          () -> {
            if (before != null && after != null) {
              source.onUpdate(before, after);
            } else if (before != null) {
              source.onDelete(before, false);
            } else if (after != null) {
              source.onAdd(after);
            }
            return source;
          });
    } catch (NoVerdict e) {
      throw e;
    } catch (RuntimeException e) {
      // An informer logs what a handler throws, and the event is lost.
      reads.thrown = e;
    }
    return new TreeSet<>(woken);
  }

  /** Says whether a source's namespaces and selectors take this object in. */
  boolean selects(String id, @Nullable Text object) {
    return object != null
        && requireNonNull(lists.get(id)).stream()
            .anyMatch(list -> !server.list(list, List.of(object)).mentions("\"items\":[]"));
  }

  private @Nullable HasMetadata selected(String id, @Nullable Text object) {
    return object != null && selects(id, object)
        ? (HasMetadata)
            LocalClient.JSON.unmarshal(
                shown(object), requireNonNull(started.get(id)).resourceType())
        : null;
  }

  private String shown(Text text) {
    return server.calendar.visit().shown(text.toString());
  }

  @Override
  public void close() {
    started.values().forEach(ManagedInformerEventSource::stop);
  }
}
