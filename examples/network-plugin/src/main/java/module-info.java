/** Runs a pod on a network plug-in of its own. */
module dev.podrace.example.network {
  requires dev.podrace.model;
}
