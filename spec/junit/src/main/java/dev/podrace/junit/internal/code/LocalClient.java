package dev.podrace.junit.internal.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.junit.internal.store.Http;
import dev.podrace.junit.internal.store.Server;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.NamespacedKubernetesClient;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * fabric8's own client, with no socket: a {@link Line} answers each request on the calling thread.
 */
public final class LocalClient {
  /** It takes long to warm up, and keeps nothing of a search. */
  public static final KubernetesSerialization JSON = new KubernetesSerialization();

  @SuppressWarnings("ThreadLocalUsage") // Each client has lines of its own.
  private final ThreadLocal<@Nullable Line> line = new ThreadLocal<>();

  private final Server server;
  private final String agent;
  private final KubernetesClient client;
  private Runnable onStrayCall = () -> {};

  /** Takes the server that is to learn of its custom kinds, and the name of its field manager. */
  public LocalClient(Server server, String agent) {
    this.server = server;
    this.agent = agent;
    Config config =
        new ConfigBuilder(Config.empty())
            .withMasterUrl("https://podrace.invalid/")
            .withNamespace("default")
            .withRequestRetryBackoffLimit(0)
            .build();
    Transport transport = new Transport();
    this.client =
        noting(
            new KubernetesClientBuilder()
                .withConfig(config)
                .withKubernetesSerialization(JSON)
                .withTaskExecutor(Runnable::run)
                .withHttpClientFactory(transport)
                .build());
  }

  public KubernetesClient client() {
    return client;
  }

  /** Says what to do about a request from another thread, or outside a pass. */
  public void onStrayCall(Runnable refusal) {
    onStrayCall = refusal;
  }

  /** Runs code whose requests go to this line. */
  public <T extends @Nullable Object> T on(Line taken, Supplier<T> code) {
    Line outer = line.get();
    line.set(taken);
    try {
      return code.get();
    } finally {
      line.set(outer);
    }
  }

  /**
   * A custom kind is installed when code first names its class. Closing the client does nothing.
   */
  private KubernetesClient noting(KubernetesClient real) {
    return (KubernetesClient)
        Proxy.newProxyInstance(
            KubernetesClient.class.getClassLoader(),
            new Class<?>[] {NamespacedKubernetesClient.class},
            (self, method, arguments) -> {
              if (method.getName().startsWith("resource") && line.get() != null) {
                install(arguments[0]);
              }
              try {
                Object result =
                    method.getName().equals("close") ? null : method.invoke(real, arguments);
                return result instanceof KubernetesClient narrowed ? noting(narrowed) : result;
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
            });
  }

  private void install(@Nullable Object named) {
    if (named instanceof Object[] several) {
      install(Arrays.asList(several));
    } else if (named instanceof Collection<?> several) {
      several.forEach(this::install);
    } else if (named instanceof HasMetadata) {
      install(named.getClass());
    } else if (named instanceof Class<?> type
        && HasMetadata.class.isAssignableFrom(type)
        && HasMetadata.getVersion(type) != null) {
      server.offer(type.asSubclass(HasMetadata.class));
    }
  }

  private Line line() {
    Line taken = line.get();
    if (taken == null) {
      onStrayCall.run();
      throw new IllegalStateException("podrace's client is used outside a pass");
    }
    return taken;
  }

  /** Returns a builder that ignores its settings. */
  private static <B> B builder(Class<B> type, Supplier<?> build) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) ->
                method.getName().startsWith("build") ? build.get() : self));
  }

  private final class Transport implements HttpClient, HttpClient.Factory {
    @Override
    public HttpClient.Builder newBuilder() {
      return builder(HttpClient.Builder.class, () -> this);
    }

    @Override
    public HttpClient.Builder newBuilder(Config config) {
      return newBuilder();
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, Class<T> type) {
      URI uri = request.uri();
      String reply =
          line()
              .send(
                  new Http(
                      request.method(),
                      uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()),
                      requireNonNullElse(((StandardHttpRequest) request).getContentType(), ""),
                      agent,
                      bodyOf((StandardHttpRequest) request)));
      String body = Http.bodyOf(reply);
      Object typed =
          type == String.class
              ? body
              : type == Reader.class
                  ? new StringReader(body)
                  : type == byte[].class
                      ? body.getBytes(UTF_8)
                      : new ByteArrayInputStream(body.getBytes(UTF_8));
      return CompletableFuture.completedFuture(
          new Response<>(Http.codeOf(reply), type.cast(typed), request));
    }

    private String bodyOf(StandardHttpRequest request) {
      try {
        return request.body() instanceof StandardHttpRequest.ByteArrayBodyContent bytes
            ? new String(bytes.getContent(), UTF_8)
            : request.body() instanceof StandardHttpRequest.InputStreamBodyContent stream
                ? new String(stream.getContent().readAllBytes(), UTF_8)
                : requireNonNullElse(request.bodyString(), "");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public CompletableFuture<HttpResponse<AsyncBody>> consumeBytes(
        HttpRequest request, AsyncBody.Consumer<List<ByteBuffer>> consumer) {
      line().watch();
      return new CompletableFuture<>();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The builder returns it.
    public WebSocket.Builder newWebSocketBuilder() {
      return builder(WebSocket.Builder.class, this::opened);
    }

    private CompletableFuture<WebSocket> opened() {
      line().watch();
      return CompletableFuture.completedFuture(new SilentSocket());
    }

    @Override
    public HttpRequest.Builder newHttpRequestBuilder() {
      return new StandardHttpRequest.Builder();
    }

    @Override
    public void close() {}

    @Override
    public boolean isClosed() {
      return false;
    }
  }

  private record Response<T>(int code, T body, HttpRequest request) implements HttpResponse<T> {
    @Override
    public Optional<HttpResponse<?>> previousResponse() {
      return Optional.empty();
    }

    @Override
    public List<String> headers(String key) {
      return List.of();
    }

    @Override
    public Map<String, List<String>> headers() {
      return Map.of();
    }
  }

  private record SilentSocket() implements WebSocket {
    @Override
    public boolean send(ByteBuffer buffer) {
      return true;
    }

    @Override
    public boolean sendClose(int code, String reason) {
      return true;
    }

    @Override
    public long queueSize() {
      return 0;
    }

    @Override
    public void request() {}
  }
}
