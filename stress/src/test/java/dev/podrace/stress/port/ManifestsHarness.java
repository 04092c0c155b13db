package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.control.ManifestDirectory;
import dev.podrace.model.memory.InMemoryManifests;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.stress.lincheck.Calls;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Pod A has two versions. A UID is a hash, so the specification is told them. */
final class ManifestsHarness {
  private static final PodManifest A = PodManifest.of("a", PodSpec.of(Container.of("app", "1")));
  private static final PodManifest EDITED = A.withLabel("version", "2");
  private static final PodManifest B = PodManifest.of("b", A.spec());

  static final PortHarness<ManifestDirectory> HARNESS =
      PortHarness.<ManifestDirectory, InMemoryManifests, Map<PodName, Pod>>of(
          "InMemoryManifests",
          ManifestDirectory.class,
          InMemoryManifests::new,
          InMemoryManifests::snapshot,
          Map.of(),
          Specification::new,
          new Calls<ManifestDirectory>()
              .ask("write a", files -> files.write(A))
              .ask("edit a", files -> files.write(EDITED))
              .ask("write b", files -> files.write(B))
              .tell("remove a", files -> files.remove(A.name()))
              .ask("list", ManifestDirectory::listPods),
          PortHarness.each(
              List.of(
                  FRESH.race("write a", "write b"),
                  given("write a").race("edit a", "remove a"),
                  given("write a").race("remove a", "write b"),
                  given("write a").race("edit a", "list")),
              "list"));

  private ManifestsHarness() {}

  private static final class Specification implements ManifestDirectory {
    private final Map<PodName, Pod> files = new TreeMap<>();

    @Override
    public Pod write(PodManifest manifest) {
      Pod pod = Pod.of(InMemoryManifests.podOf(manifest).uid(), manifest, PodSource.FILE);
      files.put(manifest.name(), pod);
      return pod;
    }

    @Override
    public void remove(PodName name) {
      files.remove(name);
    }

    @Override
    public List<Pod> listPods() {
      return List.copyOf(files.values());
    }

    @Override
    public void onPodsChanged(Runnable listener) {}
  }
}
