/** A model checker for plain Java. It knows nothing about pods. */
module dev.podrace.explorer {
  requires static org.jspecify;

  exports dev.podrace.explorer;
  exports dev.podrace.explorer.internal to
      dev.podrace.spec,
      dev.podrace.junit;
}
