/** A model checker for plain Java. It knows nothing about pods. */
module dev.podrace.explorer {
  requires static org.jspecify;

  exports dev.podrace.explorer;
}
