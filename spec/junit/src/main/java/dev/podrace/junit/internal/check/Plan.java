package dev.podrace.junit.internal.check;

import dev.podrace.junit.internal.code.Subject;
import dev.podrace.junit.internal.store.Server;
import dev.podrace.junit.internal.store.Store;
import dev.podrace.junit.internal.world.Allowed;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.HistoryScenario;
import dev.podrace.spec.release.Profile;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.function.Function;

/**
 * All that a user has said of a check.
 *
 * @param mayCreate empty if any pod may be created
 * @param definitions finds the definition of a custom kind
 * @param explored finds the histories of a pod
 */
public record Plan(
    List<HasMetadata> objects,
    List<Pod> mayCreate,
    List<Code> code,
    List<Allowed> budgets,
    List<Rule> rules,
    Profile profile,
    Function<Class<? extends HasMetadata>, List<Tree>> definitions,
    Function<HistoryScenario, Histories> explored) {

  /** A controller or an action. */
  @FunctionalInterface
  public interface Code {
    /** Prepares it for one search of a cluster that starts with these objects. */
    Subject in(Server server, Store start, boolean reversesLists);
  }
}
