package dev.podrace.spec.race;

import dev.podrace.model.api.Metadata;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.Target;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.Node;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.controlplane.balancer.LoadBalancer;
import dev.podrace.model.controlplane.balancer.NodeFilter;
import dev.podrace.model.controlplane.collector.Collector;
import dev.podrace.model.controlplane.endpoints.Endpoint;
import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.controlplane.scheduler.NodeChoice;
import dev.podrace.model.controlplane.scheduler.NodeInfo;
import dev.podrace.model.controlplane.scheduler.Placement;
import dev.podrace.model.controlplane.scheduler.PodInfo;
import dev.podrace.model.controlplane.scheduler.SchedulerCache;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.PortException;
import dev.podrace.spec.controlplane.BalancerRules;
import dev.podrace.spec.controlplane.BalancerScenario;
import dev.podrace.spec.controlplane.ClusterRules;
import dev.podrace.spec.controlplane.CollectorRules;
import dev.podrace.spec.controlplane.CollectorScenario;
import dev.podrace.spec.controlplane.EndpointsRules;
import dev.podrace.spec.controlplane.EndpointsScenario;
import dev.podrace.spec.controlplane.ExitingMemberScenario;
import dev.podrace.spec.controlplane.InstallerRules;
import dev.podrace.spec.controlplane.InstallerVariant;
import dev.podrace.spec.controlplane.Overriding;
import dev.podrace.spec.controlplane.RolloutScenario;
import dev.podrace.spec.controlplane.SchedulerRules;
import dev.podrace.spec.controlplane.SchedulerScenarios;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The upstream bugs of the controllers around the kubelet. */
final class ControlPlaneRaces {
  /** Each scenario checks all the rules of its controller. */
  static final List<Rule> RULES =
      Stream.of(
              CollectorRules.ALL,
              BalancerRules.ALL,
              SchedulerRules.ALL,
              InstallerRules.ALL,
              EndpointsRules.ALL,
              ClusterRules.ALL)
          .flatMap(List::stream)
          .toList();

  private static final InstallerVariant TRUSTS_READY =
      InstallerVariant.judging(ControlPlaneRaces::succeededMayBeReady);

  private static final Race ORPHAN_PATCH_NOT_RETRIED =
      new Race(
          "gc-orphan-patch-not-retried",
          "A failed patch is not retried, and a pod that was to be orphaned is collected",
          List.of("kubernetes/kubernetes#46998", "kubernetes/kubernetes#47000"),
          "A user deletes an owner and asks that its dependents stay. The garbage collector must"
              + " patch the owner out of each dependent before it lets the owner go. One patch"
              + " fails and the error is lost, so the owner goes while a dependent still refers to"
              + " it. That dependent now looks like garbage, and is deleted.",
          "Any failure of a patch but NotFound keeps the finalizer, and the owner is tried again.",
          CollectorRules.FINALIZER_OUTLASTS_DEPENDENTS,
          new CollectorScenario(ControlPlaneRaces::losePatchErrors),
          new CollectorScenario(UnaryOperator.identity()),
          Map.of());

  private static final Race TWO_NODE_PREDICATES =
      new Race(
          "lb-two-node-predicates",
          "A load balancer's backends depend on which of two code paths wrote them last",
          List.of("kubernetes/kubernetes#45772", "kubernetes/kubernetes#45773"),
          "The service controller chooses a load balancer's nodes in two places: when it creates"
              + " the load balancer, and when nodes change. Each place has its own filter, and a"
              + " node that is not ready passes only the first. The same nodes therefore give"
              + " different backends, depending on which path ran last.",
          "Both paths use one filter.",
          BalancerRules.BACKENDS_DEPEND_ON_NODES_ALONE,
          new BalancerScenario(ControlPlaneRaces::overUncordoned, UnaryOperator.identity()),
          new BalancerScenario(NodeFilter::balancerFor, UnaryOperator.identity()),
          Map.of());

  private static final Race DELETED_NODE =
      new Race(
          "anti-affinity-deleted-node",
          "A pod left on a deleted node stops every pod with anti-affinity from being scheduled",
          List.of(
              "kubernetes/kubernetes#50813",
              "kubernetes/kubernetes#56057",
              "kubernetes/kubernetes#53647",
              "kubernetes/kubernetes#56835"),
          "A node is deleted while a pod's object stays bound to it. To place a new pod with"
              + " required anti-affinity, the scheduler looks up the node of each existing pod."
              + " That look-up fails, and takes the whole attempt with it, on every retry, although"
              + " the new pod fits another node.",
          "A pod whose node is gone is in no topology domain, and is passed over.",
          SchedulerRules.FITTING_POD_IS_SCHEDULED,
          new SchedulerScenarios(ControlPlaneRaces::failOnMissingNode, UnaryOperator.identity())
              ::zones,
          SchedulerScenarios.SHIPPED::zones,
          Map.of());

  private static final Race NODE_BEFORE_POD =
      new Race(
          "scheduler-cache-node-before-pod",
          "The scheduler forgets a node's pods when the node's deletion arrives before theirs",
          List.of(
              "kubernetes/kubernetes#93938",
              "kubernetes/kubernetes#86964",
              "kubernetes/kubernetes#89908"),
          "The scheduler hears of nodes and of pods on separate watches. A node's deletion arrives"
              + " while its pods still exist, and the cache drops the node's entry, pods included."
              + " If the node is created again under its name, it looks empty, and is given pods"
              + " that must not run beside the forgotten ones.",
          "Removing a node clears only the node. Its entry goes with its last pod, and nothing is"
              + " scheduled on an entry that has no node.",
          SchedulerRules.CACHE_HOLDS_BOUND_PODS,
          new SchedulerScenarios(NodeChoice::choose, ControlPlaneRaces::dropPodsWithNode)
              ::returningNode,
          SchedulerScenarios.SHIPPED::returningNode,
          Map.of());

  private static final Race SUCCEEDED_BUT_READY =
      new Race(
          "succeeded-but-ready-installer",
          "A member that has exited still shows as Ready, and the installer takes a second one down",
          List.of("openshift/library-go#1911"),
          "A static pod exits, and its mirror pod shows Succeeded while Ready is still True. The"
              + " installer reads that as ready and starts on the next node, so two of three members"
              + " are down. This is a hypothesis, which upstream closed without merging: it needs a"
              + " kubelet that writes the phase and the conditions apart, as current ones do not.",
          "The kubelet writes a terminal phase and Ready=False in one patch, and the installer"
              + " counts Succeeded as pending. Either is enough.",
          InstallerRules.ROLLOUT_SPARES_THE_REST,
          new ExitingMemberScenario(/* tearsStatus= */ true, TRUSTS_READY),
          new ExitingMemberScenario(/* tearsStatus= */ false, InstallerVariant.SHIPPED),
          singleRepairs());

  private static final Race STALE_OWN_WRITE =
      new Race(
          "installer-stale-own-write",
          "The installer does not see its own write, and installs on two nodes at once",
          List.of("openshift/library-go#1913", "openshift/library-go#1929"),
          "The installer records which node it is upgrading with a write that checks no version,"
              + " and reads that record back through a cache. Its next pass finds the cache"
              + " without the write, takes no node to be in progress, and picks again. The members'"
              + " readiness has changed meanwhile, so it picks another node. The cache then delivers both records in turn, and each gets"
              + " an installer pod.",
          "After any attempt to write, the installer reads the live version, and does nothing until"
              + " its cache has reached it.",
          InstallerRules.ONE_INSTALLATION_AT_A_TIME,
          new RolloutScenario(
              new InstallerVariant(Member::healthOf, ControlPlaneRaces::forgetWrites)),
          new RolloutScenario(InstallerVariant.SHIPPED),
          Map.of());

  private static final Race TERMINAL_POD_IP_REUSED =
      new Race(
          "terminal-pod-ip-reused",
          "A service sends a dead pod's traffic to a stranger",
          List.of("kubernetes/kubernetes#109414", "kubernetes/kubernetes#110255"),
          "A pod fails, and its IP is released. Its object keeps the IP, and its service,"
              + " which publishes unready addresses, keeps it as an endpoint. The next pod on the"
              + " node gets the same IP, and the service's traffic with it.",
          "A terminal pod is no endpoint, whatever its readiness or the service's settings.",
          EndpointsRules.NO_TERMINAL_ENDPOINT,
          new EndpointsScenario(ControlPlaneRaces::whateverItsPhase),
          new EndpointsScenario(Endpoint::of),
          Map.of());

  static final List<Race> ALL =
      List.of(
          ORPHAN_PATCH_NOT_RETRIED,
          TWO_NODE_PREDICATES,
          DELETED_NODE,
          NODE_BEFORE_POD,
          SUCCEEDED_BUT_READY,
          STALE_OWN_WRITE,
          TERMINAL_POD_IP_REUSED);

  private ControlPlaneRaces() {}

  @SuppressWarnings("unchecked")
  private static View<Metadata> losePatchErrors(View<Metadata> real) {
    return Overriding.of(
        View.class,
        real,
        "patch",
        given -> {
          try {
            return real.patch((Target) given[0], (Patch<Metadata>) given[1]);
          } catch (PortException lost) {
            if (given[1] instanceof Collector.DropOwner) {
              return Metadata.of(((Target) given[0]).name()); // The caller takes it to have worked.
            }
            throw lost;
          }
        });
  }

  private static LoadBalancer overUncordoned(String service, List<Node> nodes) {
    return new LoadBalancer(
        service, nodes.stream().filter(node -> !node.unschedulable()).map(Node::name).toList());
  }

  private static Placement.Choice failOnMissingNode(PodInfo pod, Map<String, NodeInfo> entries) {
    return entries.entrySet().stream()
        .filter(entry -> !pod.antiAffinity().isEmpty() && entry.getValue().node().isEmpty())
        .findFirst()
        .<Placement.Choice>map(
            entry -> new Placement.Unschedulable("node " + entry.getKey() + " not found"))
        .orElseGet(() -> NodeChoice.choose(pod, entries));
  }

  private static SchedulerCache dropPodsWithNode(SchedulerCache real) {
    return Overriding.of(
        SchedulerCache.class,
        real,
        "removeNode",
        given -> {
          String node = (String) given[0];
          real.snapshot()
              .getOrDefault(node, NodeInfo.BLANK)
              .pods()
              .keySet()
              .forEach(uid -> real.removePod(node, uid));
          real.removeNode(node);
          return node;
        });
  }

  private static Map<String, Scenario> singleRepairs() {
    Map<String, Scenario> repairs = new LinkedHashMap<>();
    repairs.put(
        "the kubelet's repair alone",
        new ExitingMemberScenario(/* tearsStatus= */ false, TRUSTS_READY));
    repairs.put(
        "the installer's repair alone",
        new ExitingMemberScenario(/* tearsStatus= */ true, InstallerVariant.SHIPPED));
    return repairs;
  }

  private static Member.Health succeededMayBeReady(PodStatus status) {
    return status.phase() == PodPhase.SUCCEEDED && status.isReady()
        ? Member.Health.READY
        : Member.healthOf(status);
  }

  private static StatusCache forgetWrites(StatusCache real) {
    return Overriding.of(StatusCache.class, real, "beginWrite|awaitVersion", given -> real);
  }

  private static Optional<Endpoint> whateverItsPhase(Service service, Pod pod) {
    return Endpoint.of(service, pod.withStatus(pod.status().withPhase(PodPhase.RUNNING, "")));
  }
}
