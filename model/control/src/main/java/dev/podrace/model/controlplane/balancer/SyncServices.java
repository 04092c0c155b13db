package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Retry;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** The create path: gives each service a load balancer, and deletes those that have no service. */
public record SyncServices() implements Stage<ServiceController> {
  @Override
  public Stage<ServiceController> run(ServiceController parts) {
    return parts.retry(this).orEnd(() -> compare(parts));
  }

  private static Stage<ServiceController> compare(ServiceController parts) {
    List<String> wanted = parts.api().listServices();
    List<String> present = parts.cloud().list().stream().map(LoadBalancer::service).toList();
    return new Converge(
        Lists.without(wanted, present::contains), Lists.without(present, wanted::contains));
  }

  private record Converge(List<String> missing, List<String> spare)
      implements Stage<ServiceController> {
    @Override
    public Stage<ServiceController> run(ServiceController parts) {
      Retry<ServiceController> retry = parts.retry(new SyncServices());
      if (!spare.isEmpty()) {
        retry.orSkip(() -> parts.cloud().delete(spare.get(0)));
        return new Converge(missing, Lists.rest(spare));
      }
      if (missing.isEmpty()) {
        return Stage.done();
      }
      retry.orSkip(
          () ->
              parts
                  .cloud()
                  .create(parts.blueprint().draw(missing.get(0), parts.api().listNodes())));
      // A node may have changed since the listing, while the update path had nothing to update.
      // That holds for a failed call too, which may have taken effect.
      parts.wakeups().wake(new SyncNodes());
      return new Converge(Lists.rest(missing), spare);
    }
  }
}
