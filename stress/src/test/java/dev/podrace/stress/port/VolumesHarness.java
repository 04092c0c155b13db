package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.memory.InMemoryVolumes;
import dev.podrace.model.memory.VolumeHost;
import dev.podrace.model.pod.PodUid;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.node.IdleHost;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

final class VolumesHarness {
  static final PortHarness<VolumeHost> HARNESS =
      PortHarness.<VolumeHost, InMemoryVolumes, Map<PodUid, VolumeHost.Mount>>of(
          "InMemoryVolumes",
          VolumeHost.class,
          mounts -> new InMemoryVolumes(mounts, new IdleHost()),
          InMemoryVolumes::snapshot,
          Map.of(),
          Specification::new,
          calls(),
          PortHarness.each(
              List.of(
                  FRESH.race("mount a", "mount b"),
                  FRESH.race("mount a", "unmount a"),
                  given("mount a").race("settle a", "unmount a"),
                  given("mount a", "unmount a").race("settle a", "mount a"),
                  given("mount a", "unmount a").race("settle a", "list")),
              "list",
              "settle a",
              "list",
              "mount a"));

  private VolumesHarness() {}

  private static Calls<VolumeHost> calls() {
    Calls<VolumeHost> calls = new Calls<>();
    for (PodUid uid : List.of(new PodUid("a"), new PodUid("b"))) {
      calls
          .ask("mount " + uid, volumes -> volumes.ensureMounted(uid, List.of("data")))
          .ask("unmount " + uid, volumes -> volumes.ensureUnmounted(uid))
          .tell("settle " + uid, volumes -> volumes.settle(uid));
    }
    return calls.ask("list", VolumeHost::podsWithMounts);
  }

  private static final class Specification implements VolumeHost {
    private final Map<PodUid, Boolean> wanted = new TreeMap<>();
    private final Set<PodUid> busy = new HashSet<>();

    @Override
    public boolean ensureMounted(PodUid pod, List<String> volumes) {
      if (!wanted.getOrDefault(pod, false)) {
        wanted.put(pod, true);
        busy.add(pod);
      }
      return !busy.contains(pod);
    }

    @Override
    public boolean ensureUnmounted(PodUid pod) {
      if (wanted.replace(pod, false) == null) {
        return true;
      }
      busy.add(pod);
      return false;
    }

    @Override
    public void settle(PodUid pod) {
      busy.remove(pod);
      wanted.remove(pod, false);
    }

    @Override
    public List<PodUid> podsWithMounts() {
      return List.copyOf(wanted.keySet());
    }

    @Override
    public void onSettled(Consumer<PodUid> listener) {}
  }
}
