package dev.podrace.example.operator;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** The custom resource. */
@Group("example.com")
@Version("v1")
public class Website extends CustomResource<Website.Spec, Website.Status> implements Namespaced {
  private static final long serialVersionUID = 1L;

  /** What to run. */
  public record Spec(String image) {}

  /** Whether the site serves, as of this resource version of its pod. */
  public record Status(boolean available, String observedPodVersion) {}
}
