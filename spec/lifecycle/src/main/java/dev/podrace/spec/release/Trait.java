package dev.podrace.spec.release;

import dev.podrace.spec.world.SubstitutedNode;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A way in which real kubelets differ from the shipped one, with the releases that have it. A
 * release counts if any of its patch releases does.
 */
@SuppressWarnings("ImmutableEnumChecker") // The substitutes have no state.
public enum Trait {
  // The first three store a status of their own, which later ones must not take for a restart's.
  REFUSED_POD_GAINS_STATUS(
      Releases.ALL,
      "After a restart, a pod that admission refused gains conditions and container statuses.",
      Kubelet134Oddities::reportsOnRefusedPods),
  FINAL_STATUS_BY_OLD_COPY(
      Releases.ALL,
      "The last status marks containers as lost by an old copy of the pod.",
      Kubelet134Oddities::finalisesByAnOldCopy),
  VANISHED_CONTAINER_RUNS_AGAIN(
      Releases.ALL,
      "A container whose record is gone is started again, even under Never.",
      Kubelet134::rerunsWhatHasVanished),
  END_PUBLISHED_EARLY(
      Releases.ALL,
      "The terminal phase may go out before the last status, or with an earlier one.",
      Kubelet134Oddities::publishesTheEndEarly),
  MIRROR_TERMINAL_BEFORE_STOP(
      Releases.ALL,
      "A mirror pod turns terminal while its containers or its sandbox still run.",
      MirrorTraits::holdsNothingBack),
  MIRROR_GETS_SUCCESSORS_STATUS(
      Releases.ALL,
      "The status of a static pod's new version is written to the old version's mirror pod.",
      MirrorTraits::pairsByName),
  STATIC_OVERLAP_AFTER_RESTART(
      Releases.ALL,
      "After a restart, a static pod's new version starts while the old one still runs.",
      MirrorTraits::givesOrphansNoSlot),
  WAITING_REASON_KEPT(
      Releases.ALL,
      "A container keeps its waiting reason while the kubelet ends the pod; under Never, a dead sidecar never has one.",
      Kubelet134Oddities::keepsWaitingReasons),
  INIT_RESTART_COUNT_FALLS(
      Releases.ALL,
      "A new sandbox begins with no init container's record, so all but the first count their restarts from 0.",
      Kubelet134Oddities::purgesInitContainers),
  READY_BEFORE_PROBE_WORKERS(
      Releases.ALL,
      "After a restart, whatever runs counts as started and ready until the probe workers exist.",
      Kubelet134::takesNoProbeWorkerForNoProbe),
  READY_FLIPS_ON_RESTART(
      Releases.upTo(34),
      "After a restart, a new readiness worker publishes a failure before it has probed.",
      Kubelet134::publishesInitialReadiness),
  STARTED_RESET_ON_RESTART(
      Releases.upTo(34),
      "After a restart, a new startup worker resets started, and ready follows one update later.",
      Kubelet134::publishesInitialStartup),
  ADDRESS_LOST_ON_RESTART(
      Releases.ALL, "A restart clears a finished pod's IP.", Kubelet134::forgetsTheAddress),
  POST_START_FORGOTTEN(
      Releases.ALL,
      "A restart forgets a postStart hook, and so does a start that seems to fail.",
      Kubelet134::forgetsOwedHooks),
  SHORTER_GRACE_IGNORED(
      Releases.ALL,
      "A second deletion does not shorten a stop.",
      Kubelet134::keepsTheFirstGracePeriod),
  DEAD_CONTAINERS_COLLECTED(
      Releases.ALL,
      "Dead containers are collected at any time, and a last state goes with them.",
      CollectContainers::addTo),
  EVICTED_CONTAINERS_LOST(
      Releases.ALL,
      "An evicted pod's containers may be removed before their exits are read, and then show as lost and restarted.",
      CollectEvicted::addTo),
  INITIALIZED_TAKEN_BACK(
      Releases.ALL,
      "Initialized turns False again while every app container waits and an init container or sidecar is down.",
      Kubelet134Oddities::takesInitializedBack),
  KILLED_POD_SUCCEEDS(
      Releases.ALL,
      "A pod that is evicted, preempted or shut down ends Succeeded, with no reason, if its containers exit with 0.",
      KillTraits::goesByTheExitCodes),
  REFUSAL_REPLACES_STATUS(
      Releases.ALL,
      "A running pod that a restarted kubelet refuses loses its conditions, its IP and its container statuses, at least for a while.",
      KillTraits::refusesWithABareStatus),
  NO_OBSERVED_GENERATION(
      Releases.upTo(33),
      "A status has no observedGeneration.",
      OlderKubelets::observesNoGeneration),
  TERMINAL_POD_IP_LOST(
      Releases.upTo(30),
      "The status after a pod's sandbox has stopped has no IP, and the next one has it again.",
      OlderKubelets::dropsTheAddressAtTheStop),
  RUNNING_WHILE_INIT_RERUNS(
      Releases.upTo(31),
      "A pod stays Running while its init containers run again in a new sandbox.",
      OlderKubelets::staysRunningForInitContainers),
  RUNNING_WHILE_SIDECAR_RERUNS(
      Releases.upTo(32),
      "A pod stays Running while its sidecars start again in a new sandbox.",
      OlderKubelets::staysRunningForSidecars),
  NO_RESIZE_IN_PLACE(
      Releases.upTo(32), "A running pod cannot be resized, unless a feature gate is opened."),
  EPHEMERAL_CONTAINER_RUNS_AGAIN(
      Releases.ALL, "An ephemeral container whose record is gone is started again."),
  FORCE_DELETION_TAKES_FULL_GRACE(
      Releases.upTo(30),
      "A force deletion or a hard eviction gives containers their full grace period."),
  STATIC_RESTART_NEEDS_API(
      Releases.ALL, "After a restart, no static pod is stopped until the API server has answered."),
  STALE_INIT_RECORD_SKIPS_INIT(
      Releases.ALL,
      "An init container's old success counts in a new sandbox, if its record cannot be removed."),
  ADMISSION_IGNORES_FORCE_DELETED(
      Releases.ALL, "A force-deleted pod's resources are given away while it still runs.");

  /** The minor releases from {@code first} to {@code last}. */
  private record Releases(int first, int last) {
    static final Releases ALL = upTo(Integer.MAX_VALUE);

    static Releases upTo(int last) {
      return new Releases(1, last);
    }
  }

  private final Releases releases;
  private final String words;
  private final Optional<Consumer<SubstitutedNode>> substitute;

  Trait(Releases releases, String words, Consumer<SubstitutedNode> substitute) {
    this.releases = releases;
    this.words = words;
    this.substitute = Optional.of(substitute);
  }

  Trait(Releases releases, String words) {
    this.releases = releases;
    this.words = words;
    this.substitute = Optional.empty();
  }

  /** Returns its name, which is that of its race if the catalogue has one. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns what such a kubelet does, in a sentence. */
  public String words() {
    return words;
  }

  /** Says whether a profile puts it into the kubelet. One that is only listed is in no search. */
  public boolean isModelled() {
    return substitute.isPresent();
  }

  /** Returns the first release that is free of it, if there is one yet. */
  public Optional<String> endsWith() {
    return releases.last() == Integer.MAX_VALUE
        ? Optional.empty()
        : Optional.of("1." + (releases.last() + 1));
  }

  /** Puts it into a kubelet. */
  public void install(SubstitutedNode node) {
    substitute.ifPresent(each -> each.accept(node));
  }

  boolean isIn(int minor) {
    return releases.first() <= minor && minor <= releases.last();
  }
}
