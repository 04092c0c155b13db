package dev.podrace.junit;

import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.ModelException;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.explorer.Verdict;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.Detail;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.pod.Secrets;
import dev.podrace.junit.internal.pod.Stamp;
import dev.podrace.model.pod.Exposure;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.controller.Controller;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Bound;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the model of an {@link Interleavings}, searches it, and turns the result into a test's.
 */
record InterleavingSearch(
    List<PodTemplate> running,
    List<PodTemplate> later,
    List<Budget> budgets,
    KubeletRelease release,
    ControllerPass pass,
    Map<String, Predicate<List<Pod>>> always,
    Map<String, Predicate<List<Pod>>> eventually,
    List<Consumer<Controller>> extensions,
    Reading reading,
    Variant variant) {
  private static final long MAX_STATES = 10_000_000;
  private static final String CONTROLLER = "controller";
  private static final String CACHE = "controller's cache";
  private static final String CLOCK = "clock";
  private static final String SOME_POD = "there is a pod";
  private static final String CREATED_ONCE = "a declared pod is created once";

  private static final Map<Fault, String> OF_CONTROLLER =
      Map.of(
          Fault.API_FAILURE, "a failed call on the API server (API_FAILURE)",
          Fault.CONTROLLER_RESTART, "a restart of the controller (CONTROLLER_RESTART)");

  private static final List<String> BOUNDS =
      List.of(
          "the pass may run at any time, so a wake-up that it lacks goes unnoticed",
          "the controller's cache lags behind any number of changes, and catches up in one step",
          "each time is either within the last seconds or "
              + Stamp.DAYS.toDays()
              + " days ago: days pass at any moment at which the cache is current, and do in the"
              + " end",
          "resourceVersions are in order within one run of the pass, and a change that is undone"
              + " between two reads leaves no trace in a version or a time");

  /** A search in which all rules hold. */
  record Passed(long states, List<String> bounds) {}

  Passed run() {
    Secrets secrets = new Secrets(declared().map(PodTemplate::pod).toList());
    NodeScenario.Built built;
    Result result;
    try {
      built = scenario().buildNode(Effort.DEFAULT);
      Search search =
          new Search(built.node().model)
              .threads(Runtime.getRuntime().availableProcessors())
              .maxStates(MAX_STATES)
              .onProgress(
                  progress -> {
                    pass.guard().requireFit();
                    reading.requireComplete();
                  });
      result = pass.guard().supervise(search::run);
    } catch (ModelException e) {
      reading.requireComplete();
      throw new NoVerdict(
          secrets.withheldFrom(String.valueOf(e.getMessage())), secrets.withheldFrom(e));
    }
    reading.requireComplete();
    if (result.verdict() == Verdict.INCOMPLETE) {
      throw new NoVerdict(result.limit().orElseThrow() + ". Use fewer pods, or allow fewer faults");
    }
    // What is broken for lack of a controller says nothing about it.
    if (result.counterexample().filter(run -> run.loopStart().isEmpty()).isEmpty()) {
      pass.requireEffective(secrets);
    }
    if (result.verdict() == Verdict.HOLDS) {
      List<String> bounds =
          Stream.concat(built.world().bounds().stream(), Variant.BOUNDS.stream()).toList();
      return new Passed(result.size().states(), bounds);
    }
    String rule = result.rule().orElseThrow();
    if (rule.equals(SOME_POD)) {
      throw new NoVerdict("the rules had nothing to judge, since there never is a pod");
    }
    String run =
        result
            .counterexample()
            .map(found -> tell(built, found, secrets))
            .orElse("No run reaches it.");
    if (rule.equals(CREATED_ONCE)) {
      throw new NoVerdict(
          "the controller creates a pod again after its deletion, and each can be created once."
              + " Give each attempt a name or a label of its own\n"
              + run
              + variant.explanation());
    }
    throw new AssertionError(
        "Broken: "
            + (rule.equals(Model.NO_CRASH) ? "the controller throws nothing" : rule)
            + "\n"
            + run
            + variant.explanation()
            + "The search is deterministic: run the test again to replay this.");
  }

  /** Returns the variants that the code could tell from this one, now that it has been searched. */
  List<Variant> furtherVariants() {
    List<Variant> further = new ArrayList<>();
    if (pass.hasSeenOrder()) {
      further.add(variant.withReversedCache());
    }
    if (reading.varies(Detail.CREATION_TIME) && !running.isEmpty() && !later.isEmpty()) {
      further.add(variant.withTiedCreation());
    }
    return further;
  }

  private Stream<PodTemplate> declared() {
    return Stream.concat(running.stream(), later.stream());
  }

  private NodeScenario scenario() {
    Map<Fault, Allowance> limits = new EnumMap<>(Fault.class);
    NodeScenario scenario =
        HistoryScenario.watchedNode(release.profile)
            .exposedAs(Exposure.NONE)
            .with(
                Bound.given(
                    "a pod is bound at once, has what it refers to, and keeps to its storage"
                        + " limits"))
            .fromRunningPods()
            .with(
                Bound.of(
                    "a pod that has ended is never cleared off the node",
                    InterleavingSearch::skipPurges))
            .extend(node -> addController(node, limits));
    for (Budget budget : budgets.isEmpty() ? List.of(new Budget(0, Set.of())) : budgets) {
      scenario =
          scenario.allow(
              budget.times(),
              Fault.onNode(budget.faults()),
              budget.faults().stream().map(OF_CONTROLLER::get).filter(Objects::nonNull).toList(),
              (node, limit) -> budget.faults().forEach(fault -> limits.put(fault, limit)));
    }
    for (PodTemplate pod : running) {
      scenario = scenario.pod(DeclaredPods.explored(pod));
    }
    for (PodTemplate pod : later) {
      scenario =
          scenario
              .laterPod(DeclaredPods.explored(pod))
              .with(Bound.given("the controller may create " + pod.manifest().name() + " once"));
    }
    for (String bound :
        Stream.concat(BOUNDS.stream(), declared().flatMap(pod -> pod.bounds().stream())).toList()) {
      scenario = scenario.with(Bound.given(bound));
    }
    return scenario;
  }

  private void addController(ExploredNode node, Map<Fault, Allowance> limits) {
    DeclaredPods declared = new DeclaredPods(node, running, later, reading, variant);
    ApiServer api = node.api.proxy();
    Controller controller = new Controller(node.model, CONTROLLER);
    Register<Boolean> synced =
        controller.process().add(node.model.register("cache synced", false)).proxy();
    var cache = controller.laggingCache(CACHE, api::listPods, () -> synced.set(true));
    Shared<Register<Ages>, Ages> ages = node.model.register(CLOCK, Ages.FRESH);
    if (reading.variesTimes()) {
      letDaysPass(node, cache, ages.proxy());
    }
    Supplier<NodeCluster> cluster =
        () ->
            new NodeCluster(
                api,
                () -> cache.get().orElseThrow(),
                declared,
                pass.guard(),
                reading.variesTimes() ? ages.proxy().get() : Ages.FRESH);
    controller
        .pass(
            CONTROLLER,
            () -> {
              if (synced.get()) {
                pass.run(cluster.get());
              }
            })
        .periodic();
    node.narrate(CACHE, InterleavingSearch::onCache);
    Optional.ofNullable(limits.get(Fault.API_FAILURE))
        .ifPresent(
            limit ->
                controller.callsMayFail(
                    limit,
                    Calls.to(ApiServer::listPods).orTo(ApiServer::getPod),
                    Calls.to(ApiServer::createPod)
                        .orTo(ApiServer::deletePod)
                        .orTo(ApiServer::patchCondition)
                        .orTo(ApiServer::removeFinalizer)));
    Optional.ofNullable(limits.get(Fault.CONTROLLER_RESTART))
        .ifPresent(limit -> controller.mayRestart(limit, () -> {}));
    requireCreatedOnce(node);
    Function<State, List<Pod>> pods =
        state ->
            declared.render(
                state.get(node.api).list(), Stamp.present(), state.get(ages), Versions::progressOf);
    always.forEach(
        (rule, holds) -> node.model.always(rule, state -> holds.test(pods.apply(state))));
    eventually.forEach(
        (rule, holds) -> node.model.eventuallyAlways(rule, state -> holds.test(pods.apply(state))));
    if (!always.isEmpty() || !eventually.isEmpty()) {
      node.model.mustReach(SOME_POD, state -> !state.get(node.api).list().isEmpty());
    }
    pass.addRuleTo(node);
    int ours = controller.passes();
    extensions.forEach(extension -> extension.accept(controller));
    if (controller.passes() > ours) {
      pass.mayIdle();
    }
  }

  /** It is fair, so that code which waits for a time-out gets it. No cache lags for days. */
  private void letDaysPass(
      ExploredNode node,
      Supplier<Optional<List<dev.podrace.model.pod.Pod>>> cache,
      Register<Ages> ages) {
    node.actor(
            CLOCK,
            CLOCK,
            () -> {
              try {
                List<dev.podrace.model.pod.Pod> pods = node.api.proxy().listPods();
                if (cache.get().equals(Optional.of(pods))) {
                  ages.set(Ages.after(pods, reading));
                }
              } catch (PortException e) {
                // They pass a little later.
              }
            })
        .periodic()
        .atomic()
        .sitsOutSettling();
    node.narrate(CLOCK, step -> step.writes() ? "days pass" : "");
  }

  /** A declared pod has one UID, which a second pod of the same manifest would share. */
  private void requireCreatedOnce(ExploredNode node) {
    List<PodUid> uids = node.pods.stream().skip(running.size()).map(pod -> pod.uid()).toList();
    Monitor<Set<PodUid>> deleted =
        node.model.monitor(
            "later pods that were deleted",
            Set.<PodUid>of(),
            Calls.to(ApiServer::deletePod),
            (known, event, before) ->
                uids.stream()
                    .filter(
                        uid ->
                            known.contains(uid)
                                || (uid.equals(event.call().argument(1, PodUid.class))
                                    && before.get(node.api).list().stream()
                                        .anyMatch(pod -> pod.uid().equals(uid))))
                    .collect(Collectors.toUnmodifiableSet()));
    node.model.never(
        CREATED_ONCE,
        Calls.to(ApiServer::createPod),
        (event, before) -> {
          PodManifest manifest = event.call().argument(0, PodManifest.class);
          return before.get(node.api).get(manifest.name()).isEmpty()
              && node.pods.stream()
                  .anyMatch(
                      pod ->
                          pod.manifest().equals(manifest)
                              && before.get(deleted).contains(pod.uid()));
        });
  }

  /** Clearing up after a pod that has gone shows nowhere, and would multiply the states. */
  private static void skipPurges(ExploredNode node) {
    node.seams.replace(
        PodWorkers::startWork,
        (workers, uid) ->
            workers.startWork(uid).filter(worker -> worker.state() != PodWorker.State.FINISHED));
  }

  private static String onCache(Step step) {
    if (!step.event().actor().equals(CONTROLLER)
        || !(step.event().reply() instanceof Optional<?> copy)) {
      return "";
    }
    List<String> pods =
        ((List<?>) copy.orElseThrow())
            .stream()
                .map(dev.podrace.model.pod.Pod.class::cast)
                .map(
                    pod ->
                        pod.uid()
                            + " "
                            + pod.status().phase().apiName()
                            + (pod.status().isReady() ? ", Ready" : "")
                            + (pod.isDeleting() ? ", deleting" : ""))
                .toList();
    return "finds in its cache: " + (pods.isEmpty() ? "no pod" : String.join("; ", pods));
  }

  private static String tell(NodeScenario.Built built, Counterexample run, Secrets secrets) {
    List<Step> steps = run.steps();
    int loop = run.loopStart().orElse(steps.size());
    List<String> lines = new ArrayList<>(WatchedNode.tell(built, steps.subList(0, loop)));
    if (run.loopStart().isPresent()) {
      List<String> repeated = WatchedNode.tell(built, steps.subList(loop, steps.size()));
      lines.add(repeated.isEmpty() ? "and nothing more happens" : "and then for ever:");
      lines.addAll(repeated);
    }
    lines.replaceAll(
        line -> {
          int thrown = line.indexOf("throws ");
          return thrown < 0
              ? line
              : line.substring(0, thrown) + secrets.withheldFrom(line.substring(thrown));
        });
    String ending =
        steps.isEmpty()
            ? ""
            : built.world().narrator().describe(steps.get(steps.size() - 1).after()).get(0) + "\n";
    return (lines.isEmpty() ? "It is broken from the start.\n" : Messages.numbered(lines)) + ending;
  }
}
