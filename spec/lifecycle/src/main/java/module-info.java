/** The rules, scenarios and races of the pod lifecycle. None of it is public API. */
module dev.podrace.spec {
  requires static org.jspecify;
  requires dev.podrace.explorer;
  requires dev.podrace.model;

  exports dev.podrace.spec.audit to
      dev.podrace.cli;
  exports dev.podrace.spec.check to
      dev.podrace.cli;
  exports dev.podrace.spec.conform to
      dev.podrace.cli,
      dev.podrace.explorer;
  exports dev.podrace.spec.node to
      dev.podrace.cli;
  exports dev.podrace.spec.race to
      dev.podrace.cli;
}
