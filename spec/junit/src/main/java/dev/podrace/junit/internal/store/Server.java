package dev.podrace.junit.internal.store;

import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.kube.api.ApiEdge;
import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.admit.Defaults;
import dev.podrace.kube.api.admit.Definitions;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.cluster.Served;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.cluster.Wiring;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.driver.Stage;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The embedded cluster's API server as a function from a store and an operation to their outcome.
 */
public final class Server {
  /** What has become of one object. Either side is null if it is new, or gone. */
  public record Change(String resource, Name name, @Nullable Text old, @Nullable Text now) {}

  /**
   * What an operation did.
   *
   * @param woken the passes of the control plane that must look at it
   */
  public record Outcome(
      Store store, Text reply, List<Change> changes, List<Stage<Manager>> woken) {}

  /** What an operation is handed. */
  public record Access(ApiEdge edge, Kinds served, Consumer<Stage<Manager>> wake) {}

  private record Key(Store store, Object operation) {}

  /** It holds as long as the same words are in use. */
  private record Known(Map<String, Boolean> asked, Outcome outcome) {}

  public final Texts texts = new Texts();
  public final Calendar calendar = new Calendar();
  public final Store empty = Store.first();
  private final Map<String, Tree> definitions = new TreeMap<>();
  private final Set<String> withheld = new TreeSet<>();
  private final Set<String> discoveredGroups = new HashSet<>();
  private final Scratch scratch = new Scratch(texts, empty, definitions);
  private final ApiEdge edge = new ApiEdge(scratch);
  private final Kinds served = new Served(this, edge.registry(), "kube-controller-manager");
  private final Map<Key, List<Known>> known = new HashMap<>();
  private final Function<Class<? extends HasMetadata>, List<Tree>> definitionsOf;

  private @Nullable String lateKind;

  /** Takes the way to find the definition of a custom kind. */
  public Server(Function<Class<? extends HasMetadata>, List<Tree>> definitionsOf) {
    this.definitionsOf = definitionsOf;
  }

  /** Returns the store's name for the kind of a class, and serves that kind from now on. */
  public String install(Class<? extends HasMetadata> type) {
    String resource = offer(type);
    noteUse(resource);
    return resource;
  }

  /**
   * Installs a kind, unless code has been told that the cluster lacks it. A framework names the
   * class of an optional kind even then.
   */
  public String offer(Class<? extends HasMetadata> type) {
    String resource = HasMetadata.getFullResourceName(type);
    if (!definitions.containsKey(resource) && typeOf(resource).isEmpty()) {
      if (discoveredGroups.contains(HasMetadata.getGroup(type))) {
        withheld.add(resource);
      } else {
        definitionsOf.apply(type).forEach(this::define);
      }
    }
    return resource;
  }

  /** Returns the kinds that code has named after it was told that the cluster lacks them. */
  public List<String> lacking() {
    return List.copyOf(withheld);
  }

  private void noteUse(String resource) {
    if (withheld.contains(resource)) {
      lateKind = resource;
    }
  }

  /** Gives no verdict if code has used a kind that it was told the cluster lacks. */
  public void requireSteadyKinds() {
    if (lateKind != null) {
      throw new NoVerdict(
          "the code asks which kinds the cluster has, and later uses "
              + lateKind
              + ", which it lacked. Name that kind in a rule, or give Interleavings.of its"
              + " definition");
    }
  }

  /** Serves the kind of a definition from now on. */
  public void define(Tree definition) {
    Tree whole = Defaults.of(Resources.DEFINITIONS, definition);
    definitions.put(
        Meta.name(whole), whole.with("status", Definitions.statusOf(whole, Calendar.FRESH)));
  }

  /** Finds a kind that is served. */
  public Optional<ResourceType> typeOf(String resource) {
    scratch.open(empty, any -> false);
    return edge.registry().catalog().ofResource(resource);
  }

  /** Answers a request. A new object gets no UID or name that is {@code inUse}. */
  public Outcome answer(Store store, Text request, Predicate<String> inUse) {
    return run(store, request, inUse, access -> handle(Http.parse(request.toString())));
  }

  /** Answers a list as if the server had only these objects of the kind. */
  public Text list(String target, List<Text> objects) {
    Http request = new Http("GET", target, "", "", "");
    return run(
            empty.with(request.resource(), objects),
            request,
            any -> false,
            access -> handle(request))
        .reply();
  }

  /** Runs an operation whose new objects keep the UIDs that they bring. */
  public Outcome furnish(Store store, Consumer<Access> operation) {
    scratch.keepsGivenUids = true;
    try {
      return change(store, operation, any -> false, operation);
    } finally {
      scratch.keepsGivenUids = false;
    }
  }

  /** Runs an operation, which must depend on nothing but its key and the store. */
  public Outcome change(
      Store store, Object key, Predicate<String> inUse, Consumer<Access> operation) {
    return run(
        store,
        key,
        inUse,
        access -> {
          operation.accept(access);
          return "";
        });
  }

  private String handle(Http request) {
    noteUse(request.resource());
    if (request.resource().isEmpty() && request.target().startsWith("/apis/")) {
      discoveredGroups.add(request.target().split("[/?]", -1)[2]);
    } else if (request.isRead() && request.resource().equals(Resources.DEFINITIONS)) {
      discoveredGroups.add(request.subject().get(1).replaceFirst("[^.]*\\.", ""));
    }
    return edge.handle(request.toRequest()) instanceof Reply.Whole whole
        ? Http.reply(whole.code(), whole.body())
        : Http.reply(501, "{\"message\":\"a watch\"}");
  }

  private Outcome run(
      Store store, Object key, Predicate<String> inUse, Function<Access, String> operation) {
    List<Known> outcomes = known.computeIfAbsent(new Key(store, key), any -> new ArrayList<>(1));
    for (Known each : outcomes) {
      if (each.asked().entrySet().stream()
          .allMatch(word -> inUse.test(word.getKey()) == word.getValue())) {
        return each.outcome();
      }
    }
    scratch.open(store, inUse);
    Set<Stage<Manager>> woken = new LinkedHashSet<>();
    String reply = operation.apply(new Access(edge, served, woken::add));
    Store next = store;
    for (Scratch.Write write : scratch.writes) {
      Wiring.changed(write.resource(), write.old(), write.now(), woken::add);
      next =
          next.with(
              write.resource(),
              nameOf(write),
              write.now().exists() ? finished(write.now().toString()) : null);
    }
    Store last = next;
    List<Change> changes =
        scratch.writes.stream()
            .map(
                write ->
                    new Change(
                        write.resource(),
                        nameOf(write),
                        store.shelf(write.resource()).get(nameOf(write)),
                        last.shelf(write.resource()).get(nameOf(write))))
            .distinct()
            .filter(change -> change.old() != null || change.now() != null)
            .toList();
    Outcome outcome = new Outcome(last, finished(reply), changes, List.copyOf(woken));
    outcomes.add(new Known(Map.copyOf(scratch.asked), outcome));
    return outcome;
  }

  private static Name nameOf(Scratch.Write write) {
    return Meta.key(write.now().orElse(write.old()));
  }

  private Text finished(String text) {
    return texts.of(calendar.stored(scratch.numbered(text)));
  }
}
