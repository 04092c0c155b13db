package dev.podrace.stress.component;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;

import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.VolumeMount;
import dev.podrace.model.volume.MountState;
import dev.podrace.model.volume.VolumeOperation;
import dev.podrace.model.volume.VolumeStates;
import dev.podrace.model.volume.VolumeTable;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Twin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

final class VolumeStatesHarness {
  private static final String DATA = "data";
  private static final PodUid A = new PodUid("a");
  private static final PodUid B = new PodUid("b");
  private static final VolumeMount STAGED = VolumeMount.staged(DATA);
  private static final VolumeMount IN_A = VolumeMount.published(DATA, A);

  static final Harness<VolumeStates, VolumeTable> HARNESS =
      new Harness<>(
          "VolumeStates",
          VolumeStates.class,
          VolumeStates::create,
          VolumeTable.STARTING,
          Specification::new,
          calls(),
          Twin.Flaw.CAS_WITHOUT_RETRY,
          List.of(
              FRESH.race("want a", "want b"),
              FRESH.race("find a", "release a"),
              FRESH.race("find a", "is reconstructed"),
              FRESH.race("find a", "pods"),
              given("find nothing", "stage ends").race("begin unstage", "want a"),
              given("find nothing", "want a").race("stage ends", "due")));

  private VolumeStatesHarness() {}

  private static Calls<VolumeStates> calls() {
    Calls<VolumeStates> calls = new Calls<>();
    for (PodUid pod : List.of(A, B)) {
      calls
          .ask("want " + pod, states -> states.want(pod, List.of(DATA)))
          .ask("release " + pod, states -> states.release(pod));
    }
    Map<String, VolumeOperation> operations =
        new TreeMap<>(
            Map.of(
                "stage",
                new VolumeOperation(STAGED, true),
                "unstage",
                new VolumeOperation(STAGED, false),
                "publish",
                new VolumeOperation(IN_A, true),
                "unpublish",
                new VolumeOperation(IN_A, false)));
    operations.forEach(
        (name, operation) ->
            calls
                .ask("begin " + name, states -> states.begin(operation))
                .ask(name + " ends", states -> states.finish(operation, true))
                .ask(name + " fails", states -> states.finish(operation, false)));
    return calls
        .tell("find a", states -> states.reconstruct(List.of(STAGED, IN_A)))
        .tell("find nothing", states -> states.reconstruct(List.of()))
        .ask("is reconstructed", VolumeStates::isReconstructed)
        .ask("pods", VolumeStates::pods)
        .ask("due", VolumeStates::due)
        .ask("snapshot", VolumeStates::snapshot);
  }

  /** Knows one volume, so a pod either wants it or not. */
  private static final class Specification implements VolumeStates {
    private final Map<PodUid, Boolean> wants = new TreeMap<>();
    private final Map<VolumeMount, MountState> known = new TreeMap<>();
    private boolean reconstructed;

    @Override
    public MountState want(PodUid pod, List<String> volumes) {
      wants.put(pod, true);
      List<MountState> both =
          Stream.of(STAGED, VolumeMount.published(DATA, pod)).map(known::get).toList();
      if (both.stream().anyMatch(state -> state == MountState.FAILED)) {
        return MountState.FAILED;
      }
      return both.stream().allMatch(state -> state == MountState.MOUNTED)
          ? MountState.MOUNTED
          : MountState.UNCERTAIN;
    }

    @Override
    public boolean release(PodUid pod) {
      wants.put(pod, false);
      return reconstructed
          && !known.containsKey(VolumeMount.published(DATA, pod))
          && wants.remove(pod, false);
    }

    @Override
    public List<PodUid> pods() {
      return List.copyOf(wants.keySet());
    }

    @Override
    public boolean isReconstructed() {
      return reconstructed;
    }

    @Override
    public void reconstruct(List<VolumeMount> found) {
      for (VolumeMount mount : reconstructed ? List.<VolumeMount>of() : found) {
        known.put(mount, MountState.UNCERTAIN);
        mount.pod().ifPresent(pod -> wants.putIfAbsent(pod, true));
      }
      reconstructed = true;
    }

    @Override
    public List<VolumeOperation> due() {
      List<VolumeOperation> due = new ArrayList<>();
      for (VolumeMount mount : known.keySet()) {
        if (wanting(mount).isEmpty() && (mount.pod().isPresent() || known.size() == 1)) {
          due.add(new VolumeOperation(mount, false));
        }
      }
      if (known.get(STAGED) == MountState.MOUNTED) {
        wanting(STAGED).stream()
            .map(pod -> VolumeMount.published(DATA, pod))
            .filter(mount -> known.get(mount) != MountState.MOUNTED)
            .forEach(mount -> due.add(new VolumeOperation(mount, true)));
      } else if (!wanting(STAGED).isEmpty()) {
        due.add(new VolumeOperation(STAGED, true));
      }
      return reconstructed ? due : List.of();
    }

    @Override
    public boolean begin(VolumeOperation operation) {
      boolean due = due().contains(operation);
      if (due) {
        known.put(operation.mount(), MountState.UNCERTAIN);
      }
      return due;
    }

    @Override
    public List<PodUid> finish(VolumeOperation operation, boolean succeeded) {
      known.put(operation.mount(), succeeded ? MountState.MOUNTED : MountState.FAILED);
      if (succeeded && !operation.mounting()) {
        known.remove(operation.mount());
      }
      return wanting(operation.mount());
    }

    @Override
    public VolumeTable snapshot() {
      Map<PodUid, List<String>> desired = new TreeMap<>();
      wants.forEach((pod, wanted) -> desired.put(pod, wanted ? List.of(DATA) : List.of()));
      return new VolumeTable(
          reconstructed, PersistentMap.copyOf(desired), PersistentMap.copyOf(known));
    }

    private List<PodUid> wanting(VolumeMount mount) {
      return wants.keySet().stream()
          .filter(pod -> wants.get(pod) && mount.pod().orElse(pod).equals(pod))
          .toList();
    }
  }
}
