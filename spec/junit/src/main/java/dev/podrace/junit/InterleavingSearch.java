package dev.podrace.junit;

import dev.podrace.explorer.Counterexample;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.ModelException;
import dev.podrace.explorer.Monitor;
import dev.podrace.explorer.Register;
import dev.podrace.explorer.Result;
import dev.podrace.explorer.Search;
import dev.podrace.explorer.Step;
import dev.podrace.explorer.Verdict;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.worker.PodWorker;
import dev.podrace.model.worker.PodWorkers;
import dev.podrace.spec.controller.Controller;
import dev.podrace.spec.fault.Disturbance;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.NodeScenario;
import dev.podrace.spec.scenario.WatchedNode;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Grain;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the model of an {@link Interleavings}, searches it, and turns the result into a test's.
 */
record InterleavingSearch(
    List<PodTemplate> running,
    List<PodTemplate> later,
    int budget,
    List<Fault> faults,
    Consumer<Cluster> pass,
    Map<String, Predicate<List<Pod>>> always,
    Map<String, Predicate<List<Pod>>> eventually,
    List<Consumer<Controller>> extensions) {
  private static final long MAX_STATES = 10_000_000;
  private static final String CONTROLLER = "controller";
  private static final String CACHE = "controller's cache";
  private static final String CREATED_ONCE = "a declared pod is created once";

  List<String> run() {
    NodeScenario.Built built;
    Result result;
    List<Cluster> clusters = new ArrayList<>();
    try {
      built = scenario(clusters).buildNode(Effort.DEFAULT);
      result =
          new Search(built.node().model)
              .threads(Runtime.getRuntime().availableProcessors())
              .maxStates(MAX_STATES)
              .run();
    } catch (ModelException e) {
      throw new IllegalStateException("no verdict: " + e.getMessage(), e);
    }
    clusters.forEach(Cluster::requireOneThread);
    if (result.verdict() == Verdict.INCOMPLETE) {
      throw new IllegalStateException(
          "no verdict: "
              + result.limit().orElseThrow()
              + ". Use fewer pods, or allow fewer faults");
    }
    if (result.verdict() == Verdict.HOLDS) {
      return built.world().bounds();
    }
    String rule = result.rule().orElseThrow();
    String run =
        result.counterexample().map(found -> tell(built, found)).orElse("No run reaches it.");
    if (rule.equals(CREATED_ONCE)) {
      throw new IllegalStateException(
          "no verdict: the controller creates a pod again after its deletion, and each can be created once. Give each attempt a name or a label of its own\n"
              + run);
    }
    throw new AssertionError(
        "Broken: "
            + (rule.equals(Model.NO_CRASH) ? "the controller throws nothing" : rule)
            + "\n"
            + run
            + "The search is deterministic: run the test again to replay this.");
  }

  private NodeScenario scenario(List<Cluster> clusters) {
    NodeScenario scenario =
        WatchedNode.scenario()
            .with(Grain.PROMPT_STATUS)
            .fromRunningPods()
            .allow(budget, Fault.onNode(faults).toArray(Disturbance[]::new))
            .extend(HistoryScenario::limitPulls)
            .extend(InterleavingSearch::skipPurges)
            .extend(node -> addController(node, clusters))
            .bound("the controller's cache lags for any time, and catches up in one step")
            .bound("the node has room for the pods");
    for (PodTemplate pod : running) {
      scenario = scenario.pod(DeclaredPods.explored(pod));
    }
    for (PodTemplate pod : later) {
      scenario =
          scenario
              .laterPod(DeclaredPods.explored(pod))
              .bound("the controller may create " + pod.manifest().name() + " once");
    }
    for (Fault fault :
        faults.stream()
            .filter(Set.of(Fault.API_FAILURE, Fault.CONTROLLER_RESTART)::contains)
            .toList()) {
      scenario = scenario.bound("the same budget covers " + fault);
    }
    for (String bound :
        Stream.concat(running.stream(), later.stream())
            .flatMap(pod -> pod.bounds().stream())
            .toList()) {
      scenario = scenario.bound(bound);
    }
    return Profile.KUBELET_1_34.applyTo(scenario);
  }

  private void addController(ExploredNode node, List<Cluster> clusters) {
    DeclaredPods declared = new DeclaredPods(node, running, later);
    ApiServer api = node.api.proxy();
    Controller controller = new Controller(node.model, CONTROLLER);
    Register<Boolean> synced =
        controller.process().add(node.model.register("cache synced", false)).proxy();
    var cache = controller.laggingCache(CACHE, api::listPods, () -> synced.set(true));
    Cluster cluster = new Cluster(api, () -> cache.get().orElseThrow(), declared);
    clusters.add(cluster);
    controller
        .pass(
            CONTROLLER,
            () -> {
              try {
                if (synced.get()) {
                  cluster.during(() -> pass.accept(cluster));
                }
              } catch (KubernetesClientException e) {
                // The next run tries again.
              }
            })
        .periodic();
    node.narrate(CACHE, InterleavingSearch::onCache);
    if (faults.contains(Fault.API_FAILURE)) {
      controller.callsMayFail(
          budget,
          node.api.calls("listPods", "getPod"),
          node.api.calls("createPod", "deletePod", "patchCondition", "removeFinalizer"));
    }
    if (faults.contains(Fault.CONTROLLER_RESTART)) {
      controller.mayRestart(budget, () -> {});
    }
    requireCreatedOnce(node);
    always.forEach(
        (rule, holds) ->
            node.model.always(
                rule, state -> holds.test(declared.render(state.get(node.api).list()))));
    eventually.forEach(
        (rule, holds) ->
            node.model.eventuallyAlways(
                rule, state -> holds.test(declared.render(state.get(node.api).list()))));
    extensions.forEach(extension -> extension.accept(controller));
  }

  /** The cast is fixed, so a second pod of the same manifest would have no worker of its own. */
  private void requireCreatedOnce(ExploredNode node) {
    List<PodUid> uids = node.pods.stream().skip(running.size()).map(pod -> pod.uid()).toList();
    Monitor<Set<PodUid>> deleted =
        node.model.monitor(
            "later pods that were deleted",
            Set.<PodUid>of(),
            node.api.calls("deletePod"),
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
        node.api.calls("createPod"),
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
    node.decorators.replace(
        PodWorkers.class,
        "startWork",
        (workers, call, original) ->
            workers
                .startWork(call.argument(0, PodUid.class))
                .filter(worker -> worker.state() != PodWorker.State.FINISHED));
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

  private static String tell(NodeScenario.Built built, Counterexample run) {
    List<Step> steps = run.steps();
    int loop = run.loopStart().orElse(steps.size());
    List<String> lines = new ArrayList<>(WatchedNode.tell(built, steps.subList(0, loop)));
    if (run.loopStart().isPresent()) {
      List<String> repeated = WatchedNode.tell(built, steps.subList(loop, steps.size()));
      lines.add(repeated.isEmpty() ? "and nothing more happens" : "and then for ever:");
      lines.addAll(repeated);
    }
    String ending =
        steps.isEmpty()
            ? ""
            : built.world().narrator().describe(steps.get(steps.size() - 1).after()).get(0) + "\n";
    return (lines.isEmpty() ? "It is broken from the start.\n" : Messages.numbered(lines)) + ending;
  }
}
