package dev.podrace.model.controlplane.installer;

import dev.podrace.model.api.Target;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodUid;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Makes at most one move of the rollout, from the cached status and the live pods. */
public record SyncRollout() implements Stage<Installer> {
  private static final Duration POLL = Duration.ofSeconds(10);

  @Override
  public Stage<Installer> run(Installer parts) {
    StatusCache.View view = parts.cache().snapshot();
    if (view.unsettled()) {
      return new Settle();
    }
    // While the copy is behind, the watch has a change to deliver, and will wake this pass.
    return view.trusted()
        .filter(status -> !status.isRolledOut())
        .<Stage<Installer>>map(Look::new)
        .orElse(Stage.done());
  }

  /** Learns a version that includes the last write, whether or not that took effect. */
  private record Settle() implements Stage<Installer> {
    @Override
    public Stage<Installer> run(Installer parts) {
      return parts.retry(new SyncRollout()).orEnd(() -> settle(parts));
    }

    private static Stage<Installer> settle(Installer parts) {
      parts.cache().awaitVersion(parts.liveStatus().version());
      return new SyncRollout();
    }
  }

  private record Look(OperatorStatus status) implements Stage<Installer> {
    @Override
    public Stage<Installer> run(Installer parts) {
      return parts.retry(new SyncRollout()).orEnd(() -> look(parts));
    }

    private Stage<Installer> look(Installer parts) {
      Optional<Pod> installerPod = status.inProgress().flatMap(node -> installerOn(node, parts));
      PersistentMap<String, Member> members = PersistentMap.empty();
      for (NodeStatus node : status.nodes()) {
        members = members.with(node.node(), memberOn(node.node(), parts));
      }
      Rollout.Move move =
          new Rollout(status, members, installerPod.map(pod -> pod.status().phase())).next();
      if (move instanceof Rollout.Write write) {
        NodeStatus changed = write.node();
        return new Apply(
            Lists.replace(
                status.nodes(), old -> old.node().equals(changed.node()), old -> changed));
      }
      if (move instanceof Rollout.StartInstaller start) {
        return new Start(start.node().node(), start.node().targetRevision());
      }
      if (move instanceof Rollout.DeleteInstaller) {
        Pod pod = installerPod.orElseThrow();
        return new Delete(status.inProgress().orElseThrow().node(), pod.name(), pod.uid());
      }
      return new Poll();
    }

    private static Optional<Pod> installerOn(NodeStatus node, Installer parts) {
      PodName name = parts.operand().installerPod(node.node(), node.targetRevision()).name();
      return parts.podsOn().apply(node.node()).getPod(name);
    }

    private static Member memberOn(String node, Installer parts) {
      return parts
          .podsOn()
          .apply(node)
          .getPod(parts.operand().mirrorPod(node))
          .map(pod -> new Member(parts.health().of(pod.status()), Member.revisionOf(pod)))
          .orElse(Member.MISSING);
    }
  }

  private record Apply(List<NodeStatus> nodes) implements Stage<Installer> {
    @Override
    public Stage<Installer> run(Installer parts) {
      parts.cache().beginWrite();
      return write(
          parts,
          () ->
              parts
                  .operator()
                  .patch(Target.of(OperatorStatus.NAME), new OperatorStatus.Apply(nodes)));
    }
  }

  private record Start(String node, int revision) implements Stage<Installer> {
    @Override
    public Stage<Installer> run(Installer parts) {
      return write(
          parts,
          () -> parts.podsOn().apply(node).createPod(parts.operand().installerPod(node, revision)));
    }
  }

  private record Delete(String node, PodName name, PodUid uid) implements Stage<Installer> {
    @Override
    public Stage<Installer> run(Installer parts) {
      return write(parts, () -> parts.podsOn().apply(node).deletePod(name, uid, Duration.ZERO));
    }
  }

  private record Poll() implements Stage<Installer> {
    @Override
    public Stage<Installer> run(Installer parts) {
      parts.wakeups().wakeWithin(POLL, new SyncRollout());
      return Stage.done();
    }
  }

  private static Stage<Installer> write(Installer parts, Runnable call) {
    parts.retry(new SyncRollout()).attempt(call);
    return new Poll();
  }
}
