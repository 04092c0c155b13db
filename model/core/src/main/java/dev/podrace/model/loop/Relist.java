package dev.podrace.model.loop;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.decision.ListingDiff;
import dev.podrace.model.driver.Pass;
import dev.podrace.model.driver.Stage;
import dev.podrace.model.pleg.CachedStatus;
import dev.podrace.model.pleg.RuntimeStatus;
import dev.podrace.model.pod.PodUid;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.SandboxStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One PLEG relist: lists the runtime, inspects each pod that differs from the cache or whose worker
 * needs a newer status, and wakes that worker.
 */
@Pass(name = "relist", role = Pass.Role.RELIST)
public record Relist() implements Stage<KubeletParts> {
  @Override
  public Stage<KubeletParts> run(KubeletParts kubelet) {
    try {
      return new ListContainers(
          differing(
              kubelet,
              (status, to) -> status.sandboxes().forEach(each -> to.accept(each.info())),
              () -> kubelet.runtime().listPodSandboxes(),
              sandbox -> sandbox.id().pod()));
    } catch (PortException e) {
      return Stage.done();
    }
  }

  /** Returns the pods whose part of a listing is not what the cache has. */
  private static <T> List<PodUid> differing(
      KubeletParts kubelet,
      BiConsumer<RuntimeStatus, Consumer<T>> cachedPart,
      Supplier<List<T>> listing,
      Function<T, PodUid> podOf) {
    List<T> cached = new ArrayList<>();
    for (PodUid uid : kubelet.cache().uids()) {
      cachedPart.accept(kubelet.cache().get(uid).status(), cached::add);
    }
    return ListingDiff.between(cached, listing.get(), podOf);
  }

  private record ListContainers(List<PodUid> changed) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Set<PodUid> all = new TreeSet<>(changed);
      try {
        all.addAll(
            differing(
                kubelet,
                (status, to) -> status.containers().forEach(each -> to.accept(each.info())),
                () -> kubelet.runtime().listContainers(),
                container -> container.id().pod()));
      } catch (PortException e) {
        return Stage.done();
      }
      return new AddUnsettled(List.copyOf(all));
    }
  }

  /** An address that arrives, or an error that clears, changes no listing. */
  private record AddUnsettled(List<PodUid> changed) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      Set<PodUid> all = new TreeSet<>(changed);
      for (PodUid uid : Lists.without(kubelet.cache().uids(), all::contains)) {
        CachedStatus cached = kubelet.cache().get(uid);
        if (cached.error().isPresent()
            || cached.status().newestSandbox().filter(SandboxStatus::lacksAddress).isPresent()
            || kubelet.cache().isStale(uid)) {
          all.add(uid);
        }
      }
      return new NextPod(List.copyOf(all));
    }
  }

  private record NextPod(List<PodUid> pods) implements Stage<KubeletParts> {
    @Override
    public Stage<KubeletParts> run(KubeletParts kubelet) {
      if (pods.isEmpty()) {
        if (kubelet.health().relistRan()) {
          kubelet.wakeups().wake(new SyncLoop());
        }
        return Stage.done();
      }
      // Asked before the inspection: only one that begins after the worker's change can show it.
      PodUid uid = pods.get(0);
      return new Inspection(
          uid, new UpdateCache(uid, kubelet.cache().isStale(uid), Lists.rest(pods)));
    }
  }

  private record UpdateCache(PodUid uid, boolean wasStale, List<PodUid> rest)
      implements Inspection.Reader {
    @Override
    public Stage<KubeletParts> inspected(KubeletParts kubelet, RuntimeStatus status) {
      return next(kubelet.cache().set(uid, status, wasStale));
    }

    @Override
    public Stage<KubeletParts> failed(KubeletParts kubelet, String error) {
      return next(kubelet.cache().setError(uid, error, wasStale));
    }

    private Stage<KubeletParts> next(boolean wake) {
      return wake ? new WakeWorker(uid, new NextPod(rest)) : new NextPod(rest);
    }
  }
}
