package dev.podrace.model.pod;

/** The three questions that the kubelet asks of a container. */
public enum ProbeType {
  STARTUP,
  READINESS,
  LIVENESS
}
