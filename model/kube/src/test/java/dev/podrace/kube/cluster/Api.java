package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.Request;
import dev.podrace.kube.api.type.Catalog;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Tree;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.function.Function;

/** An API server, ours or a real one, as the tests speak to it. */
@FunctionalInterface
interface Api {
  String JSON = "application/json";
  String MERGE = "application/merge-patch+json";
  String APPLY = "application/apply-patch+yaml";

  record Answer(int code, Tree body) {}

  Answer send(String method, String path, String contentType, Tree body);

  default Tree get(String path) {
    return send("GET", path, JSON, Tree.MISSING).body();
  }

  /** Sends what must succeed. */
  default Tree must(String method, String path, String contentType, Tree body) {
    Answer answer = send(method, path, contentType, body);
    assertThat(answer.code()).as("%s %s: %s", method, path, answer.body()).isLessThan(300);
    return answer.body();
  }

  static Tree yaml(String text) {
    return Trees.parseYaml("a test", text).get(0);
  }

  /** Returns the path of a built-in kind's objects. */
  static String pathOf(String resource, String namespace) {
    ResourceType type = Catalog.builtIn(resource);
    return (type.group().isEmpty() ? "/api/" : "/apis/")
        + type.apiVersion()
        + (type.isNamespaced() ? "/namespaces/" + namespace : "")
        + "/"
        + type.plural();
  }

  static Api of(Function<Request, Reply> edge) {
    return (method, path, contentType, body) -> {
      Reply.Whole reply =
          (Reply.Whole)
              edge.apply(
                  Request.of(
                      method,
                      path,
                      Map.of("content-type", contentType, "user-agent", "test"),
                      (body.exists() ? body.toString() : "").getBytes(UTF_8)));
      return new Answer(reply.code(), Trees.parse(reply.body()));
    };
  }

  /** Returns the edge over a store that has no controller, and only the namespace default. */
  static Api bare() {
    Api api =
        of(
            new dev.podrace.kube.api.ApiEdge(new LiveStore(() -> 0, (resource, old, now) -> {}))
                ::handle);
    api.must("POST", "/api/v1/namespaces", JSON, yaml("metadata: {name: default}"));
    return api;
  }

  static Config configIn(String kubeconfig) {
    return Config.fromKubeconfig(new java.io.File(kubeconfig));
  }

  static Api of(Config config) throws Exception {
    javax.net.ssl.SSLContext tls = SSLUtils.sslContext(null, SSLUtils.trustManagers(config));
    HttpClient client =
        HttpClient.newBuilder().sslContext(tls).version(HttpClient.Version.HTTP_1_1).build();
    return (method, path, contentType, body) -> {
      try {
        var reply =
            client.send(
                HttpRequest.newBuilder(URI.create(config.getMasterUrl()).resolve(path))
                    .header("Authorization", "Bearer " + config.getAutoOAuthToken())
                    .header("Content-Type", contentType)
                    .header("User-Agent", "test")
                    .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(body.exists() ? body.toString() : ""))
                    .build(),
                HttpResponse.BodyHandlers.ofString());
        return new Answer(
            reply.statusCode(),
            reply.body().startsWith("{") ? Trees.parse(reply.body()) : Tree.EMPTY);
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
