package dev.podrace.junit.internal.sdk;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.code.Conversation;
import dev.podrace.junit.internal.code.Line;
import dev.podrace.junit.internal.code.LocalClient;
import dev.podrace.junit.internal.code.Sight;
import dev.podrace.junit.internal.code.Subject.Source;
import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Text;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.informer.ManagedInformerEventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One pass of a reconciler, in a new controller whose informers hold what the lagging caches do.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The kinds are the user's.
final class SdkPass implements Line {
  final InformerLine line;

  private final Conversation conversation;
  private final Sight sight;

  private String lastWritten = "";

  SdkPass(Conversation conversation, List<Source> sources, StartUpLine startUp) {
    this.conversation = conversation;

    this.sight = conversation.look(sources.stream().map(Source::resource).distinct().toList());
    this.line = new InformerLine(startUp.server(), this::cached, conversation::shown, startUp);
  }

  /** A source that starts within the pass is handed its own writes with its list. */
  private List<Text> cached(String resource) {
    List<Text> known = sight.cached().get(resource);
    if (known != null) {
      return known;
    }
    Sight late = conversation.look(List.of(resource));
    Map<Name, Text> objects = new TreeMap<>();
    Stream.of(late.cached(), late.own())
        .flatMap(each -> each.values().stream())
        .flatMap(List::stream)
        .forEach(each -> objects.put(each.name(), each));
    return List.copyOf(objects.values());
  }

  /**
   * Starts the informers, tells them of their own earlier writes, and returns the primary object.
   */
  Optional<HasMetadata> start(Map<String, ManagedInformerEventSource> sources, Name primary) {
    line.isStarting = true;
    sources.forEach(
        (id, source) -> {
          Instance.start(source, event -> {});
          for (Text own : sight.own().getOrDefault(id, List.of())) {
            HasMetadata object =
                (HasMetadata)
                    LocalClient.JSON.unmarshal(conversation.shown(own), source.resourceType());
            ResourceID key = ResourceID.fromResource(object);
            Optional<HasMetadata> known = source.get(key);
            known.ifPresentOrElse(
                old -> source.handleRecentResourceUpdate(key, object, old),
                () -> source.handleRecentResourceCreate(key, object));
          }
        });
    line.isStarting = false;
    line.others = this;
    return requireNonNull(sources.get(Instance.PRIMARY)).get(idOf(primary));
  }

  /** Returns the sources that now have the object which the last request has written. */
  List<String> remembering(Map<String, ManagedInformerEventSource> sources) {
    Tree written = lastWritten.startsWith("{") ? Trees.parse(lastWritten) : Tree.MISSING;
    return sources.keySet().stream()
        .filter(
            id -> {
              ManagedInformerEventSource<HasMetadata, ?, ?> source =
                  requireNonNull(sources.get(id));
              return !Meta.name(written).isEmpty()
                  && source.isRunning()
                  && source
                      .get(idOf(Meta.key(written)))
                      .filter(
                          known ->
                              written
                                  .at("metadata.resourceVersion")
                                  .is(known.getMetadata().getResourceVersion()))
                      .isPresent();
            })
        .toList();
  }

  private static ResourceID idOf(Name name) {
    return new ResourceID(name.name(), name.namespace().isEmpty() ? null : name.namespace());
  }

  @Override
  public String send(Http request) {
    String reply = conversation.send(request);
    lastWritten =
        request.isRead() || request.method().equals("DELETE") || Http.codeOf(reply) >= 300
            ? ""
            : Http.bodyOf(reply);
    return reply;
  }

  @Override
  public void watch() {
    conversation.watch();
  }
}
