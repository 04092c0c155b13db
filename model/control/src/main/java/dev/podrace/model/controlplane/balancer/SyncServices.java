package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.api.Deletion;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.Target;
import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.InTurn;
import dev.podrace.model.controlplane.Service;
import dev.podrace.model.driver.Stage;
import java.util.List;

/** The create path: gives each service a load balancer, and deletes those that have no service. */
public record SyncServices() implements Stage<ServiceController> {
  @Override
  public Stage<ServiceController> run(ServiceController parts) {
    return parts.retry(this).orEnd(() -> compare(parts));
  }

  private static Stage<ServiceController> compare(ServiceController parts) {
    List<String> wanted = parts.services().list().stream().map(Service::name).toList();
    List<String> present = parts.cloud().list().stream().map(LoadBalancer::service).toList();
    return InTurn.of(
        Lists.concat(
            Lists.without(present, wanted::contains).stream().map(Delete::new).toList(),
            Lists.without(wanted, present::contains).stream().map(Create::new).toList()));
  }

  private record Delete(String service) implements Stage<ServiceController> {
    @Override
    public Stage<ServiceController> run(ServiceController parts) {
      Target target = Target.of(Name.of(service));
      return parts
          .retry(new SyncServices())
          .attempt(() -> parts.cloud().delete(target, Deletion.NOW));
    }
  }

  private record Create(String service) implements Stage<ServiceController> {
    @Override
    public Stage<ServiceController> run(ServiceController parts) {
      parts
          .retry(new SyncServices())
          .attempt(
              () -> parts.cloud().create(parts.blueprint().draw(service, parts.nodes().list())));
      // A node may have changed since the listing, while the update path had nothing to update.
      // That holds for a failed call too, which may have taken effect.
      parts.wakeups().wake(new SyncNodes());
      return Stage.done();
    }
  }
}
