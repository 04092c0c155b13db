package dev.podrace.spec.fault;

import static java.util.Objects.requireNonNull;

import dev.podrace.explorer.Allowance;
import dev.podrace.explorer.Call;
import dev.podrace.explorer.Shared;
import dev.podrace.model.memory.ProcessHost;
import dev.podrace.model.pod.Container;
import dev.podrace.model.pod.Pod;
import dev.podrace.model.port.ContainerRuntime;
import dev.podrace.model.port.NetworkPlugin;
import dev.podrace.model.port.PortException;
import dev.podrace.model.port.VolumeDriver;
import dev.podrace.spec.world.Calls;
import dev.podrace.spec.world.ExploredNode;
import dev.podrace.spec.world.Facts;
import java.util.function.Predicate;

/** The ways in which the kubelet's calls on its ports fail. */
final class Faults {
  private Faults() {}

  static Disturbance.Source of(String name, Predicate<Call> calls) {
    return (node, limit) -> node.model.fault(name, calls, timeout(), limit);
  }

  static void onVolumeDriver(ExploredNode node, Allowance limit) {
    Shared<VolumeDriver, ?> driver =
        requireNonNull(node.staged, "the node has no volume driver").driver;
    node.model.fault("the driver fails", driver.calls(), timeout(), limit);
    node.model
        .fault("the driver times out, and completes the call", driver.calls(), timeout(), limit)
        .takesEffect();
  }

  static void setUp(ExploredNode node, Allowance limit) {
    Predicate<Call> setUp = Calls.to(NetworkPlugin::setUpPod);
    node.model.fault("network set-up fails", setUp, new PortException("the plug-in failed"), limit);
    node.model.fault("network set-up times out", setUp, timeout(), limit).takesEffect();
  }

  /** Any other failure only delays a status. */
  static void thatShow(ExploredNode node, Allowance limit) {
    Predicate<Call> calls =
        Calls.to(NetworkPlugin::setUpPod)
            .orTo(NetworkPlugin::tearDownPod)
            .orTo(ProcessHost::createContainer)
            .orTo(ProcessHost::startContainer);
    node.model.fault("the runtime fails", calls, new PortException("the runtime failed"), limit);
  }

  static void lookUpsForEver(ExploredNode node, Allowance limit) {
    PortException error = new PortException("the plug-in cannot read the address");
    node.model
        .fault("address look-ups fail from now on", Calls.to(NetworkPlugin::podIp), error, limit)
        .permanent();
  }

  /** Returns the fault by which a container lacks what it refers to, once or for good. */
  static Disturbance.Source misconfigured(boolean forGood) {
    return (node, limit) -> {
      for (Pod pod : node.pods) {
        for (String container : node.exposure.apply(pod).configured()) {
          Predicate<Call> creation =
              Calls.to(ProcessHost::createContainer)
                  .and(
                      call ->
                          Facts.podOf(call).equals(pod.uid())
                              && call.argument(1, Container.class).name().equals(container));
          var fault =
              node.model.fault(
                  "a Secret of "
                      + pod.uid()
                      + "/"
                      + container
                      + (forGood ? " is missing" : " is late"),
                  creation,
                  PortException.misconfigured("a secret was not found"),
                  limit);
          if (forGood) {
            fault.permanent();
          }
        }
      }
    };
  }

  static void anyCall(ExploredNode node, Allowance limit) {
    node.model.fault("the call fails", node.portCalls(), timeout(), limit);
    node.model
        .fault("the call takes effect, but fails", node.portCalls(), timeout(), limit)
        .takesEffect();
  }

  private static PortException timeout() {
    return new PortException("deadline exceeded");
  }

  /** The start fails, and leaves a record that has exited. */
  static void startError(ExploredNode node, Allowance limit) {
    String why = "the executable is not found";
    node.model.fault(why, Calls.to(ProcessHost::startContainer), new PortException(why), limit);
    node.seams.replaceVoid(
        ContainerRuntime::startContainer,
        (runtime, container) -> {
          try {
            runtime.startContainer(container);
          } catch (PortException e) {
            if (why.equals(e.getMessage())) {
              runtime
                  .containerStatus(container)
                  .ifPresent(
                      record ->
                          node.engine.proxy().failStart(container.pod(), record.info().name()));
            }
            throw e;
          }
        });
  }
}
