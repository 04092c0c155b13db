package dev.podrace.model.controlplane.collector;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.collection.PersistentMap;
import dev.podrace.model.port.PortException;
import java.util.List;

/** Holds owners and dependents. Each operation is atomic, under its monitor. */
public final class InMemoryObjects implements ObjectApi {
  private PersistentMap<String, ApiObject> objects = PersistentMap.empty();
  private Runnable listener = () -> {};

  /** Creates a server that holds these objects. */
  public InMemoryObjects(List<ApiObject> contents) {
    for (ApiObject object : contents) {
      objects = objects.with(object.uid(), object);
    }
  }

  /** Returns all that it holds, in the order of the UIDs. */
  @Override
  public synchronized List<ApiObject> list() {
    return List.copyOf(objects.values());
  }

  @Override
  public synchronized void removeOwner(String dependent, String owner) {
    ApiObject object = find(dependent);
    put(object.ownedBy(Lists.without(object.owners(), owner::equals)));
  }

  @Override
  public synchronized void removeOrphanFinalizer(String owner) {
    if (find(owner).orphaning()) {
      remove(owner);
    }
  }

  @Override
  public synchronized void deleteUnchanged(ApiObject seen) {
    if (!find(seen.uid()).equals(seen)) {
      throw new PortException(PortException.Kind.CONFLICT, seen.uid() + " has changed");
    }
    delete(seen.uid());
  }

  @Override
  public synchronized void create(ApiObject object) {
    if (objects.containsKey(object.uid())) {
      throw new PortException(PortException.Kind.CONFLICT, object.uid() + " already exists");
    }
    put(object);
  }

  @Override
  public synchronized void addOwner(String dependent, String owner) {
    ApiObject object = find(dependent);
    if (!object.owners().contains(owner)) {
      put(object.ownedBy(Lists.plus(object.owners(), owner)));
    }
  }

  @Override
  public synchronized void delete(String uid) {
    if (!find(uid).orphaning()) {
      remove(uid);
    }
  }

  @Override
  public synchronized void deleteOrphaning(String uid) {
    put(new ApiObject(uid, find(uid).owners(), true));
  }

  @Override
  public synchronized void onChanged(Runnable listener) {
    this.listener = listener;
  }

  private ApiObject find(String uid) {
    ApiObject object = objects.get(uid);
    if (object == null) {
      throw new PortException(PortException.Kind.NOT_FOUND, uid + " not found");
    }
    return object;
  }

  private void put(ApiObject object) {
    if (!object.equals(objects.get(object.uid()))) {
      objects = objects.with(object.uid(), object);
      listener.run();
    }
  }

  private void remove(String uid) {
    objects = objects.without(uid);
    listener.run();
  }
}
