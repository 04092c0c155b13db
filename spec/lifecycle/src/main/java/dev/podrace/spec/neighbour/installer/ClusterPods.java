package dev.podrace.spec.neighbour.installer;

import dev.podrace.explorer.Call;
import dev.podrace.explorer.Model;
import dev.podrace.explorer.Shared;
import dev.podrace.explorer.State;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The API's pods as the installer sees them. A kubelet's port holds only its own node's pods, so a
 * real node has a server of its own beside that of the stand-ins.
 *
 * @param ofRealNodes the server that holds each mirror pod of a real kubelet
 */
record ClusterPods(
    Shared<ApiServer, InMemoryApiServer.Contents> standIns,
    Map<PodName, Shared<? extends ApiServer, InMemoryApiServer.Contents>> ofRealNodes)
    implements ApiServer {
  /** Adds a server to the model, with the pods that {@code populate} puts there. */
  static Shared<ApiServer, InMemoryApiServer.Contents> serverOfStandIns(
      Model model, Consumer<ControlPlane> populate) {
    InMemoryApiServer start = new InMemoryApiServer(InMemoryApiServer.Contents.EMPTY);
    populate.accept(new ControlPlane(start));
    return model.share(
        "stand-ins' pods",
        ApiServer.class,
        start.snapshot(),
        InMemoryApiServer::new,
        InMemoryApiServer::snapshot);
  }

  Optional<Pod> get(State state, PodName name) {
    return state.get(serverOf(name)).get(name);
  }

  Stream<Pod> list(State state) {
    return servers().flatMap(server -> state.get(server).list().stream());
  }

  Predicate<Call> calls(String method) {
    return servers().map(server -> server.calls(method)).reduce(call -> false, Predicate::or);
  }

  @Override
  public List<Pod> listPods() {
    return servers().flatMap(server -> server.proxy().listPods().stream()).toList();
  }

  @Override
  public Optional<Pod> getPod(PodName name) {
    return serverOf(name).proxy().getPod(name);
  }

  @Override
  public Pod createPod(PodManifest manifest) {
    return serverOf(manifest.name()).proxy().createPod(manifest);
  }

  @Override
  public Pod createMirrorPod(Pod staticPod) {
    return serverOf(staticPod.name()).proxy().createMirrorPod(staticPod);
  }

  @Override
  public Pod patchStatus(PodName name, PodUid uid, PodStatus status) {
    return serverOf(name).proxy().patchStatus(name, uid, status);
  }

  @Override
  public void patchCondition(PodName name, PodUid uid, PodCondition condition) {
    serverOf(name).proxy().patchCondition(name, uid, condition);
  }

  @Override
  public void removeFinalizer(PodName name, PodUid uid, String finalizer) {
    serverOf(name).proxy().removeFinalizer(name, uid, finalizer);
  }

  @Override
  public void deletePod(PodName name, PodUid uid, Duration gracePeriod) {
    serverOf(name).proxy().deletePod(name, uid, gracePeriod);
  }

  @Override
  public void onPodsChanged(Runnable listener) {
    throw new UnsupportedOperationException("the installer polls its pods");
  }

  private Shared<? extends ApiServer, InMemoryApiServer.Contents> serverOf(PodName name) {
    return ofRealNodes.getOrDefault(name, standIns);
  }

  private Stream<Shared<? extends ApiServer, InMemoryApiServer.Contents>> servers() {
    return Stream.concat(ofRealNodes.values().stream(), Stream.of(standIns));
  }
}
