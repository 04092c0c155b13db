package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.podrace.kube.api.Reply;
import dev.podrace.kube.api.Request;
import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.Catalog;
import dev.podrace.model.api.tree.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** Serves a cluster on a free port of the loopback address, over TLS, to whoever has its token. */
public final class ClusterServer implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(ClusterServer.class.getName());
  private static final int MOST_CONNECTIONS = 1_000;
  private static final Duration FIRST_REQUEST = Duration.ofSeconds(10);
  private static final Duration IDLE = Duration.ofMinutes(30);

  /**
   * What it allows its clients.
   *
   * @param stall how long a client may leave a reply or an event unread before it is cut off
   */
  record Limits(int watches, Duration stall) {
    static final Limits USUAL = new Limits(500, Duration.ofSeconds(30));
  }

  private final LocalCluster cluster;
  private final Limits limits;
  private final String token;
  private final ServerSocket listener;
  private final Semaphore watches;
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "podrace-cluster-http");
            thread.setDaemon(true);
            return thread;
          });

  public ClusterServer(LocalCluster cluster) {
    this(cluster, Limits.USUAL);
  }

  ClusterServer(LocalCluster cluster, Limits limits) {
    this.cluster = cluster;
    this.limits = limits;
    this.watches = new Semaphore(limits.watches());
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    this.token = HexFormat.of().formatHex(secret);
    try {
      this.listener =
          new ServerSocket(
              0, MOST_CONNECTIONS, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot listen on the loopback address: " + e.getMessage(), e);
    }
    threads.execute(this::accept);
    threads.execute(this::cutOffStuckClients);
  }

  /**
   * Begins, in the background, what takes long once in a process: the key, and loading the kinds.
   */
  public static void prepare() {
    List<Runnable> chores =
        List.of(
            () -> Identity.OURS.tls().getSocketFactory(),
            () -> Catalog.builtIn(Resources.PODS).schema());
    for (Runnable chore : chores) {
      Thread thread = new Thread(chore, "podrace-cluster-start");
      thread.setDaemon(true);
      thread.start();
    }
  }

  public String url() {
    return "https://127.0.0.1:" + listener.getLocalPort();
  }

  public String token() {
    return token;
  }

  /** Returns the certificate to trust, as a kubeconfig spells it. */
  public String authority() {
    return Base64.getEncoder().encodeToString(Identity.OURS.certificatePem().getBytes(UTF_8));
  }

  int openWatches() {
    return limits.watches() - watches.availablePermits();
  }

  @Override
  public void close() {
    Connection.close(listener);
    threads.shutdownNow();
    open.forEach(Connection::close);
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Connection client = new Connection(listener.accept());
        open.add(client);
        if (open.size() > MOST_CONNECTIONS || listener.isClosed()) {
          drop(client);
        } else {
          threads.execute(() -> serve(client));
        }
      } catch (IOException | java.util.concurrent.RejectedExecutionException e) {
        // The server has been closed, or the client has gone already.
      }
    }
  }

  private void cutOffStuckClients() {
    try {
      while (true) {
        Thread.sleep(limits.stall().toMillis() / 4);
        open.stream()
            .filter(client -> client.isStuckFor(limits.stall()))
            .forEach(Connection::close);
      }
    } catch (InterruptedException e) {
      // The server has been closed.
    }
  }

  private void drop(Connection client) {
    client.close();
    open.remove(client);
  }

  private void serve(Connection client) {
    try {
      try {
        boolean goesOn = answer(client, client.readHead(FIRST_REQUEST));
        while (goesOn) {
          goesOn = answer(client, client.readHead(IDLE));
        }
      } catch (ApiError e) {
        client.refuse(e);
      }
    } catch (IOException | java.util.concurrent.RejectedExecutionException e) {
      // The client has gone, or has been cut off.
    } finally {
      drop(client);
    }
  }

  /** Says whether the connection can take another request. */
  private boolean answer(Connection client, Request head) throws IOException {
    if (!MessageDigest.isEqual(
        head.header("authorization").getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8))) {
      throw ApiError.of(401, "Unauthorized", "Unauthorized");
    }
    if (!head.header("impersonate-user").isEmpty()) {
      throw ApiError.notImplemented("impersonation or RBAC");
    }
    Request request = client.readBody(head);
    Reply reply;
    Optional<WatchStream> stream;
    synchronized (cluster.store) {
      reply = handle(request);
      stream =
          reply instanceof Reply.Watch watch
              ? Optional.of(new WatchStream(cluster.store, watch))
              : Optional.empty();
    }
    boolean isLast =
        stream.isPresent()
            || head.header("connection").equalsIgnoreCase("close")
            || head.method().equals("HEAD");
    if (reply instanceof Reply.Whole whole) {
      client.send(whole, isLast);
    } else {
      stream(client, request, stream.orElseThrow());
    }
    return !isLast;
  }

  private Reply handle(Request request) {
    try {
      return cluster.handle(request);
    } catch (RuntimeException | StackOverflowError e) {
      LOG.log(System.Logger.Level.ERROR, "a request has met a bug in podrace", e);
      return Reply.of(ApiError.of(500, "InternalError", "a bug in podrace: " + e));
    }
  }

  private void stream(Connection client, Request request, WatchStream stream) throws IOException {
    if (!watches.tryAcquire()) {
      throw ApiError.of(
          429,
          "TooManyRequests",
          "podrace's cluster serves at most " + limits.watches() + " watches at once");
    }
    try {
      client.beginStream(request);
      Future<?> sender =
          threads.submit(
              () -> {
                try {
                  stream.sendTo(client);
                  Thread.sleep(1000);
                } finally {
                  client.close();
                }
                return null;
              });
      try {
        client.awaitHangUp();
      } finally {
        sender.cancel(true);
      }
    } finally {
      watches.release();
    }
  }
}
