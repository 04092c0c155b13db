package dev.podrace.audit.conform;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Variable;
import dev.podrace.explorer.internal.Pursuit;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.PodEvent;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.Resources;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.release.Trait;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.UserPod;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;

/** Searches the real passes for a run that publishes a pod's recorded statuses, in their order. */
public final class Conformance {
  /** The states that one pod may take, unless the caller says otherwise. */
  public static final long MAX_STATES = 2_000_000;

  /** How many faults and restarts may go into explaining one status. */
  public static final int MISHAPS_PER_STATUS = 2;

  /** A mishap shows in the next status that the kubelet computes, or else in the one after. */
  private static final int HINDSIGHT = 1;

  private static final int ALTERNATIVES = 3;
  private static final int REMEMBERED = 1_000;

  /** All that a search depends on, so that a pod's replicas need none. */
  private record Question(
      PodSpec spec,
      boolean hasStorageLimit,
      boolean mirror,
      Optional<PodSpec> successor,
      List<Version> versions,
      List<Trait> traits) {}

  private record Answer(Pursuit.Outcome outcome, List<String> strains, List<PodStatus> possible) {}

  /**
   * A refusal needs every search to have finished. Then the furthest run counts, and the calmest.
   */
  private static final Comparator<Answer> BETTER =
      Comparator.comparing(
          Answer::outcome,
          Comparator.<Pursuit.Outcome, Boolean>comparing(each -> each.end() == Pursuit.End.ARRIVED)
              .thenComparing(each -> each.end() == Pursuit.End.OUT_OF_STATES)
              .thenComparingInt(Pursuit.Outcome::furthest)
              .thenComparingInt(each -> -each.disturbances().size()));

  private final List<Profile> profiles;
  private final Pursuit.Bounds bounds;
  private final Map<Question, Answer> answers = new HashMap<>();

  /** Prepares searches of these kubelets, oldest first. One thread may use it. */
  public Conformance(List<Profile> profiles, long maxStates) {
    this.profiles = profiles;
    this.bounds = new Pursuit.Bounds(HINDSIGHT, MISHAPS_PER_STATUS, maxStates);
  }

  /**
   * Judges one pod, of which a kubelet has published something.
   *
   * @param successor for a mirror pod, the spec of its static pod's next version
   */
  public Conformity judge(
      PodSpec spec, Exposure exposure, Optional<PodSpec> successor, Timeline timeline) {
    if (spec.allContainers().size() > UserPod.MAX_CONTAINERS) {
      return Conformity.unsearched(
          Optional.of("it has more than the limit of " + UserPod.MAX_CONTAINERS + " containers"));
    }
    List<Timeline.Entry> entries = timeline.entries();
    List<Version> versions = entries.stream().map(Timeline.Entry::version).toList();
    if (answers.size() >= REMEMBERED) {
      answers.clear();
    }
    Map<Profile, Answer> byProfile = new EnumMap<>(Profile.class);
    for (Profile profile : candidates(timeline)) {
      Question question =
          new Question(
              WatchedNode.untimed(spec).withEphemeralContainers(List.of()),
              exposure.hasStorageLimit(),
              timeline.latest().metadata().mirror(),
              successor.map(WatchedNode::untimed),
              versions,
              traitsOf(profile, spec));
      byProfile.put(profile, answers.computeIfAbsent(question, this::search));
    }
    Answer answer = byProfile.values().stream().reduce(BinaryOperator.maxBy(BETTER)).orElseThrow();
    Pursuit.Outcome outcome = answer.outcome();
    Optional<Timeline.Entry> misfit =
        outcome.end() == Pursuit.End.STUCK
            ? Optional.of(entries.get(outcome.furthest()))
            : Optional.empty();
    String unjudged =
        switch (outcome.end()) {
          case ARRIVED -> timeline.beyondModel().orElse("");
          case STUCK -> "";
          case OUT_OF_STATES ->
              "the search passed its limit of "
                  + bounds.maxStates()
                  + " states at "
                  + entries.get(outcome.furthest()).source().place();
        };
    return new Conformity(
        misfit.isPresent()
            ? Conformity.Verdict.REFUSED
            : unjudged.isEmpty() ? Conformity.Verdict.CONFORMS : Conformity.Verdict.INCOMPLETE,
        entries.stream().limit(outcome.furthest()).map(Timeline.Entry::source).toList(),
        Lists.concat(
            Lists.without(outcome.disturbances(), Mishaps.RESTART::equals), answer.strains()),
        Collections.frequency(outcome.disturbances(), Mishaps.RESTART),
        misfit.map(Timeline.Entry::source),
        misfit
            .map(entry -> nearest(entry, answer.possible(), Comparison.of(versions)))
            .orElse(List.of()),
        unjudged,
        outcome.states(),
        byProfile.keySet().stream()
            .filter(
                each ->
                    unjudged.isEmpty()
                        && requireNonNull(byProfile.get(each)).outcome().end()
                            == Pursuit.End.ARRIVED)
            .toList());
  }

  /**
   * Before 1.34 no kubelet writes an observedGeneration, unless a feature gate is opened for it.
   */
  private List<Profile> candidates(Timeline timeline) {
    return profiles.size() > 1 && timeline.latest().status().hasObservedGeneration()
        ? List.of(Profile.KUBELET_1_34)
        : profiles;
  }

  /** Releases that differ in nothing that this pod can show share one search. */
  private static List<Trait> traitsOf(Profile profile, PodSpec spec) {
    return profile.traits().stream()
        .filter(Trait::isModelled)
        .filter(
            trait ->
                switch (trait) {
                  // A missing last state is passed over anyway, so this would only cost states.
                  case DEAD_CONTAINERS_COLLECTED -> false;
                  case NO_OBSERVED_GENERATION -> false; // It is not compared.
                  case RUNNING_WHILE_INIT_RERUNS ->
                      spec.initContainers().stream().anyMatch(spec::isOrdinaryInit);
                  case RUNNING_WHILE_SIDECAR_RERUNS -> spec.hasSidecars();
                  default -> true;
                })
        .toList();
  }

  private Answer search(Question question) {
    List<Version> versions = question.versions();
    List<String> proven = new ArrayList<>();
    AtomicReference<Variable<Integer>> shown = new AtomicReference<>();
    ExploredNode node =
        scenarioOf(question)
            .substitute(
                each -> {
                  Shared<Cursor, Integer> cursor =
                      Steering.addTo(each, versions, Comparison.of(versions));
                  shown.set(cursor);
                  Mishaps.addTo(each, versions, cursor.proxy());
                  proven.addAll(
                      Strains.addTo(each, versions, question.hasStorageLimit(), cursor.proxy()));
                  question.traits().forEach(trait -> trait.install(each));
                  if (question.traits().contains(Trait.END_PUBLISHED_EARLY)) {
                    LateWrites.addTo(each, versions, cursor.proxy());
                  }
                })
            .buildNode(new Effort(Concurrency.LOCK_FREE, OptionalInt.of(1), false))
            .node();
    Variable<Integer> cursor = requireNonNull(shown.get());
    Pursuit pursuit = Pursuit.of(node.model, state -> state.get(cursor), versions.size(), bounds);
    Pursuit.Outcome outcome = pursuit.run(Mishaps.RESTART::equals);
    return new Answer(
        outcome,
        outcome.end() == Pursuit.End.ARRIVED ? proven : List.of(),
        outcome.end() == Pursuit.End.STUCK
            ? pursuit.atFurthest(state -> publishable(node, state)).stream()
                .flatMap(Optional::stream)
                .toList()
            : List.of());
  }

  /** The coarse grain loses runs, and so can only refuse more: each run that is found is real. */
  private NodeScenario scenarioOf(Question question) {
    // The finalizer keeps the object, whose last version a watch may show at any time.
    PodManifest manifest =
        PodManifest.of("pod", question.versions().get(0).applyTo(question.spec()))
            .withFinalizers(List.of("podrace.dev/watch"));
    NodeScenario empty =
        WatchedNode.scenario().capacity(capacityFor(question.versions().get(0).status().reason()));
    NodeScenario scenario = question.mirror() ? empty.staticPod(manifest) : empty.pod(manifest);
    return question
        .successor()
        .map(next -> scenario.staticPod(manifest.withSpec(next).withLabel("version", "next")))
        .orElse(scenario);
  }

  /** A watch does not show what else the node holds, so it is as full as the pod's status says. */
  private static Resources capacityFor(String reason) {
    return new Resources(
        reason.equals(PodEvent.Reason.OUT_OF_CPU.apiName()) ? 0 : Long.MAX_VALUE,
        reason.equals(PodEvent.Reason.OUT_OF_MEMORY.apiName()) ? 0 : Long.MAX_VALUE);
  }

  private static Optional<PodStatus> publishable(ExploredNode node, State state) {
    return state.get(node.statuses).values().stream()
        .filter(stored -> !stored.pod().status().equals(PodStatus.UNREPORTED))
        .flatMap(
            stored ->
                state.get(node.api).list().stream()
                    .map(pod -> stored.patchFor(pod.status()).orElse(pod.status())))
        .findAny();
  }

  private static List<List<Difference>> nearest(
      Timeline.Entry misfit, List<PodStatus> possible, Comparison comparison) {
    List<List<Difference>> all =
        possible.stream()
            .map(
                status ->
                    comparison.differences(misfit.version().status(), status, misfit.uncounted()))
            .map(
                differences ->
                    differences.isEmpty()
                        ? List.of(deletion(misfit.version().deleting()))
                        : differences)
            .distinct()
            .toList();
    int fewest = all.stream().mapToInt(List::size).min().orElse(0);
    return all.stream()
        .filter(differences -> differences.size() == fewest)
        .limit(ALTERNATIVES)
        .toList();
  }

  /** Where the status fits and the version does not, it is the deletion that cannot be. */
  private static Difference deletion(boolean recorded) {
    return new Difference(
        "deletionTimestamp", recorded ? "present" : "absent", recorded ? "absent" : "present");
  }
}
