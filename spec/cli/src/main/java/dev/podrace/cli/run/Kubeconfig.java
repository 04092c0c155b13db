package dev.podrace.cli.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.podrace.cli.io.BadInput;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Makes a client from one file. No other file, variable or default has a say in where it leads. */
final class Kubeconfig {
  /** The kubelet's passes retry by themselves, and must not hold their threads meanwhile. */
  private static final int RETRIES = 1;

  private Kubeconfig() {}

  static KubernetesClient connect(Path file) {
    Config config = read(file);
    try {
      return new KubernetesClientBuilder().withConfig(config).build();
    } catch (RuntimeException e) {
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
    boolean namesServer;
    try {
      var parsed = KubeConfigUtils.parseConfig(file.toAbsolutePath().toFile());
      // Without a server, the client would fall back on the cluster that this process runs in.
      namesServer =
          parsed.getContexts().stream()
              .filter(context -> context.getName().equals(parsed.getCurrentContext()))
              .flatMap(
                  context ->
                      parsed.getClusters().stream()
                          .filter(
                              cluster ->
                                  cluster.getName().equals(context.getContext().getCluster())))
              .map(NamedCluster::getCluster)
              .anyMatch(cluster -> !requireNonNullElse(cluster.getServer(), "").isBlank());
      if (namesServer) {
        KubeConfigUtils.merge(config, null, parsed);
      }
    } catch (RuntimeException e) {
      throw unusable(file, e);
    }
    if (!namesServer) {
      throw new BadInput(file + ": its current-context leads to no cluster with a server");
    }
    try {
      if (new URI(config.getMasterUrl()).getAuthority() == null) {
        throw new BadInput(file + ": its server has no host");
      }
    } catch (URISyntaxException e) {
      throw new BadInput(file + ": its server is not a URL: " + e.getReason(), e);
    }
    config.setRequestRetryBackoffLimit(RETRIES);
    return config;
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
