/**
 * The rules, scenarios and races of the pod lifecycle. Only the controller package is public API.
 */
module dev.podrace.spec {
  requires static org.jspecify;
  requires transitive dev.podrace.explorer;
  requires dev.podrace.model;

  exports dev.podrace.spec.controller;
  exports dev.podrace.spec.history to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.fault to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.release to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.rule to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.scenario to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.world to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
  exports dev.podrace.spec.risk to
      dev.podrace.cli;
  exports dev.podrace.spec.race to
      dev.podrace.audit,
      dev.podrace.cli,
      dev.podrace.junit;
}
