package dev.podrace.spec.neighbour.installer;

import static java.util.stream.Collectors.joining;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Variable;
import dev.podrace.model.controlplane.installer.Member;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.model.controlplane.installer.StatusCache;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.spec.neighbour.Rig;
import dev.podrace.spec.neighbour.Story;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells of members, installer pods and the installer's status. */
final class InstallerStory extends Story {
  private final ClusterPods api;
  private final Variable<OperatorStatus> operator;
  private final Variable<StatusCache.View> cache;

  InstallerStory(
      Rig<?> rig,
      ClusterPods api,
      Variable<OperatorStatus> operator,
      Variable<StatusCache.View> cache) {
    super(rig);
    this.api = api;
    this.operator = operator;
    this.cache = cache;
  }

  @Override
  protected @Nullable String action(Event event) {
    Call call = event.call();
    return switch (call.method()) {
      case "snapshot" -> "reads its cached status";
      case "get" -> "fetches the status from the API";
      case "observe" -> "now holds version " + call.argument(0, OperatorStatus.class).version();
      case "awaitVersion" -> "will wait for its cache to reach version " + call.arguments().get(0);
      case "apply" -> "overwrites the status: " + progress(call.argument(0, List.class));
      case "publishRevision" -> "publishes revision " + call.arguments().get(0);
      case "getPod" -> "reads " + call.argument(0, PodName.class).name();
      case "createPod" -> starts(call.argument(0, PodManifest.class));
      case "deletePod" -> "deletes " + call.argument(0, PodName.class).name();
      case "createMirrorPod" ->
          "starts its member at revision " + Member.revisionOf(call.argument(0, Pod.class));
      case "patchStatus" ->
          "reports "
              + call.argument(0, PodName.class).name()
              + " as "
              + brief(call.argument(2, PodStatus.class));
      default -> null;
    };
  }

  @Override
  protected @Nullable String reply(Event event) {
    if (event.reply() instanceof StatusCache.View view) {
      return brief(view);
    }
    if (event.reply() instanceof OperatorStatus status) {
      return brief(status);
    }
    return event.call().method().equals("getPod")
        ? replied(event, Pod.class).map(pod -> brief(pod.status())).findAny().orElse("not there")
        : null;
  }

  @Override
  public List<String> describe(State state) {
    return List.of(
        "pods in the API: "
            + api.list(state)
                .sorted(Comparator.comparing(Pod::name))
                .map(pod -> pod.name().name() + " is " + brief(pod.status()))
                .collect(joining("; ")),
        "status in the API: " + brief(state.get(operator)),
        "installer's cache: " + brief(state.get(cache)));
  }

  private static String starts(PodManifest pod) {
    return "creates "
        + pod.name().name()
        + ControlPlane.nodeOf(pod)
            .map(node -> ", which will restart " + node + "'s member")
            .orElse("");
  }

  private static String brief(PodStatus status) {
    if (status.equals(PodStatus.UNREPORTED)) {
      return "Pending";
    }
    return status.phase().apiName() + (status.isReady() ? " and Ready" : ", not Ready");
  }

  private static String brief(StatusCache.View view) {
    return view.copy().map(InstallerStory::brief).orElse("empty");
  }

  private static String brief(OperatorStatus status) {
    return "version " + status.version() + ", " + progress(status.nodes());
  }

  private static String progress(List<?> nodes) {
    return nodes.stream()
        .map(NodeStatus.class::cast)
        .filter(NodeStatus::inProgress)
        .map(node -> node.node() + " is to get revision " + node.targetRevision())
        .findFirst()
        .orElse("no node in progress");
  }

  @Override
  public Optional<String> partyOf(Event event) {
    return event.call().target().equals("installer cache")
        ? Optional.empty()
        : Optional.of("API server");
  }
}
