package dev.podrace.kube.node;

import dev.podrace.model.port.PortException;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;

/** What all callers of the API server share. */
final class Calls {
  static final System.Logger LOG = System.getLogger(ClusterNode.class.getName());

  private Calls() {}

  /** Makes a request, which fails as a port's call does. */
  static <T> T send(Supplier<T> request) {
    try {
      return request.get();
    } catch (KubernetesClientException e) {
      throw failure(e);
    }
  }

  static PortException failure(KubernetesClientException e) {
    PortException.Kind kind =
        switch (e.getCode()) {
          case HttpURLConnection.HTTP_NOT_FOUND -> PortException.Kind.NOT_FOUND;
          case HttpURLConnection.HTTP_CONFLICT -> PortException.Kind.CONFLICT;
          default -> PortException.Kind.FAILED;
        };
    PortException failure = new PortException(kind, describe(e));
    failure.initCause(e);
    return failure;
  }

  /** The client wraps a failure to connect in messages that say nothing. */
  static String describe(Throwable failure) {
    if (failure instanceof KubernetesClientException refusal && refusal.getStatus() != null) {
      return refusal.getCode() + " " + refusal.getStatus().getMessage();
    }
    if (failure instanceof PortException) {
      return String.valueOf(failure.getMessage());
    }
    Throwable cause = failure.getCause();
    return cause == null || cause instanceof java.nio.channels.ClosedChannelException
        ? failure.toString()
        : describe(cause);
  }

  static ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, "podrace-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
