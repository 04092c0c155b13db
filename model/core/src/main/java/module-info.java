/** The kubelet's pod lifecycle. Start at {@link dev.podrace.model.Kubelet#builder}. */
module dev.podrace.model {
  requires static org.jspecify;

  exports dev.podrace.model;
  exports dev.podrace.model.component;
  exports dev.podrace.model.control;
  exports dev.podrace.model.health;
  exports dev.podrace.model.mirror;
  exports dev.podrace.model.network;
  exports dev.podrace.model.pleg;
  exports dev.podrace.model.pod;
  exports dev.podrace.model.port;
  exports dev.podrace.model.prober;
  exports dev.podrace.model.status;
  exports dev.podrace.model.worker;

  // For the checks alone. Nothing here is promised to stay.
  exports dev.podrace.model.cell to
      dev.podrace.spec;
  exports dev.podrace.model.decision to
      dev.podrace.spec;
  exports dev.podrace.model.loop to
      dev.podrace.spec;
  exports dev.podrace.model.shim to
      dev.podrace.spec;
  exports dev.podrace.model.driver to
      dev.podrace.spec;
  exports dev.podrace.model.volume to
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
  exports dev.podrace.model.neighbour.endpoints to
      dev.podrace.spec;
  exports dev.podrace.model.neighbour.installer to
      dev.podrace.spec;
  exports dev.podrace.model.neighbour.scheduler to
      dev.podrace.spec;
}
