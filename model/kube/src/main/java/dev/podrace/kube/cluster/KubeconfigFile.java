package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The file that leads a client to a cluster. It holds the token, so only its owner can read it. */
public final class KubeconfigFile implements AutoCloseable {
  private static final String TEMPLATE =
      """
      # Written by podrace, which replaces or removes this file only while it is unchanged.
      apiVersion: v1
      kind: Config
      current-context: podrace
      contexts:
        - name: podrace
          context: {cluster: podrace, user: podrace, namespace: default}
      clusters:
        - name: podrace
          cluster:
            server: %s
            certificate-authority-data: %s
      users:
        - name: podrace
          user:
            token: %s
      """;
  private static final Pattern OURS =
      Pattern.compile(
          Pattern.quote(TEMPLATE)
              .replaceFirst("%s", "\\\\Ehttps://127.0.0.1:[0-9]+\\\\Q")
              .replace("%s", "\\E\\S+\\Q"));
  private static final int LARGEST = 8192;

  private final Path path;
  private final String text;

  /** Writes the file, which appears whole. It takes the place only of one that podrace wrote. */
  public KubeconfigFile(Path path, ClusterServer server) throws IOException {
    this.path = path;
    this.text = TEMPLATE.formatted(server.url(), server.authority(), server.token());
    makeRoom(path);
    Path folder = requireNonNull(path.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // A temporary file is its owner's alone from the start.
    Path draft = Files.createTempFile(folder, ".podrace-", ".tmp");
    try {
      Files.writeString(draft, text);
      Files.move(draft, path);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Removes what an earlier cluster has left at the path, and fails if anything else is there. */
  public static void makeRoom(Path path) throws IOException {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      if (!OURS.matcher(read(path)).matches()) {
        throw new FileAlreadyExistsException(
            path.toString(), null, "it exists, and is not as podrace wrote it");
      }
      Files.delete(path);
    }
  }

  private static String read(Path path) throws IOException {
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) && Files.size(path) < LARGEST
        ? new String(Files.readAllBytes(path), UTF_8)
        : "";
  }

  public Path path() {
    return path;
  }

  /** Removes the file, unless somebody has changed it. */
  @Override
  public void close() {
    try {
      if (read(path).equals(text)) {
        Files.delete(path);
      }
    } catch (IOException e) {
      // Its token opens nothing any more.
    }
  }
}
