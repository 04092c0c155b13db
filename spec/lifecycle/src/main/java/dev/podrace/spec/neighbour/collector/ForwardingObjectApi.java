package dev.podrace.spec.neighbour.collector;

import dev.podrace.model.controlplane.collector.ApiObject;
import dev.podrace.model.controlplane.collector.ObjectApi;
import java.util.List;

/** Passes every call on, so that a substitute need override only one. */
class ForwardingObjectApi implements ObjectApi {
  private final ObjectApi real;

  ForwardingObjectApi(ObjectApi real) {
    this.real = real;
  }

  @Override
  public List<ApiObject> list() {
    return real.list();
  }

  @Override
  public void removeOwner(String dependent, String owner) {
    real.removeOwner(dependent, owner);
  }

  @Override
  public void removeOrphanFinalizer(String owner) {
    real.removeOrphanFinalizer(owner);
  }

  @Override
  public void deleteUnchanged(ApiObject seen) {
    real.deleteUnchanged(seen);
  }

  @Override
  public void create(ApiObject object) {
    real.create(object);
  }

  @Override
  public void addOwner(String dependent, String owner) {
    real.addOwner(dependent, owner);
  }

  @Override
  public void delete(String uid) {
    real.delete(uid);
  }

  @Override
  public void deleteOrphaning(String uid) {
    real.deleteOrphaning(uid);
  }

  @Override
  public void onChanged(Runnable listener) {
    real.onChanged(listener);
  }
}
