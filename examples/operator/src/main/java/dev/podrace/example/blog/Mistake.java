package dev.podrace.example.blog;

/** What a {@link BlogReconciler} gets wrong. Each passes an ordinary test. */
public enum Mistake {
  NONE,
  /** It lets the server name the pod, and trusts its cache that there is none yet. */
  DUPLICATE,
  /** It does not watch the pod. */
  LOST_WAKE_UP,
  /** It gives the page no owner. */
  LEAK,
  /** It writes the index back whatever has happened to that since it was read. */
  LOST_UPDATE,
  /** It lets the blog go as soon as it has asked for the pod's deletion. */
  EARLY_FINALIZER
}
