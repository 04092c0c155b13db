package dev.podrace.cri;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.podrace.model.pod.ContainerId;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.Volumes;
import io.fabric8.kubernetes.api.model.HostPathVolumeSource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A node's files: {@code volumes/UID/NAME} for each emptyDir, and {@code pods/UID} for logs, the
 * hosts file and the results of hooks. Nothing is mounted on the node, so every operation ends at
 * once.
 */
final class PodDirectories implements Volumes {
  private static final int FILE_TYPE_BITS = 0xF000;
  private static final Map<String, Integer> FILE_TYPES =
      Map.of(
          "Directory",
          0x4000,
          "File",
          0x8000,
          "Socket",
          0xC000,
          "CharDevice",
          0x2000,
          "BlockDevice",
          0x6000);

  private final Path volumes;
  private final Path pods;
  private final Specs specs;

  PodDirectories(Path root, Specs specs) {
    this.volumes = root.toAbsolutePath().resolve("volumes");
    this.pods = root.toAbsolutePath().resolve("pods");
    this.specs = specs;
  }

  @Override
  public boolean ensureMounted(PodUid uid, List<String> names) {
    Pod pod = specs.of(uid);
    for (Volume volume : pod.getSpec().getVolumes()) {
      try {
        if (volume.getHostPath() != null) {
          prepare(volume.getHostPath());
        } else if (!Files.isDirectory(volume(pod, volume.getName()))) {
          createPrivately(within(volumes, uid.value()));
          Files.setPosixFilePermissions(
              Files.createDirectory(volume(pod, volume.getName())),
              PosixFilePermissions.fromString("rwxrwxrwx"));
        }
      } catch (IOException e) {
        throw new PortException("cannot set up volume " + volume.getName() + ": " + e);
      }
    }
    return true;
  }

  @Override
  public boolean ensureUnmounted(PodUid uid) {
    delete(within(volumes, uid.value()));
    return true;
  }

  @Override
  public List<PodUid> podsWithMounts() {
    try (Stream<Path> all = Files.list(volumes)) {
      return all.map(each -> new PodUid(each.getFileName().toString())).toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw new PortException("cannot list the volumes: " + e);
    }
  }

  @Override
  public void onSettled(Consumer<PodUid> listener) {}

  Path volume(Pod pod, String name) {
    return pod.getSpec().getVolumes().stream()
        .filter(each -> name.equals(each.getName()) && each.getHostPath() != null)
        .map(each -> Path.of(each.getHostPath().getPath()))
        .findFirst()
        .orElseGet(() -> within(within(volumes, pod.getMetadata().getUid()), name));
  }

  Path logs(PodUid uid) {
    return within(pods, uid.value());
  }

  /** It is written in place, since the pod's other containers have it mounted. */
  Path writeHosts(PodUid uid, String ip, String hostname) {
    Path file = logs(uid).resolve("hosts");
    String text = "127.0.0.1\tlocalhost\n::1\tlocalhost\n" + ip + "\t" + hostname + "\n";
    try {
      createPrivately(logs(uid));
      if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8))) {
        Files.writeString(file, text);
      }
      return file;
    } catch (IOException e) {
      throw new PortException("cannot write the hosts file: " + e);
    }
  }

  /** The result is the file's name, so it cannot be half written. */
  void writePostStart(ContainerId container, boolean succeeded) {
    try {
      createPrivately(logs(container.pod()));
      Files.write(postStartFile(container, succeeded), new byte[0]);
    } catch (IOException e) {
      throw new PortException("cannot keep a hook's result: " + e);
    }
  }

  /** Says whether the container's postStart hook succeeded, if it has ended. */
  Optional<Boolean> postStart(ContainerId container) {
    return Stream.of(true, false)
        .filter(succeeded -> Files.exists(postStartFile(container, succeeded)))
        .findFirst();
  }

  void removePostStart(ContainerId container) {
    postStart(container).ifPresent(succeeded -> delete(postStartFile(container, succeeded)));
  }

  private Path postStartFile(ContainerId container, boolean succeeded) {
    String result = succeeded ? ".post-start-succeeded" : ".post-start-failed";
    return within(logs(container.pod()), Marks.bare(container) + result);
  }

  void removeLog(PodUid uid, String container, int attempt) {
    delete(within(logs(uid), container + "_" + attempt + ".log"));
  }

  void removeLogs(PodUid uid) {
    delete(logs(uid));
  }

  private static void prepare(HostPathVolumeSource source) throws IOException {
    Path path = Path.of(source.getPath());
    String type = requireNonNullElse(source.getType(), "");
    if (type.equals("DirectoryOrCreate")) {
      Files.createDirectories(path);
    } else if (type.equals("FileOrCreate") && !Files.exists(path)) {
      Files.createFile(path);
    }
    Integer wanted = FILE_TYPES.get(type.replace("OrCreate", ""));
    if (wanted != null
        && ((int) Files.getAttribute(path, "unix:mode") & FILE_TYPE_BITS) != wanted) {
      throw new PortException("the host path " + path + " is not of the type " + type);
    }
  }

  private static void createPrivately(Path directory) throws IOException {
    Files.createDirectories(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  private static Path within(Path parent, String name) {
    if (!name.matches("\\w[\\w.-]*")) {
      throw new PortException("'" + name + "' cannot name a file");
    }
    return parent.resolve(name);
  }

  /**
   * A container chooses where the links in its volume lead, and can make a tree that is deeper than
   * a path can name. {@code rm} copes with both.
   */
  private static void delete(Path top) {
    try {
      if (!Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
        Files.deleteIfExists(top);
        return;
      }
      Process rm =
          new ProcessBuilder("rm", "-rf", "--", top.toString()).redirectErrorStream(true).start();
      String complaint = new String(rm.getInputStream().readAllBytes(), UTF_8);
      if (rm.onExit().join().exitValue() != 0) {
        throw new IOException(complaint.lines().findFirst().orElse("rm failed"));
      }
    } catch (IOException e) {
      throw new PortException("cannot remove " + top + ": " + e.getMessage());
    }
  }
}
