package dev.podrace.junit.internal.code;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.junit.internal.guard.Guard;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.model.api.Name;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.informers.cache.Lister;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A function of the user's that is handed a client and listers. */
public final class PlainSubject implements Subject {
  /** What one run of the function is handed. */
  public final class Access {
    private final Conversation conversation;

    private Access(Conversation conversation) {
      this.conversation = conversation;
    }

    public KubernetesClient client() {
      return client.client();
    }

    public <T extends HasMetadata> Lister<T> lister(Class<T> type) {
      return new CacheLister<>(type, "");
    }

    /** Each call reads the cache as it is then. */
    private final class CacheLister<T extends HasMetadata> extends Lister<T> {
      private final Class<T> type;
      private final String namespace;

      @SuppressWarnings("NullAway") // No method that would use the indexer is left.
      CacheLister(Class<T> type, String namespace) {
        super(null);
        this.type = type;
        this.namespace = namespace;
      }

      @Override
      public List<T> list() {
        List<T> all = read(name -> namespace.isEmpty() || namespace.equals(name.namespace()));
        hasListedSeveral |= all.size() > 1;
        if (reversesLists) {
          Collections.reverse(all);
        }
        return all;
      }

      @Override
      public @Nullable T get(String key) {
        List<String> meant =
            namespace.isEmpty() ? List.of(key, "default/" + key) : List.of(namespace + "/" + key);
        return read(any -> true).stream()
            .filter(each -> meant.contains(Cache.metaNamespaceKeyFunc(each)))
            .findFirst()
            .orElse(null);
      }

      @Override
      public Lister<T> namespace(@Nullable String other) {
        return new CacheLister<>(type, requireNonNullElse(other, ""));
      }

      private List<T> read(Predicate<Name> wanted) {
        String resource = server.install(type);
        return requireNonNull(conversation.look(List.of(resource)).cached().get(resource)).stream()
            .filter(each -> wanted.test(each.name()))
            .map(each -> LocalClient.JSON.unmarshal(conversation.shown(each), type))
            .collect(Collectors.toCollection(ArrayList::new));
      }
    }
  }

  private final String name;
  private final Role role;
  private final Server server;
  private final LocalClient client;
  private final Guard guard;
  private final Consumer<Access> pass;
  private final boolean reversesLists;
  private boolean hasListedSeveral;

  /**
   * Takes a function.
   *
   * @param code the user's own object behind {@code pass}
   * @param reversesLists whether its caches list against the order of the names
   */
  public PlainSubject(
      String name,
      Role role,
      Object code,
      Consumer<Access> pass,
      Server server,
      boolean reversesLists) {
    this.name = name;
    this.role = role;
    this.server = server;
    this.pass = pass;
    this.reversesLists = reversesLists;
    Guard strict =
        new Guard(
            name,
            "A pass must keep nothing between runs: work it out from the objects, or keep it in a"
                + " status",
            List.of(code));
    this.guard = role == Role.ONCE ? strict.allowingState() : strict;
    this.client = new LocalClient(server, role == Role.ONCE ? "user" : "fabric8-kubernetes-client");
    client.onStrayCall(
        () ->
            guard.refuse(
                "calls the cluster from another thread, or after the pass",
                "Make every call in the pass itself"));
  }

  /** Says whether the order of a cache can have mattered. */
  public boolean hasListedSeveral() {
    return hasListedSeveral;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Role role() {
    return role;
  }

  @Override
  public Guard guard() {
    return guard;
  }

  @Override
  public Ask.End run(Conversation conversation, Name primary, boolean isRetry) {
    try {
      return client.on(
          conversation,
          () -> {
            pass.accept(new Access(conversation));
            return Ask.End.of(Ask.Ending.DONE);
          });
    } catch (NoVerdict e) {
      throw e;
    } catch (Exception e) { // Kotlin and Lombok throw checked ones too.
      conversation.threw(e);
      return new Ask.End(endingOf(e), e.getClass().getSimpleName());
    }
  }

  /**
   * A failed call is retried, however it is wrapped. One that the server can never accept is a
   * fault of the code's.
   */
  private static Ask.Ending endingOf(Exception thrown) {
    for (Throwable reason : Reasons.of(thrown)) {
      if (reason instanceof KubernetesClientException refusal) {
        return List.of(404, 409, 429).contains(refusal.getCode()) || refusal.getCode() >= 500
            ? Ask.Ending.REFUSED
            : Ask.Ending.FAILED;
      }
    }
    return String.valueOf(thrown.getMessage()).contains("Failure executing: ")
        ? Ask.Ending.REFUSED
        : Ask.Ending.CRASHED;
  }
}
