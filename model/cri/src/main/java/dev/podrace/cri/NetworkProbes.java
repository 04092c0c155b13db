package dev.podrace.cri;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.HTTPGetAction;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URL;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.TrustManager;

/** Connects to a container directly, never through a proxy. */
final class NetworkProbes {
  private static final int MOST_REDIRECTS = 10;

  private static final Pattern UNSAFE = Pattern.compile("[^!-~]+");

  private NetworkProbes() {}

  static boolean connects(String host, int port, Duration timeout) {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(host, port), millis(timeout));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Returns the answer's status, if there was one. It follows redirects within the host. */
  static Optional<Integer> get(String host, int port, HTTPGetAction action, Duration timeout) {
    String path =
        UNSAFE
            .matcher(requireNonNullElse(action.getPath(), "/"))
            .replaceAll(
                found ->
                    URLEncoder.encode(found.group(), StandardCharsets.UTF_8).replace("+", "%20"));
    long start = System.nanoTime();
    String scheme = "HTTPS".equals(action.getScheme()) ? "https" : "http";
    try {
      URL url = new URL(scheme, host, port, path.startsWith("/") ? path : "/" + path);
      for (int redirects = 0; redirects < MOST_REDIRECTS; redirects++) {
        HttpURLConnection connection = open(url, action, timeout);
        try {
          int code = connection.getResponseCode();
          // The connection's own timeouts are for each read.
          if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
            return Optional.empty();
          }
          String location = code / 100 == 3 ? connection.getHeaderField("Location") : null;
          URL next = location == null ? null : new URL(url, location);
          if (next == null
              || !next.getHost().equals(url.getHost())
              || !next.getProtocol().startsWith("http")) {
            return Optional.of(code);
          }
          url = next;
        } finally {
          connection.disconnect();
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static HttpURLConnection open(URL url, HTTPGetAction action, Duration timeout)
      throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(millis(timeout));
    connection.setReadTimeout(millis(timeout));
    connection.setInstanceFollowRedirects(false);
    action
        .getHttpHeaders()
        .forEach(header -> connection.addRequestProperty(header.getName(), header.getValue()));
    Map.of("User-Agent", "kube-probe/podrace", "Accept", "*/*")
        .forEach(
            (name, usual) ->
                connection.setRequestProperty(
                    name, requireNonNullElse(connection.getRequestProperty(name), usual)));
    if (connection instanceof HttpsURLConnection secure) {
      try {
        // The API specifies that an HTTPS probe does not verify the container's certificate.
        TrustManager[] any = SSLUtils.trustManagers(null, null, true, null, null);
        secure.setSSLSocketFactory(SSLUtils.sslContext(null, any).getSocketFactory());
        secure.setHostnameVerifier((name, session) -> true);
      } catch (GeneralSecurityException e) {
        throw new PortException("cannot set up TLS: " + e);
      }
    }
    return connection;
  }

  private static int millis(Duration time) {
    return (int) Math.min(Integer.MAX_VALUE, time.toMillis());
  }
}
