package dev.podrace.stress.port;

import static dev.podrace.model.port.PortException.Kind.CONFLICT;
import static dev.podrace.model.port.PortException.Kind.NOT_FOUND;
import static dev.podrace.stress.lincheck.Scenario.FRESH;
import static dev.podrace.stress.lincheck.Scenario.given;
import static dev.podrace.stress.port.Refusals.acceptance;
import static dev.podrace.stress.port.Refusals.require;

import dev.podrace.model.controlplane.collector.ApiObject;
import dev.podrace.model.controlplane.collector.InMemoryObjects;
import dev.podrace.model.controlplane.collector.ObjectApi;
import dev.podrace.stress.lincheck.Calls;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A set owns a pod, which a job may adopt. */
final class ObjectsHarness {
  private static final ApiObject SET = ApiObject.of("set");
  private static final ApiObject POD = ApiObject.of("pod", "set");

  static final PortHarness<ObjectApi> HARNESS =
      PortHarness.<ObjectApi, InMemoryObjects, List<ApiObject>>of(
          "InMemoryObjects",
          ObjectApi.class,
          InMemoryObjects::new,
          InMemoryObjects::list,
          List.of(),
          Specification::new,
          new Calls<ObjectApi>()
              .ask("create set", api -> acceptance(() -> api.create(SET)))
              .ask("create pod", api -> acceptance(() -> api.create(POD)))
              .ask("adopt pod", api -> acceptance(() -> api.addOwner("pod", "job")))
              .ask("release pod", api -> acceptance(() -> api.removeOwner("pod", "set")))
              .ask("collect pod", api -> acceptance(() -> api.deleteUnchanged(POD)))
              .ask("delete set", api -> acceptance(() -> api.delete("set")))
              .ask("orphan set", api -> acceptance(() -> api.deleteOrphaning("set")))
              .ask("finalise set", api -> acceptance(() -> api.removeOrphanFinalizer("set")))
              .ask("list", ObjectApi::list),
          PortHarness.each(
              List.of(
                  FRESH.race("create set", "create pod"),
                  given("create pod").race("adopt pod", "collect pod"),
                  given("create pod").race("adopt pod", "release pod"),
                  given("create set").race("delete set", "orphan set"),
                  given("create set", "orphan set").race("finalise set", "list")),
              "list"));

  private ObjectsHarness() {}

  private static final class Specification implements ObjectApi {
    private final Map<String, Set<String>> owners = new TreeMap<>();
    private final Set<String> orphaning = new HashSet<>();

    @Override
    public List<ApiObject> list() {
      return owners.keySet().stream().map(this::objectOf).toList();
    }

    @Override
    public void removeOwner(String dependent, String owner) {
      ownersOf(dependent).remove(owner);
    }

    @Override
    public void removeOrphanFinalizer(String owner) {
      require(owners.containsKey(owner), NOT_FOUND);
      if (orphaning.remove(owner)) {
        owners.remove(owner);
      }
    }

    @Override
    public void deleteUnchanged(ApiObject seen) {
      require(objectOf(seen.uid()).equals(seen), CONFLICT);
      delete(seen.uid());
    }

    @Override
    public void create(ApiObject object) {
      require(
          owners.putIfAbsent(object.uid(), new LinkedHashSet<>(object.owners())) == null, CONFLICT);
    }

    @Override
    public void addOwner(String dependent, String owner) {
      ownersOf(dependent).add(owner);
    }

    @Override
    public void delete(String uid) {
      require(orphaning.contains(uid) || owners.remove(uid) != null, NOT_FOUND);
    }

    @Override
    public void deleteOrphaning(String uid) {
      require(owners.containsKey(uid), NOT_FOUND);
      orphaning.add(uid);
    }

    @Override
    public void onChanged(Runnable listener) {}

    private ApiObject objectOf(String uid) {
      return new ApiObject(uid, List.copyOf(ownersOf(uid)), orphaning.contains(uid));
    }

    private Set<String> ownersOf(String uid) {
      require(owners.containsKey(uid), NOT_FOUND);
      return owners.get(uid);
    }
  }
}
