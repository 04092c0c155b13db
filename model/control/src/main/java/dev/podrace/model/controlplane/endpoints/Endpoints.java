package dev.podrace.model.controlplane.endpoints;

import dev.podrace.model.api.Kind;
import java.util.List;

/** The addresses of a service. */
public record Endpoints(String service, List<Endpoint> addresses) {
  public static final Kind<Endpoints> KIND = Kind.named("endpoints", Endpoints::service);

  /** Copies the addresses. */
  public Endpoints {
    addresses = List.copyOf(addresses);
  }
}
