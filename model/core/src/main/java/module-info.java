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
  exports dev.podrace.model.api to
      dev.podrace.kube,
      dev.podrace.spec;
  exports dev.podrace.model.assembly to
      dev.podrace.kube,
      dev.podrace.spec;
  exports dev.podrace.model.cell to
      dev.podrace.spec;
  exports dev.podrace.model.collection to
      dev.podrace.spec;
  exports dev.podrace.model.decision to
      dev.podrace.audit,
      dev.podrace.junit,
      dev.podrace.spec;
  exports dev.podrace.model.loop to
      dev.podrace.spec;
  exports dev.podrace.model.shim to
      dev.podrace.spec;
  exports dev.podrace.model.driver to
      dev.podrace.kube,
      dev.podrace.spec;
  exports dev.podrace.model.volume to
      dev.podrace.spec;
  exports dev.podrace.model.memory to
      dev.podrace.kube,
      dev.podrace.spec;

  // The control plane, for the checks alone.
  exports dev.podrace.model.controlplane to
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.balancer to
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.collector to
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.endpoints to
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.installer to
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.scheduler to
      dev.podrace.spec;

  // The embedded cluster's objects and controllers.
  exports dev.podrace.model.api.tree to
      dev.podrace.kube,
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.cluster to
      dev.podrace.kube,
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.manager to
      dev.podrace.kube,
      dev.podrace.spec;
  exports dev.podrace.model.controlplane.workload to
      dev.podrace.kube,
      dev.podrace.spec;
}
