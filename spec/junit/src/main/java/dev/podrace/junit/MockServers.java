package dev.podrace.junit;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.net.URI;

/** Recognises fabric8's mock server, and reaches it as a node must. */
final class MockServers {
  private static final String BY_NODE = "fieldSelector=spec\\.nodeName[^&]*&?";

  private MockServers() {}

  /** A real API server answers this health check with "ok", and the mock does not know it. */
  static boolean isMock(KubernetesClient client) {
    return !"ok".equals(client.raw("/livez/ping"));
  }

  /**
   * Returns a new client of the same server that drops selectors on the node's name. The mock would
   * match no pod to one, and the node picks out its own pods anyway.
   */
  static KubernetesClient withoutNodeSelectors(KubernetesClient client) {
    Interceptor dropSelector =
        new Interceptor() {
          @Override
          public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
            builder.uri(URI.create(request.uri().toString().replaceFirst(BY_NODE, "")));
          }
        };
    return new KubernetesClientBuilder()
        .withConfig(client.getConfiguration())
        .withHttpClientBuilderConsumer(
            http -> http.addOrReplaceInterceptor("podrace", dropSelector))
        .build();
  }
}
