package dev.podrace.model.controlplane.manager;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Patch;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Kinds;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.Parts;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.driver.Wakeups;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * What the passes of the cluster's controllers are handed.
 *
 * @param clock gives the seconds since 1970
 */
public record Manager(Kinds kinds, LongSupplier clock, Recorder recorder, Wakeups<Manager> wakeups)
    implements Parts<Manager> {
  /** Takes the events that users see. It never fails. */
  @FunctionalInterface
  public interface Recorder {
    void record(Tree object, boolean warning, String reason, String message);
  }

  public View<Tree> view(String resource) {
    return kinds.view(resource);
  }

  public View<Tree> pods() {
    return kinds.view(Resources.PODS);
  }

  public long now() {
    return clock.getAsLong();
  }

  /** Records a normal event. */
  public void tell(Tree object, String reason, String message) {
    recorder.record(object, false, reason, message);
  }

  /** Says whether the time has come, and otherwise wakes the pass when it does. */
  public boolean hasCome(long time, Stage<Manager> pass) {
    long wait = time - now();
    if (wait > 0) {
      wakeups.wakeWithin(Duration.ofSeconds(wait), pass);
    }
    return wait <= 0;
  }

  /** Writes an object's status, if it differs. */
  public void report(String resource, Tree object, Tree status) {
    if (!status.equals(object.get("status"))) {
      view(resource).patchStatus(Meta.target(object), new Edit.Set("status", status));
    }
  }

  /** Changes an object, unless it is gone. */
  public void patch(String resource, Tree object, Patch<Tree> change) {
    Retry.unlessGone(() -> view(resource).patch(Meta.target(object), change));
  }

  /** Deletes an object, unless it is gone. */
  public void delete(String resource, Tree object) {
    Retry.unlessGone(() -> view(resource).delete(Meta.target(object), Deletion.GRACEFUL));
  }
}
