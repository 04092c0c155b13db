package dev.podrace.kube;

import dev.podrace.kube.text.Decoding;
import dev.podrace.kube.text.Field;
import dev.podrace.kube.text.TextException;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.PodManifest;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The pods of one YAML or JSON file: Pods, lists, and the pod templates of workloads, in any number
 * of documents. Reading contacts no cluster.
 *
 * <p>A file may have up to 16 MiB and 500,000 values, nest 100 levels deep, and gain 100,000 values
 * through aliases.
 */
public final class Manifests {
  private final List<Entry> pods;
  private final List<String> notes;

  private final List<Other> others;
  private final String whyNoPod;

  Manifests(List<Entry> pods, List<String> notes, List<Other> others, String whyNoPod) {
    this.others = List.copyOf(others);
    this.whyNoPod = whyNoPod;
    this.pods = List.copyOf(pods);
    this.notes = List.copyOf(notes);
  }

  /**
   * Reads a file in UTF-8 or, if it begins with a byte order mark, UTF-16 or UTF-32.
   *
   * @throws ManifestException if it cannot be read, has no pod, or has an invalid one
   */
  public static Manifests read(Path file) {
    return readPart(file).requirePod();
  }

  /** Is for podrace's command, and no part of the API: it reads a file that need have no pod. */
  public static Manifests readPart(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return readPart(file.toString(), in);
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  /**
   * Reads a stream as {@link #read(Path)} reads a file, and leaves it open.
   *
   * @param name what messages call the stream
   */
  public static Manifests read(String name, InputStream in) {
    return readPart(name, in).requirePod();
  }

  /** Is for podrace's command, and no part of the API. */
  public static Manifests readPart(String name, InputStream in) {
    try {
      return PodFinder.find(name, ManifestText.read(name, in));
    } catch (TextException e) {
      throw new ManifestException(String.valueOf(e.getMessage()), e);
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  /** Is for podrace's command, and no part of the API. */
  public Manifests requirePod() {
    if (pods.isEmpty()) {
      throw new ManifestException(whyNoPod, new TextException(whyNoPod));
    }
    return this;
  }

  private static ManifestException unreadable(String name, IOException e) {
    return new ManifestException(name + ": cannot be read: " + Decoding.reason(e), e);
  }

  /**
   * Reads one of fabric8's pods as if it stood in a file.
   *
   * @throws ManifestException if the API server would refuse it
   */
  public static Entry of(Pod pod) {
    String name = "pod " + (pod.getMetadata() == null ? null : pod.getMetadata().getName());
    try {
      return PodReader.read(PodKind.POD, Field.of(name, Schema.unbind(pod)), new ArrayList<>());
    } catch (TextException e) {
      throw new ManifestException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Returns the pods in the file's order. There is at least one. */
  public List<Entry> pods() {
    return pods;
  }

  /** Returns what a user should be told: objects that have no pod, and unknown fields. */
  public List<String> notes() {
    return notes;
  }

  /** Is for podrace's command, and no part of the API. */
  public List<Other> others() {
    return others;
  }

  /** Is no part of the API: an object that has no pod, and the note that says so. */
  public record Other(String apiVersion, String kind, Field object, String note) {}

  /** Is no part of the API: an object that has a pod, and where in it that is. */
  public record Written(String kind, Field object, Field template) {}

  /** One pod, and what was lost in reading it. */
  public static final class Entry {
    private final PodManifest manifest;
    private final Pod pod;
    private final Written written;
    private final List<String> unmodelled;

    Entry(PodManifest manifest, Pod pod, Written written, List<String> unmodelled) {
      this.manifest = manifest;
      this.pod = pod;
      this.written = written;
      this.unmodelled = List.copyOf(unmodelled);
    }

    /** Returns the pod, with the API's defaults. A workload's pod has the workload's name. */
    public PodManifest manifest() {
      return manifest;
    }

    /** Returns a copy of the pod as it was written: its whole spec, and no defaults. */
    public Pod pod() {
      return new PodBuilder(pod).build();
    }

    /** Returns what its spec lays it open to. */
    public Exposure exposure() {
      return Exposures.of(pod.getSpec());
    }

    /** Returns the file and line at which the object begins, as in {@code pod.yaml:12}. */
    public String location() {
      return written.object().location();
    }

    /** Is for podrace's command, and no part of the API. */
    public Written written() {
      return written;
    }

    /**
     * Returns the paths of the fields that bear on the lifecycle but have no place in {@link
     * #manifest}, such as {@code spec.containers[0].lifecycle.stopSignal}, and of those that are
     * unknown.
     */
    public List<String> unmodelled() {
      return unmodelled;
    }
  }
}
