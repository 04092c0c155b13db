/**
 * The rules, scenarios and races of the pod lifecycle. Only the controller package is public API.
 */
module dev.podrace.spec {
  requires static org.jspecify;
  requires transitive dev.podrace.explorer;
  requires dev.podrace.model;

  exports dev.podrace.spec.controller;
  exports dev.podrace.spec.audit to
      dev.podrace.cli;
  exports dev.podrace.spec.check to
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.conform to
      dev.podrace.cli,
      dev.podrace.explorer;
  exports dev.podrace.spec.history to
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.node to
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.race to
      dev.podrace.cli,
      dev.podrace.junit;
}
