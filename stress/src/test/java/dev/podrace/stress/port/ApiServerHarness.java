package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.orRefusal;

import dev.podrace.model.memory.ApiHost;
import dev.podrace.model.memory.InMemoryApiServer;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.pod.PodCondition;
import dev.podrace.model.pod.PodManifest;
import dev.podrace.model.pod.PodName;
import dev.podrace.model.pod.PodPhase;
import dev.podrace.model.pod.PodSource;
import dev.podrace.model.pod.PodSpec;
import dev.podrace.model.pod.PodStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.ApiServer;
import dev.podrace.model.port.PortException;
import dev.podrace.stress.lincheck.Calls;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pod A's first UID is {@code a-1}, so calls with it meet the precondition once A is replaced. */
final class ApiServerHarness {
  private static final PodSpec SPEC = PodSpec.of(Container.of("app", "image"));
  private static final PodManifest FIRST = PodManifest.of("a", SPEC);
  private static final PodManifest SECOND = PodManifest.of("b", SPEC);
  private static final PodManifest HELD = FIRST.withFinalizers(List.of("hold"));
  private static final PodCondition GATE = new PodCondition("gate", true, "");
  private static final PodUid UID = new PodUid("a-1");

  static final PortHarness<ApiHost> HARNESS =
      PortHarness.of(
          "InMemoryApiServer",
          ApiHost.class,
          InMemoryApiServer::new,
          InMemoryApiServer::snapshot,
          InMemoryApiServer.Contents.EMPTY,
          Specification::new,
          calls(),
          PortHarness.each(
              List.of(
                  FRESH.race("create a", "create a"),
                  FRESH.race("create a", "mirror b"),
                  given("create a").race("fail a", "delete a"),
                  given("create a").race("fail a", "force a"),
                  given("create a").race("force a", "create a"),
                  given("create a", "force a").race("create a", "fail a"),
                  given("create a").race("open gate of a", "fail a"),
                  given("create a").race("edit a", "fail a"),
                  given("create held a").race("release a", "force a"),
                  given("create a").race("delete a", "get a"),
                  given("create a").race("force a", "list")),
              "list"));

  private ApiServerHarness() {}

  private static Calls<ApiHost> calls() {
    PodName name = FIRST.name();
    PodStatus failed = PodStatus.UNREPORTED.withPhase(PodPhase.FAILED, "");
    PodSpec edited = PodSpec.of(Container.of("app", "newer"));
    Pod fromFile = Pod.of(new PodUid("static"), SECOND, PodSource.FILE);
    return new Calls<ApiHost>()
        .ask("create a", api -> orRefusal(() -> api.createPod(FIRST)))
        .ask("mirror b", api -> orRefusal(() -> api.createMirrorPod(fromFile)))
        .ask("fail a", api -> orRefusal(() -> api.patchStatus(name, UID, failed)))
        .ask("create held a", api -> orRefusal(() -> api.createPod(HELD)))
        .ask(
            "open gate of a", api -> Refusals.acceptance(() -> api.patchCondition(name, UID, GATE)))
        .ask("release a", api -> Refusals.acceptance(() -> api.removeFinalizer(name, UID, "hold")))
        .ask("edit a", api -> Refusals.acceptance(() -> api.updateSpec(name, UID, edited)))
        .ask("delete a", api -> delete(api, Duration.ofSeconds(5)))
        .ask("force a", api -> delete(api, Duration.ZERO))
        .ask("get a", api -> api.getPod(name))
        .ask("list", ApiServer::listPods);
  }

  private static Object delete(ApiServer api, Duration grace) {
    return Refusals.acceptance(() -> api.deletePod(FIRST.name(), UID, grace));
  }

  private static final class Specification implements ApiHost {
    private final Map<PodName, Pod> pods = new LinkedHashMap<>();
    private int created;

    @Override
    public List<Pod> listPods() {
      return List.copyOf(pods.values());
    }

    @Override
    public Optional<Pod> getPod(PodName name) {
      return Optional.ofNullable(pods.get(name));
    }

    @Override
    public Pod createPod(PodManifest manifest) {
      if (pods.containsKey(manifest.name())) {
        throw new PortException(PortException.Kind.CONFLICT, "taken");
      }
      created++;
      return put(
          Pod.of(new PodUid(manifest.name().name() + "-" + created), manifest, PodSource.API));
    }

    @Override
    public Pod createMirrorPod(Pod staticPod) {
      return put(createPod(staticPod.manifest()).mirroring(staticPod.uid()));
    }

    @Override
    public Pod patchStatus(PodName name, PodUid uid, PodStatus status) {
      Pod pod = find(name, uid);
      // The harness's statuses have no conditions, so the gate's stays.
      return put(pod.withStatus(status.withConditions(pod.status().conditions())));
    }

    @Override
    public void patchCondition(PodName name, PodUid uid, PodCondition condition) {
      Pod pod = find(name, uid);
      put(pod.withStatus(pod.status().withConditions(List.of(condition))));
    }

    @Override
    public void updateSpec(PodName name, PodUid uid, PodSpec spec) {
      Pod pod = find(name, uid);
      if (!pod.spec().equals(spec)) {
        put(pod.atGeneration(2, pod.manifest().withSpec(spec)));
      }
    }

    @Override
    public void removeFinalizer(PodName name, PodUid uid, String finalizer) {
      Pod pod = find(name, uid);
      put(pod.atGeneration(pod.generation(), pod.manifest().withFinalizers(List.of())));
      pod.deletionGracePeriod().ifPresent(grace -> markDeleted(name, grace));
    }

    @Override
    public void deletePod(PodName name, PodUid uid, Duration gracePeriod) {
      Pod pod = find(name, uid);
      boolean atOnce =
          pod.status().phase() == PodPhase.FAILED
              || pod.deletionGracePeriod().equals(Optional.of(Duration.ZERO));
      markDeleted(name, atOnce ? Duration.ZERO : gracePeriod);
    }

    @Override
    public void onPodsChanged(Runnable listener) {}

    private void markDeleted(PodName name, Duration grace) {
      Pod old = pods.get(name);
      long generation = old.generation() + (old.generation() > 0 && !old.isDeleting() ? 1 : 0);
      Pod pod = put(old.deletingWithin(grace).atGeneration(generation, old.manifest()));
      if (grace.isZero() && pod.manifest().finalizers().isEmpty()) {
        pods.remove(name);
      }
    }

    private Pod put(Pod pod) {
      pods.put(pod.name(), pod);
      return pod;
    }

    private Pod find(PodName name, PodUid uid) {
      Pod pod =
          getPod(name).orElseThrow(() -> new PortException(PortException.Kind.NOT_FOUND, "gone"));
      if (!pod.uid().equals(uid)) {
        throw new PortException(PortException.Kind.CONFLICT, "replaced");
      }
      return pod;
    }
  }
}
