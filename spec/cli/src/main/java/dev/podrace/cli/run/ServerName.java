package dev.podrace.cli.run;

import com.google.common.net.InetAddresses;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/**
 * A kubeconfig's {@code tls-server-name}, which the JDK's HTTP client has no setting for. Every TLS
 * engine is told that its peer has that name, so the JDK checks the certificate against it.
 */
final class ServerName extends SSLContextSpi {
  private final SSLContext real;
  private final String name;

  private ServerName(SSLContext real, String name) {
    this.real = real;
    this.name = name;
  }

  static void honour(Config config, KubernetesClientBuilder client)
      throws GeneralSecurityException, IOException {
    String name = config.getTlsServerName();
    SSLContext real = SSLUtils.sslContext(config);
    SSLContext named =
        new SSLContext(new ServerName(real, name), real.getProvider(), real.getProtocol()) {};
    SSLParameters hello = new SSLParameters();
    hello.setServerNames(
        InetAddresses.isInetAddress(name) ? List.of() : List.of(new SNIHostName(name)));
    client
        .withHttpClientFactory(
            new JdkHttpClientFactory() {
              @Override
              protected void additionalConfig(HttpClient.Builder http) {
                http.sslContext(named).sslParameters(hello);
              }
            })
        .withHttpClientBuilderConsumer(
            http -> http.addOrReplaceInterceptor("by-address", new ByAddress()));
  }

  /** Given a host's name, the JDK would ask the server for that one, and accept it too. */
  private static final class ByAddress implements Interceptor {
    @Override
    public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
      URI uri = request.uri();
      try {
        String address = InetAddresses.toUriString(InetAddress.getByName(uri.getHost()));
        builder.uri(
            URI.create(
                uri.toString().replaceFirst("//\\Q" + uri.getHost() + "\\E", "//" + address)));
      } catch (UnknownHostException e) {
        throw new KubernetesClientException("cannot find the server", e);
      }
    }
  }

  @Override
  protected SSLEngine engineCreateSSLEngine(String host, int port) {
    return real.createSSLEngine(name, port);
  }

  @Override
  protected SSLEngine engineCreateSSLEngine() {
    return real.createSSLEngine(name, -1);
  }

  @Override
  protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {}

  @Override
  protected SSLSocketFactory engineGetSocketFactory() {
    return real.getSocketFactory();
  }

  @Override
  protected SSLServerSocketFactory engineGetServerSocketFactory() {
    return real.getServerSocketFactory();
  }

  @Override
  protected SSLSessionContext engineGetServerSessionContext() {
    return real.getServerSessionContext();
  }

  @Override
  protected SSLSessionContext engineGetClientSessionContext() {
    return real.getClientSessionContext();
  }
}
