package dev.podrace.spec.controlplane;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.model.api.Table;
import dev.podrace.model.api.View;
import dev.podrace.model.controlplane.installer.Installer;
import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.controlplane.installer.WatchStatus;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.memory.InMemoryApiServer.Contents;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.port.ApiServer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The installer in a model, under all its rules, to which a scenario adds what the nodes do. A
 * kubelet's port holds only its own node's pods, so a real node has a server beside the stand-ins'.
 */
final class InstallerSetup {
  final Shared<ApiServer, Contents> standIns;
  final Shared<View<OperatorStatus>, Table<OperatorStatus>> operator;
  final Shared<StatusCache, StatusCache.View> cache;
  final List<String> nodes;
  private final Map<String, Shared<? extends ApiServer, Contents>> realNodes;

  /** Revision 2 is the latest. {@code populate} gives the stand-ins their first pods. */
  InstallerSetup(
      Rig<Installer> rig,
      InstallerVariant variant,
      List<NodeStatus> records,
      Consumer<StandInNodes> populate,
      Map<String, Shared<? extends ApiServer, Contents>> realNodes) {
    InMemoryApiServer start = new InMemoryApiServer(Contents.EMPTY);
    populate.accept(new StandInNodes(start));
    this.realNodes = realNodes;
    nodes = records.stream().map(NodeStatus::node).toList();
    standIns =
        rig.model.share(
            "stand-ins' pods",
            ApiServer.class,
            start.snapshot(),
            InMemoryApiServer::new,
            InMemoryApiServer::snapshot);
    operator =
        rig.view(
            "operator's status",
            OperatorStatus.KIND,
            List.of(new OperatorStatus(1, 2, records)),
            Installer::listen);
    cache =
        rig.component(
            "installer cache",
            StatusCache.class,
            StatusCache.View.EMPTY,
            (how, view) -> variant.cache().apply(StatusCache.create(how, view)));
    rig.cast(
        Installer.AT_START,
        new Installer(
            StandInNodes.ETCD,
            node -> serverOf(node).proxy(),
            operator.proxy(),
            cache.proxy(),
            variant.health(),
            rig.wakeups),
        pass -> pass instanceof WatchStatus ? "installer's cache" : "installer",
        List.of());
    new InstallerRules(this).require(rig.model);
    narrate(rig.story);
  }

  OperatorStatus status(State state) {
    return state.get(operator).get(OperatorStatus.NAME).orElseThrow();
  }

  Optional<Pod> member(State state, String node) {
    return state.get(serverOf(node)).get(StandInNodes.ETCD.mirrorPod(node));
  }

  Stream<Pod> pods(State state) {
    return servers().flatMap(server -> state.get(server).list().stream());
  }

  /** Matches a method's calls about the pods of any node. */
  Predicate<Call> calls(String method) {
    return servers().map(server -> server.calls(method)).reduce(call -> false, Predicate::or);
  }

  private Shared<? extends ApiServer, Contents> serverOf(String node) {
    return realNodes.getOrDefault(node, standIns);
  }

  private Stream<Shared<? extends ApiServer, Contents>> servers() {
    return Stream.concat(realNodes.values().stream(), Stream.of(standIns));
  }

  private void narrate(Story story) {
    story.words(PodName.class, PodName::name);
    story.words(
        PodManifest.class,
        pod ->
            pod.name().name()
                + ", which will restart "
                + StandInNodes.nodeOf(pod).orElseThrow()
                + "'s member");
    story.words(Pod.class, pod -> brief(pod.status()) + " at revision " + Member.revisionOf(pod));
    story.words(PodStatus.class, InstallerSetup::brief);
    story.words(
        OperatorStatus.class,
        status -> "version " + status.version() + ", " + progress(status.nodes()));
    story.words(OperatorStatus.Apply.class, apply -> progress(apply.nodes()));
    story.words(StatusCache.View.class, view -> view.copy().map(story::told).orElse("empty"));
    story.say(operator.calls("get"), "fetches the status from the API:");
    story.say(Rig.patches(operator, OperatorStatus.Apply.class), "overwrites the status: %2$s");
    story.say(cache.calls("snapshot"), "reads its cached status:");
    story.say(cache.calls("observe"), "now holds %s");
    story.say(cache.calls("awaitVersion"), "will wait for its cache to reach version %s");
    story.say(calls("getPod"), "reads %s:");
    story.say(calls("createPod"), "creates %s");
    story.say(calls("deletePod"), "deletes %s");
    story.say(calls("createMirrorPod"), "starts its member, %s");
    story.say(calls("patchStatus"), "reports %1$s as %3$s");
    story.show("installer's cache", state -> state.get(cache));
    story.show(
        "pods",
        state ->
            pods(state)
                .map(pod -> pod.name().name() + " (" + brief(pod.status()) + ")")
                .sorted()
                .toList());
    servers().forEach(server -> story.atParty(server, Rig.API_SERVER));
  }

  private static String brief(PodStatus status) {
    if (status.equals(PodStatus.UNREPORTED)) {
      return "Pending";
    }
    return status.phase().apiName() + (status.isReady() ? " and Ready" : ", not Ready");
  }

  private static String progress(List<NodeStatus> nodes) {
    return nodes.stream()
        .filter(NodeStatus::inProgress)
        .map(node -> node.node() + " is to get revision " + node.targetRevision())
        .findFirst()
        .orElse("no node in progress");
  }
}
