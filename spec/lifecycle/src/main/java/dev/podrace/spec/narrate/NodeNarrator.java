package dev.podrace.spec.narrate;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Event;
import dev.podrace.explorer.State;
import dev.podrace.explorer.Step;
import dev.podrace.model.health.Health;
import dev.podrace.model.memory.EngineState;
import dev.podrace.model.memory.PoolNetworkPlugin;
import dev.podrace.model.pod.Pod;
import dev.podrace.spec.fault.Removals;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import dev.podrace.spec.world.Narrator;
import dev.podrace.spec.world.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tells a run on a node. */
public final class NodeNarrator implements Narrator {
  private final ExploredNode node;

  public NodeNarrator(ExploredNode node) {
    this.node = node;
  }

  @Override
  public Optional<String> tell(Step step) {
    Event event = step.event();
    Call call = event.call();
    String phrase =
        switch (call.method()) {
          case "restart" ->
              (event.actor().equals(Removals.REBOOT)
                      ? "the node is back from a reboot: the "
                      : "the ")
                  + call.target()
                  + " restarts and forgets all that it had in memory";
          case "throw" -> "throws " + call.arguments().get(0);
          default -> {
            String onPort =
                node.phrases
                    .getOrDefault(call.target(), any -> new PortPhrases(node, step).tell())
                    .apply(step);
            yield onPort.isEmpty() ? new ComponentPhrases(node, step).tell() : onPort;
          }
        };
    if (phrase.isEmpty()) {
      return Optional.empty();
    }
    String error = event.error();
    String told = withPod(phrase, call);
    return Optional.of(
        shortened(
            error == null
                ? told
                : told + ": fails (" + error.substring(error.indexOf(':') + 1).strip() + ")"));
  }

  /** Where there are several pods, "the pod" does not say which. */
  private String withPod(String phrase, Call call) {
    String arguments = call.arguments().toString();
    List<String> named =
        node.pods.stream().map(pod -> pod.uid().value()).filter(arguments::contains).toList();
    return node.pods.size() > 1 && named.size() == 1 && !phrase.contains(named.get(0))
        ? phrase + " [" + named.get(0) + "]"
        : phrase;
  }

  /** Where there is one pod, an id need not say whose it is. */
  private String shortened(String text) {
    return node.pods.size() == 1 ? text.replace(node.pods.get(0).uid() + "/", "") : text;
  }

  @Override
  public String laneOf(String actor) {
    return node.lanes.getOrDefault(actor, actor);
  }

  /** The kubelet's own components get no lane. */
  @Override
  public Optional<String> partyOf(Event event) {
    String target = event.call().target();
    return switch (target) {
      case "api", "recorder" -> Optional.of("API server");
      case "engine", "images" -> Optional.of("runtime");
      case "network", "volumes", "manifests", "volume driver" -> Optional.of(target);
      default -> Optional.empty();
    };
  }

  @Override
  public List<String> describe(State state) {
    EngineState engine = state.get(node.engine);
    List<String> inRuntime = new ArrayList<>();
    engine.sandboxes().forEach(sandbox -> inRuntime.add(Words.of(sandbox.info())));
    engine.containers().forEach(container -> inRuntime.add(Words.of(container.record())));
    List<String> addresses = new ArrayList<>();
    state
        .get(node.network)
        .held()
        .forEach(
            (sandbox, number) ->
                addresses.add(Words.id(sandbox) + " holds " + PoolNetworkPlugin.addressOf(number)));
    List<String> inApi = state.get(node.api).list().stream().map(this::describe).toList();
    Health health = state.get(node.health);
    List<String> lines = new ArrayList<>();
    lines.add("API server: " + (inApi.isEmpty() ? "no pod" : String.join("; ", inApi)));
    lines.add("runtime: " + Words.list(inRuntime, "nothing"));
    lines.add("network: " + Words.list(addresses, "no address is held"));
    node.descriptions.forEach(line -> lines.add(line.apply(state)));
    if (!health.isLive()) {
      lines.add("health check: the kubelet is reported dead");
    }
    return lines.stream().map(this::shortened).toList();
  }

  private String describe(Pod pod) {
    return (pod.mirrorOf().isPresent() ? "mirror pod " : "pod ")
        + (node.pods.stream().filter(other -> other.name().equals(pod.name())).count() > 1
            ? Facts.runtimeUid(pod)
            : pod.name().name())
        + (pod.isDeleting() ? " (being deleted): " : ": ")
        + Words.of(pod.status())
        + pod.status().podIp().map(ip -> ", IP " + ip).orElse("");
  }
}
