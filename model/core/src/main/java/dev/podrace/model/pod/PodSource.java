package dev.podrace.model.pod;

/** Where the kubelet learnt of a pod. */
public enum PodSource {
  /** The API server. */
  API,
  /** A manifest file: a static pod. */
  FILE
}
