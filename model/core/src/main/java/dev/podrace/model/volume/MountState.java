package dev.podrace.model.volume;

/** What is known of a mount. One that is known to be absent has no state. */
public enum MountState {
  MOUNTED,
  /** A call is under way, or an earlier kubelet left the mount. It may or may not be there. */
  UNCERTAIN,
  /** As uncertain, since a call that fails may take effect. */
  FAILED
}
