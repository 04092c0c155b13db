package dev.podrace.stress.port;

import static dev.podrace.stress.lincheck.Scenario.FRESH;

import dev.podrace.model.controlplane.installer.InMemoryOperator;
import dev.podrace.model.controlplane.installer.NodeStatus;
import dev.podrace.model.controlplane.installer.OperatorApi;
import dev.podrace.model.controlplane.installer.OperatorStatus;
import dev.podrace.stress.lincheck.Calls;
import java.util.List;

final class OperatorHarness {
  private static final List<NodeStatus> AT_FIRST = List.of(NodeStatus.at("1", 1));
  private static final List<NodeStatus> TARGETED = List.of(NodeStatus.at("1", 1).targeting(2));

  static final PortHarness<OperatorApi> HARNESS =
      PortHarness.of(
          "InMemoryOperator",
          OperatorApi.class,
          InMemoryOperator::new,
          InMemoryOperator::get,
          new OperatorStatus(1, 1, AT_FIRST),
          Specification::new,
          new Calls<OperatorApi>()
              .tell("target", api -> api.apply(TARGETED))
              .tell("revert", api -> api.apply(AT_FIRST))
              .tell("publish 2", api -> api.publishRevision(2))
              .tell("publish 3", api -> api.publishRevision(3))
              .ask("get", OperatorApi::get),
          PortHarness.each(
              List.of(
                  FRESH.race("target", "publish 2"),
                  FRESH.race("publish 2", "publish 3"),
                  FRESH.race("target", "revert"),
                  FRESH.race("target", "get")),
              "get"));

  private OperatorHarness() {}

  private static final class Specification implements OperatorApi {
    private long version = 1;
    private int latest = 1;
    private List<NodeStatus> records = AT_FIRST;

    @Override
    public OperatorStatus get() {
      return new OperatorStatus(version, latest, records);
    }

    @Override
    public void apply(List<NodeStatus> nodes) {
      version += nodes.equals(records) ? 0 : 1;
      records = nodes;
    }

    @Override
    public void publishRevision(int revision) {
      version += revision > latest ? 1 : 0;
      latest = Math.max(latest, revision);
    }

    @Override
    public void onChanged(Runnable listener) {}
  }
}
