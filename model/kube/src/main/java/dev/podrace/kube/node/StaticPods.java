package dev.podrace.kube.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.podrace.kube.ManifestException;
import dev.podrace.kube.Manifests;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ManifestSource;
import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A directory of static pod manifests. A file that has turned bad keeps the pods that it had. */
final class StaticPods implements ManifestSource, AutoCloseable {
  private final KubernetesSerialization json = new KubernetesSerialization();
  private final Path directory;
  private final String nodeName;
  private volatile Map<Path, Read> files = Map.of();
  private volatile Runnable listener = () -> {};
  private volatile @Nullable WatchService watcher;

  private record Static(io.fabric8.kubernetes.api.model.Pod whole, Pod model) {}

  private record Read(String version, List<Static> pods) {}

  StaticPods(Path directory, String nodeName) {
    this.directory = directory;
    this.nodeName = nodeName;
  }

  /** Without a watch, a change still shows at the sync loop's next turn. */
  void watch() {
    try {
      WatchService service = directory.getFileSystem().newWatchService();
      watcher = service;
      directory.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
      Calls.daemons("manifests").newThread(() -> follow(service)).start();
    } catch (IOException e) {
      Calls.LOG.log(Level.INFO, "cannot watch " + directory + ", so it is polled");
    }
  }

  @Override
  public synchronized List<Pod> listPods() {
    Map<Path, Read> now = new LinkedHashMap<>();
    try (Stream<Path> entries = Files.list(directory)) {
      for (Path file : entries.sorted().toList()) {
        if (!file.getFileName().toString().startsWith(".") && Files.isRegularFile(file)) {
          now.put(file, read(file));
        }
      }
    } catch (IOException e) {
      if (!(e instanceof NoSuchFileException) || Files.exists(directory)) {
        throw new PortException("cannot read " + directory + ": " + e);
      }
    }
    files = now;
    Map<PodName, Pod> firstOfName = new LinkedHashMap<>();
    all().map(Static::model).forEach(pod -> firstOfName.putIfAbsent(pod.name(), pod));
    return List.copyOf(firstOfName.values());
  }

  Optional<io.fabric8.kubernetes.api.model.Pod> find(PodUid uid) {
    return all().filter(pod -> pod.model().uid().equals(uid)).findFirst().map(Static::whole);
  }

  @Override
  public void onPodsChanged(Runnable changed) {
    listener = changed;
  }

  private Stream<Static> all() {
    return files.values().stream().flatMap(file -> file.pods().stream());
  }

  private Read read(Path file) throws IOException {
    BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
    String version = facts.fileKey() + " " + facts.lastModifiedTime() + " " + facts.size();
    Read known = files.getOrDefault(file, new Read("", List.of()));
    if (known.version().equals(version)) {
      return known;
    }
    try {
      Manifests manifests = Manifests.read(file);
      manifests.notes().forEach(note -> Calls.LOG.log(Level.WARNING, note));
      return new Read(version, manifests.pods().stream().map(this::onThisNode).toList());
    } catch (ManifestException e) {
      Calls.LOG.log(Level.WARNING, e.getMessage());
      return new Read(version, known.pods());
    }
  }

  /** The UID is a digest of the pod, so an edit makes a new pod and a restart does not. */
  private Static onThisNode(Manifests.Entry entry) {
    var pod = entry.pod();
    pod.getMetadata().setName(pod.getMetadata().getName() + "-" + nodeName);
    pod.getSpec().setNodeName(nodeName);
    String uid = UUID.nameUUIDFromBytes(json.asJson(pod).getBytes(UTF_8)).toString();
    Map<String, String> annotations = new HashMap<>(pod.getMetadata().getAnnotations());
    annotations.put("kubernetes.io/config.source", "file");
    annotations.put("kubernetes.io/config.hash", uid);
    pod.getMetadata().setAnnotations(annotations);
    pod.getMetadata().setUid(uid);
    // Else a taint would have the mirror pod evicted, and made again, without end.
    Toleration anyTaint =
        new TolerationBuilder().withOperator("Exists").withEffect(Placement.NO_EXECUTE).build();
    pod.setSpec(
        pod.getSpec()
            .edit()
            .removeMatchingFromTolerations(
                each -> anyTaint.equals(each.build().edit().withTolerationSeconds(null).build()))
            .addToTolerations(anyTaint)
            .build());
    PodManifest manifest =
        new PodManifest(
            PodMapping.nameOf(pod), entry.manifest().labels(), List.of(), entry.manifest().spec());
    return new Static(pod, Pod.of(new PodUid(uid), manifest, PodSource.FILE));
  }

  private void follow(WatchService service) {
    try {
      while (true) {
        WatchKey key = service.take();
        key.pollEvents();
        key.reset();
        listener.run();
      }
    } catch (ClosedWatchServiceException | InterruptedException e) {
      // The node has been closed.
    }
  }

  @Override
  public void close() {
    WatchService service = watcher;
    try {
      if (service != null) {
        service.close();
      }
    } catch (IOException e) {
      Calls.LOG.log(Level.WARNING, "cannot end the watch on " + directory, e);
    }
  }
}
