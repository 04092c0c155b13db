package dev.podrace.model.pod;

/** A port of the node that a pod takes. The address {@code 0.0.0.0} stands for all of them. */
public record HostPort(String address, String protocol, int port) {
  /** The address of a port that names none. */
  public static final String ANY_ADDRESS = "0.0.0.0";

  /** Says whether two pods cannot have these at one time. */
  public boolean conflictsWith(HostPort other) {
    return port == other.port
        && protocol.equals(other.protocol)
        && (address.equals(other.address)
            || address.equals(ANY_ADDRESS)
            || other.address.equals(ANY_ADDRESS));
  }
}
