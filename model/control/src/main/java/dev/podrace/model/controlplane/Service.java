package dev.podrace.model.controlplane;

import dev.podrace.model.api.Kind;
import dev.podrace.model.collection.PersistentMap;
import java.util.Map;

/** A service, which selects the pods that have all these labels. */
public record Service(String name, Map<String, String> selector, boolean publishNotReadyAddresses) {
  public static final Kind<Service> KIND = Kind.named("service", Service::name);

  /** Copies the selector. */
  public Service {
    selector = PersistentMap.copyOf(selector);
  }
}
