package dev.podrace.junit;

import static java.util.Objects.requireNonNull;

import dev.podrace.junit.internal.check.Check;
import dev.podrace.junit.internal.check.Plan;
import dev.podrace.junit.internal.check.Rerun;
import dev.podrace.junit.internal.check.Rule;
import dev.podrace.junit.internal.check.Rule.When;
import dev.podrace.junit.internal.code.LocalClient;
import dev.podrace.junit.internal.code.PlainSubject;
import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.guard.NoVerdict;
import dev.podrace.junit.internal.pod.PodTemplate;
import dev.podrace.junit.internal.pod.Reading;
import dev.podrace.junit.internal.world.Allowed;
import dev.podrace.model.cell.Lists;
import dev.podrace.spec.controller.Controller;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Every interleaving of your controllers with the API server, the control plane and kubelet 1.34,
 * behind lagging caches, within the bounds that {@link #check} returns.
 *
 * <pre>{@code
 * Interleavings.of(website)
 *     .controller(OperatorSdk.reconciler(WebsiteReconciler::new))
 *     .meanwhile("the user deletes it", client -> client.resource(website).delete())
 *     .allow(1, Fault.API_FAILURE, Fault.CONTROLLER_RESTART)
 *     .always("one pod at most", pods -> pods.size() <= 1)
 *     .eventually("nothing is left", Website.class, Pod.class, (sites, pods) -> sites.isEmpty() && pods.isEmpty())
 *     .check();
 * }</pre>
 *
 * <p>It is a builder for one thread. Nothing is explored until {@link #check}.
 */
public final class Interleavings {
  /** A rule about the objects of three kinds. */
  @FunctionalInterface
  public interface OfThree<A, B, C> {
    /** Says whether the rule holds. */
    boolean test(List<A> first, List<B> second, List<C> third);
  }

  private final List<HasMetadata> objects;
  private final List<Pod> later = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Plan.Code> controllers = new ArrayList<>();
  private final List<Plan.Code> actions = new ArrayList<>();
  private final List<Consumer<Cluster>> passes = new ArrayList<>();
  private final List<Consumer<Controller>> extensions = new ArrayList<>();
  private List<Budget> budgets = List.of();
  private KubeletRelease release = KubeletRelease.DEFAULT;

  private Interleavings(List<HasMetadata> objects) {
    this.objects = objects;
  }

  /**
   * Starts from these objects, with no faults. The control plane has come to rest over them, and
   * all pods run. A custom resource needs no definition: its class is enough.
   *
   * @throws IllegalArgumentException if a pod is invalid, or two have one name
   */
  public static Interleavings of(HasMetadata... objects) {
    List<HasMetadata> copies = Stream.of(objects).map(Interleavings::copyOf).toList();
    List<PodTemplate> running = templatesOf(copies);
    if (running.stream().map(pod -> pod.manifest().name()).distinct().count() < running.size()) {
      throw new IllegalArgumentException(
          "two running pods have one name. Give a replacement to mayCreate");
    }
    return new Interleavings(copies);
  }

  /** Starts from these pods, as {@link #of(HasMetadata...)} does. */
  public static Interleavings of(Pod... pods) {
    return of((HasMetadata[]) pods);
  }

  /**
   * Declares all the pods that a controller may create, so that any other fails the check. One may
   * have the name of a pod that it replaces.
   */
  public Interleavings mayCreate(Pod... pods) {
    for (Pod pod : pods) {
      PodTemplate template = new PodTemplate(pod);
      if (templatesOf(later).stream()
          .map(DeclaredPods::explored)
          .anyMatch(DeclaredPods.explored(template)::equals)) {
        throw new IllegalArgumentException(
            "the pod "
                + template.manifest().name()
                + " is declared twice. Give each that may be created a name or a label of its own");
      }
      later.add(template.pod());
    }
    return this;
  }

  /**
   * Lets up to {@code budget} faults happen, each of any of these kinds. Each call adds a budget of
   * its own, and calls that name the same fault share the sum of theirs.
   */
  public Interleavings allow(int budget, Fault... faults) {
    for (Fault fault : List.of(Fault.DEBUGGING, Fault.RESIZE)) {
      if (List.of(faults).contains(fault)) {
        throw new IllegalArgumentException(fault + " is for PodHistories");
      }
    }
    budgets = Budget.plus(budgets, budget, faults);
    return this;
  }

  /** Chooses the kubelet that runs the pods. */
  public Interleavings kubelet(KubeletRelease chosen) {
    release = requireNonNull(chosen, "release");
    return this;
  }

  /**
   * Adds a controller's pass. It may run at any time, as after a requeue, and so again if it throws
   * a {@code KubernetesClientException}, wrapped or not. It must keep nothing between runs, since
   * it is run many times over and is stopped at a call by an {@link Error}, which it must let
   * through. A pass that keeps a state, waits, or uses a thread, a timer or a client of its own
   * gets no verdict.
   */
  public Interleavings controller(Consumer<Cluster> pass) {
    passes.add(pass);
    controllers.add(
        (server, start, reversesLists) ->
            new PlainSubject(
                "the controller",
                Subject.Role.PERIODIC,
                pass,
                access -> pass.accept(new Cluster(new ClientCluster(access))),
                server,
                reversesLists));
    return this;
  }

  /** Adds a reconciler of the Operator SDK. */
  public Interleavings controller(OperatorSdk reconciler) {
    controllers.add(reconciler.code());
    return this;
  }

  /**
   * Adds something that a user does once, at any moment, and always in the end. Its requests
   * interleave one by one, and no fault hits them. If it throws, as after a conflict, it is tried
   * again from behind its last write.
   */
  public Interleavings meanwhile(String what, Consumer<KubernetesClient> action) {
    actions.add(
        (server, start, reversesLists) ->
            new PlainSubject(
                what,
                Subject.Role.ONCE,
                action,
                access -> action.accept(access.client()),
                server,
                false));
    return this;
  }

  /**
   * Adds objects, passes or rules of your own, by the calls through which podrace's own controllers
   * are checked. It takes one controller that keeps to the declared pods.
   */
  public Interleavings extend(Consumer<Controller> extension) {
    extensions.add(extension);
    return this;
  }

  /** Requires that the API server's pods, listed by name, keep this rule at every moment. */
  public Interleavings always(String rule, Predicate<List<Pod>> holds) {
    return always(rule, Pod.class, holds);
  }

  /** Requires that the API server's objects of a kind keep this rule at every moment. */
  public <A extends HasMetadata> Interleavings always(
      String rule, Class<A> kind, Predicate<List<A>> holds) {
    return require(rule, When.ALWAYS, List.of(kind), holds, all -> holds.test(at(all, 0)));
  }

  /** Requires that the objects of two kinds keep this rule at every moment. */
  public <A extends HasMetadata, B extends HasMetadata> Interleavings always(
      String rule, Class<A> first, Class<B> second, BiPredicate<List<A>, List<B>> holds) {
    return require(
        rule,
        When.ALWAYS,
        List.of(first, second),
        holds,
        all -> holds.test(at(all, 0), at(all, 1)));
  }

  /** Requires that the objects of three kinds keep this rule at every moment. */
  public <A extends HasMetadata, B extends HasMetadata, C extends HasMetadata> Interleavings always(
      String rule, Class<A> first, Class<B> second, Class<C> third, OfThree<A, B, C> holds) {
    return require(
        rule,
        When.ALWAYS,
        List.of(first, second, third),
        holds,
        all -> holds.test(at(all, 0), at(all, 1), at(all, 2)));
  }

  /**
   * Requires that, once the faults are over, the API server's pods, listed by name, come to keep
   * this rule for good.
   */
  public Interleavings eventually(String rule, Predicate<List<Pod>> holds) {
    return eventually(rule, Pod.class, holds);
  }

  /**
   * Requires that, once the faults are over, the API server's objects of a kind come to keep this
   * rule for good.
   */
  public <A extends HasMetadata> Interleavings eventually(
      String rule, Class<A> kind, Predicate<List<A>> holds) {
    return require(rule, When.EVENTUALLY, List.of(kind), holds, all -> holds.test(at(all, 0)));
  }

  /**
   * Requires that, once the faults are over, the objects of two kinds come to keep this rule for
   * good.
   */
  public <A extends HasMetadata, B extends HasMetadata> Interleavings eventually(
      String rule, Class<A> first, Class<B> second, BiPredicate<List<A>, List<B>> holds) {
    return require(
        rule,
        When.EVENTUALLY,
        List.of(first, second),
        holds,
        all -> holds.test(at(all, 0), at(all, 1)));
  }

  /**
   * Requires that, once the faults are over, the objects of three kinds come to keep this rule for
   * good.
   */
  public <A extends HasMetadata, B extends HasMetadata, C extends HasMetadata>
      Interleavings eventually(
          String rule, Class<A> first, Class<B> second, Class<C> third, OfThree<A, B, C> holds) {
    return require(
        rule,
        When.EVENTUALLY,
        List.of(first, second, third),
        holds,
        all -> holds.test(at(all, 0), at(all, 1), at(all, 2)));
  }

  /**
   * Requires that the API server's pods, listed by name, keep this rule at some moment of some run.
   */
  public Interleavings sometimes(String rule, Predicate<List<Pod>> holds) {
    return sometimes(rule, Pod.class, holds);
  }

  /** Requires that the API server's objects of a kind keep this rule at some moment of some run. */
  public <A extends HasMetadata> Interleavings sometimes(
      String rule, Class<A> kind, Predicate<List<A>> holds) {
    return require(rule, When.SOMETIMES, List.of(kind), holds, all -> holds.test(at(all, 0)));
  }

  /** Requires that the objects of two kinds keep this rule at some moment of some run. */
  public <A extends HasMetadata, B extends HasMetadata> Interleavings sometimes(
      String rule, Class<A> first, Class<B> second, BiPredicate<List<A>, List<B>> holds) {
    return require(
        rule,
        When.SOMETIMES,
        List.of(first, second),
        holds,
        all -> holds.test(at(all, 0), at(all, 1)));
  }

  /** Requires that the objects of three kinds keep this rule at some moment of some run. */
  public <A extends HasMetadata, B extends HasMetadata, C extends HasMetadata>
      Interleavings sometimes(
          String rule, Class<A> first, Class<B> second, Class<C> third, OfThree<A, B, C> holds) {
    return require(
        rule,
        When.SOMETIMES,
        List.of(first, second, third),
        holds,
        all -> holds.test(at(all, 0), at(all, 1), at(all, 2)));
  }

  /**
   * Searches every interleaving, and returns the bounds within which all the rules hold.
   *
   * @throws AssertionError with a short run that breaks a rule
   * @throws IllegalStateException if there is nothing to check, or the search gives no verdict
   */
  public List<String> check() {
    if (isOnOneNode()) {
      try {
        return checkOnOneNode();
      } catch (NoVerdict e) {
        if (!String.valueOf(e.getMessage()).contains(NodeCluster.NEEDS_STORE)
            || !extensions.isEmpty()) {
          throw e;
        }
      }
    }
    return Check.run(plan());
  }

  /**
   * Takes the code through the one run that a failed {@link #check} has saved. Each pass runs once,
   * so a debugger can follow it. It returns if that run breaks no rule any more, which says nothing
   * of other runs.
   *
   * @throws AssertionError if the run breaks a rule
   * @throws IllegalStateException if the code no longer fits the run
   */
  public void replay(Path file) {
    Rerun.run(plan(), file);
  }

  Plan plan() {
    if (controllers.isEmpty() && (actions.isEmpty() || rules.isEmpty())) {
      throw new IllegalStateException("there is nothing to check: call controller");
    }
    if (!extensions.isEmpty() || allows(Fault.GATE_CHANGE)) {
      throw new IllegalStateException(
          "extend and GATE_CHANGE take one controller, declared pods, and always or eventually on"
              + " pods. Use meanwhile, or a further controller");
    }
    return new Plan(
        objects,
        later,
        Lists.concat(controllers, actions),
        budgets.stream()
            .map(
                each ->
                    new Allowed(
                        each.times(),
                        each.faults().stream().map(Fault::name).toList(),
                        Fault.onNode(each.faults())))
            .toList(),
        rules,
        release.profile,
        CustomKinds::of,
        ExploredHistories::explored);
  }

  /**
   * Says whether all can be searched with the kubelet's own steps, on one node, unless the
   * controller asks for more.
   */
  private boolean isOnOneNode() {
    return passes.size() == 1
        && controllers.size() == 1
        && actions.isEmpty()
        && objects.stream().allMatch(Pod.class::isInstance)
        && templatesOf(later).stream().noneMatch(PodTemplate::hasGeneratedName)
        && !(rules.isEmpty() && extensions.isEmpty())
        && rules.stream()
            .allMatch(
                rule -> rule.when() != When.SOMETIMES && rule.types().equals(List.of(Pod.class)))
        && Stream.of(
                Fault.CRASH_LOOP,
                Fault.UNSCHEDULABLE,
                Fault.CONFIG_ERROR,
                Fault.SWALLOWED_EVENT,
                Fault.REVIVAL)
            .noneMatch(this::allows);
  }

  private boolean allows(Fault fault) {
    return budgets.stream().anyMatch(budget -> budget.faults().contains(fault));
  }

  private List<String> checkOnOneNode() {
    InterleavingSearch.Passed passed =
        Reading.untilComplete(rules.stream().map(Rule::code).toList(), this::searchVariants);
    return Check.announced(
        String.format(Locale.ROOT, "%,d states", passed.states()), passed.bounds());
  }

  private InterleavingSearch.Passed searchVariants(Reading reading) {
    List<Variant> variants = new ArrayList<>(List.of(Variant.PLAIN));
    InterleavingSearch.Passed all = new InterleavingSearch.Passed(0, List.of());
    for (int i = 0; i < variants.size(); i++) {
      InterleavingSearch search =
          new InterleavingSearch(
              templatesOf(objects),
              templatesOf(later),
              budgets,
              release,
              new ControllerPass(passes.get(0)),
              onPods(When.ALWAYS),
              onPods(When.EVENTUALLY),
              extensions,
              reading,
              variants.get(i));
      InterleavingSearch.Passed one = search.run();
      all = new InterleavingSearch.Passed(all.states() + one.states(), one.bounds());
      search.furtherVariants().stream()
          .filter(each -> !variants.contains(each))
          .forEach(variants::add);
    }
    return all;
  }

  private Map<String, Predicate<List<Pod>>> onPods(When when) {
    Map<String, Predicate<List<Pod>>> named = new LinkedHashMap<>();
    rules.stream()
        .filter(rule -> rule.when() == when)
        .forEach(
            rule ->
                named.merge(rule.name(), pods -> rule.holds().test(List.of(pods)), Predicate::and));
    return named;
  }

  private Interleavings require(
      String rule,
      When when,
      List<Class<? extends HasMetadata>> kinds,
      Object code,
      Predicate<List<List<?>>> holds) {
    rules.add(new Rule(rule, when, kinds, code, holds));
    return this;
  }

  @SuppressWarnings("unchecked") // Each list has the objects of the kind that stands at its place.
  private static <T> List<T> at(List<List<?>> lists, int index) {
    return (List<T>) lists.get(index);
  }

  private static HasMetadata copyOf(HasMetadata object) {
    return object instanceof Pod pod ? new PodTemplate(pod).pod() : LocalClient.JSON.clone(object);
  }

  private static List<PodTemplate> templatesOf(List<? extends HasMetadata> objects) {
    return objects.stream()
        .filter(Pod.class::isInstance)
        .map(pod -> new PodTemplate((Pod) pod))
        .toList();
  }
}
