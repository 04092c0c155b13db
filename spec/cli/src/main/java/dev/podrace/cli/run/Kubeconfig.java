package dev.podrace.cli.run;

import static io.fabric8.kubernetes.client.utils.Utils.isNotNullOrEmpty;
import static io.fabric8.kubernetes.client.utils.Utils.isNullOrEmpty;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.podrace.cli.io.BadInput;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes a client from one file. No other file, variable or default has a say in where it leads. A
 * field that fabric8 would pass over is honoured here, or refused.
 */
final class Kubeconfig {
  /** The kubelet's passes retry by themselves, and must not hold their threads meanwhile. */
  private static final int RETRIES = 1;

  private Kubeconfig() {}

  static KubernetesClient connect(Path file) {
    Config config = read(file);
    try {
      KubernetesClientBuilder client = new KubernetesClientBuilder().withConfig(config);
      if (isNotNullOrEmpty(config.getTlsServerName())) {
        ServerName.honour(config, client);
      }
      return client.build();
    } catch (RuntimeException | GeneralSecurityException | IOException e) {
      throw unusable(file, e);
    }
  }

  static Config read(Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new BadInput(file + ": no such file, or it cannot be read");
    }
    // When the client renews its credentials, it would let variables override the file.
    System.setProperty(Config.KUBERNETES_DISABLE_AUTO_CONFIG_SYSTEM_PROPERTY, "true");
    Config config = Config.empty();
    try {
      merge(file, config);
    } catch (BadInput e) {
      throw e;
    } catch (RuntimeException | IOException e) {
      throw unusable(file, e);
    }
    try {
      if (new URI(config.getMasterUrl()).getAuthority() == null) {
        throw new BadInput(file + ": its server has no host");
      }
    } catch (URISyntaxException e) {
      throw new BadInput(file + ": its server is not a URL: " + e.getReason(), e);
    }
    config.setRequestRetryBackoffLimit(RETRIES);
    // After a timeout the JDK's client drops an HTTP/1 connection, but stays on a dead HTTP/2 one.
    config.setHttp2Disable(true);
    return config;
  }

  private static void merge(Path file, Config config) throws IOException {
    var parsed = KubeConfigUtils.parseConfig(file.toAbsolutePath().toFile());
    Context context =
        parsed.getContexts().stream()
            .filter(each -> each.getName().equals(parsed.getCurrentContext()))
            .map(NamedContext::getContext)
            .reduce(new Context(), (first, last) -> last);
    Cluster cluster =
        parsed.getClusters().stream()
            .filter(each -> each.getName().equals(context.getCluster()))
            .map(NamedCluster::getCluster)
            .reduce(new Cluster(), (first, last) -> last);
    // Without a server, the client would fall back on the cluster that this process runs in.
    if (requireNonNullElse(cluster.getServer(), "").isBlank()) {
      throw new BadInput(file + ": its current-context leads to no cluster with a server");
    }
    AuthInfo user =
        parsed.getUsers().stream()
            .filter(each -> each.getName().equals(context.getUser()))
            .map(each -> requireNonNullElse(each.getUser(), new AuthInfo()))
            .reduce((first, last) -> last)
            .or(
                () ->
                    Optional.of(new AuthInfo()).filter(nobody -> isNullOrEmpty(context.getUser())))
            .orElseThrow(() -> new BadInput(file + ": it has no user '" + context.getUser() + "'"));
    Optional<String> unsupported = unsupported(context, cluster, user);
    if (unsupported.isPresent()) {
      throw new BadInput(file + ": podrace does not support " + unsupported.get());
    }
    KubeConfigUtils.merge(config, null, parsed);
    if (user.getExec() != null
        && config.getAutoOAuthToken() == null
        && config.getClientCertData() == null) {
      throw new BadInput(file + ": its exec command gave no credential: run it by hand to see why");
    }
    if (isNotNullOrEmpty(user.getTokenFile())) {
      config.setOauthTokenProvider(new TokenFile(file.resolveSibling(user.getTokenFile())));
    }
    config.setHttpsProxy(config.getHttpProxy());
    config.setImpersonateUsername(user.getAs());
    config.setImpersonateGroups(user.getAsGroups().toArray(String[]::new));
    config.setImpersonateExtras(user.getAsUserExtra());
  }

  private static Optional<String> unsupported(Context context, Cluster cluster, AuthInfo user) {
    ExecConfig exec = requireNonNullElse(user.getExec(), new ExecConfig());
    boolean proxy = isNotNullOrEmpty(cluster.getProxyUrl());
    boolean provider = user.getAuthProvider() != null;
    if (proxy && !cluster.getProxyUrl().startsWith("http://")) {
      return Optional.of("a proxy-url other than http://");
    } else if (isNotNullOrEmpty(cluster.getTlsServerName()) && (proxy || provider)) {
      return Optional.of("tls-server-name together with proxy-url or auth-provider");
    } else if (Boolean.TRUE.equals(cluster.getInsecureSkipTlsVerify())
        && (isNotNullOrEmpty(cluster.getCertificateAuthority())
            || isNotNullOrEmpty(cluster.getCertificateAuthorityData()))) {
      return Optional.of("insecure-skip-tls-verify together with a certificate authority");
    } else if (provider && !"oidc".equals(user.getAuthProvider().getName())) {
      return Optional.of("an auth-provider other than oidc");
    } else if (isNotNullOrEmpty(user.getAsUid())) {
      return Optional.of("as-uid");
    } else if (isNullOrEmpty(user.getAs())
        && !(user.getAsGroups().isEmpty() && user.getAsUserExtra().isEmpty())) {
      return Optional.of("as-groups or as-user-extra without as");
    } else if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
      return Optional.of("exec.provideClusterInfo");
    } else if ("Always".equals(exec.getInteractiveMode())) {
      return Optional.of("exec.interactiveMode: Always");
    }
    return Stream.of(
            context.getAdditionalProperties(),
            cluster.getAdditionalProperties(),
            user.getAdditionalProperties(),
            exec.getAdditionalProperties())
        .flatMap(unknown -> unknown.keySet().stream())
        .findFirst()
        .map(field -> "the field '" + field + "'");
  }

  /** Only the first line, since a parser goes on to quote the file, which has secrets. */
  private static BadInput unusable(Path file, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String why = String.valueOf(cause.getMessage());
    if (cause instanceof NullPointerException) {
      why = "a part is missing";
    } else if (cause instanceof NoSuchFileException) {
      why = "it names a file that does not exist: " + why;
    } else if (cause instanceof JsonProcessingException) {
      why = "a field has the wrong type"; // The parser's words would quote its value.
    }
    return new BadInput(
        file + ": is not a usable kubeconfig: " + why.lines().findFirst().orElse(""), failure);
  }
}
