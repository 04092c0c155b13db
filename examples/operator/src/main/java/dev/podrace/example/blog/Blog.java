package dev.podrace.example.blog;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** The custom resource. */
@Group("example.com")
@Version("v1")
public class Blog extends CustomResource<Blog.Spec, Blog.Status> implements Namespaced {
  private static final long serialVersionUID = 1L;

  /** What its page says. */
  public record Spec(String text) {}

  /** Whether its pod serves. */
  public record Status(boolean ready) {}
}
