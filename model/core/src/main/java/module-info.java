/** The kubelet's pod lifecycle. Start at {@link dev.podrace.model.Kubelet#builder}. */
module dev.podrace.model {
  requires static org.jspecify;

  exports dev.podrace.model.component;
  exports dev.podrace.model.pod;
  exports dev.podrace.model.port;

  // For the checks alone. Nothing here is promised to stay.
  exports dev.podrace.model.cell to
      dev.podrace.spec;
  exports dev.podrace.model.driver to
      dev.podrace.spec;
  exports dev.podrace.model.memory to
      dev.podrace.spec;

  // The neighbours, for the checks alone.
  exports dev.podrace.model.neighbour to
      dev.podrace.spec;
  exports dev.podrace.model.neighbour.balancer to
      dev.podrace.spec;
  exports dev.podrace.model.neighbour.collector to
      dev.podrace.spec;
  exports dev.podrace.model.neighbour.installer to
      dev.podrace.spec;
  exports dev.podrace.model.neighbour.scheduler to
      dev.podrace.spec;
}
