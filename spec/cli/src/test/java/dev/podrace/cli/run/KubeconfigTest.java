package dev.podrace.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.podrace.cli.io.BadInput;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a kubeconfig's fields come to, at a TLS server on loopback. */
class KubeconfigTest {
  @TempDir static Path folder;
  private static HttpsServer server;
  private static volatile Headers headers;
  private static volatile List<SNIServerName> askedFor;

  @BeforeAll
  static void serve() throws Exception {
    Path store = folder.resolve("server.p12");
    String options =
        " -genkeypair -keyalg EC -alias a -dname CN=a -storepass secret"
            + " -ext san=dns:kubernetes,dns:localhost,ip:127.0.0.1 -keystore server.p12";
    ProcessBuilder keytool = new ProcessBuilder(options.split(" ", -1)).directory(folder.toFile());
    keytool.command().set(0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    assertThat(keytool.start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    Files.writeString(
        folder.resolve("ca.crt"),
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(
                Base64.getMimeEncoder().encodeToString(keys.getCertificate("a").getEncoded())));
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(keys, "secret".toCharArray());
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(SSLUtils.sslContext(managers.getKeyManagers(), null)));
    server.createContext(
        "/",
        exchange -> {
          headers = exchange.getRequestHeaders();
          askedFor =
              ((ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession())
                  .getRequestedServerNames();
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({"127.0.0.1", "localhost"})
  void theServerIsAskedForTheTlsServerNameAndMustHaveIt(String host) throws IOException {
    try (KubernetesClient right =
            Kubeconfig.connect(file(host, "tls-server-name: kubernetes", ""));
        KubernetesClient wrong = Kubeconfig.connect(file(host, "tls-server-name: other", ""))) {
      right.raw("/version");

      assertThat(askedFor).containsExactly(new SNIHostName("kubernetes"));
      assertThatThrownBy(() -> wrong.raw("/version"))
          .hasRootCauseInstanceOf(CertificateException.class)
          .rootCause()
          .hasMessageContaining("other");
    }
  }

  @Test
  void aTokenFileIsFoundBesideTheKubeconfigAndFollowed() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "first\n");
    try (KubernetesClient client =
        Kubeconfig.connect(file("127.0.0.1", "", "token: stale, tokenFile: token"))) {
      client.raw("/version");
      assertThat(headers.get("Authorization")).containsExactly("Bearer first");
      Files.writeString(token, "second\r\n");
      client.raw("/version");
      Files.delete(token);
      client.raw("/version");
      assertThat(headers.get("Authorization")).containsExactly("Bearer second");
    }
  }

  @Test
  void itActsAsWhomTheFileSays() throws IOException {
    String user = "token: t, as: node, as-groups: [a, b], as-user-extra: {why: [test]}";
    try (KubernetesClient client = Kubeconfig.connect(file("127.0.0.1", "", user))) {
      client.raw("/version");

      assertThat(headers.get("Impersonate-User")).containsExactly("node");
      assertThat(headers.get("Impersonate-Group")).containsExactly("a", "b");
      assertThat(headers.get("Impersonate-Extra-why")).containsExactly("test");
    }
  }

  @Test
  void aProxyServesATlsServerToo() throws IOException {
    var config = Kubeconfig.read(file("127.0.0.1", "proxy-url: 'http://127.0.0.1:1'", ""));

    assertThat(config.getHttpsProxy()).isEqualTo("http://127.0.0.1:1");
    // The JDK's client would stay on an HTTP/2 connection that has died.
    assertThat(config.isHttp2Disable()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proxy-url: "socks5://127.0.0.1:1"                     | ''                  | proxy-url
          proxy-url: "http://127.0.0.1:1", tls-server-name: a   | ''                  | tls-server-name
          insecure-skip-tls-verify: true                        | ''                  | insecure-skip-tls-verify
          tlsServerName: a                                      | ''                  | tlsServerName
          '' | token-file: secret                                                     | token-file
          '' | tokenFile: absent                                                      | absent
          '' | as: a, as-uid: secret                                                  | as-uid
          '' | as-groups: [a]                                                         | as-groups
          '' | auth-provider: {name: gcp, config: {access-token: secret}}             | auth-provider
          '' | exec: {command: "true", provideClusterInfo: true}                      | provideClusterInfo
          '' | exec: {command: "true", interactiveMode: Always}                       | interactiveMode
          '' | exec: {command: "false"}                                               | gave no credential
          """)
  void whatIsNotHonouredIsRefusedByName(String cluster, String user, String named)
      throws IOException {
    Path file = file("127.0.0.1", cluster, user);

    assertThatThrownBy(() -> Kubeconfig.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(named)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aUserThatIsNotThereIsNotTakenForNobody() throws IOException {
    Path file = file("127.0.0.1", "", "");
    Files.writeString(file, Files.readString(file).replace("name: u,", "name: other,"));

    assertThatThrownBy(() -> Kubeconfig.read(file)).hasMessageContaining("no user 'u'");
  }

  private static Path file(String host, String cluster, String user) throws IOException {
    return Files.writeString(
        folder.resolve("config"),
        """
        current-context: here
        clusters: [{name: c, cluster: {server: "https://%s:%d", certificate-authority: ca.crt, %s}}]
        contexts: [{name: here, context: {cluster: c, user: u}}]
        users: [{name: u, user: {%s}}]
        """
            .formatted(host, server.getAddress().getPort(), cluster, user));
  }
}
