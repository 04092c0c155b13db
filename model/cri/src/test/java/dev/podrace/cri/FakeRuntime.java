package dev.podrace.cri;

import com.google.protobuf.MessageLite;
import dev.podrace.cri.wire.Wire;
import io.grpc.Context;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.unix.DomainSocketAddress;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A CRI server on a Unix socket, whose containers are records. It ignores label filters. */
final class FakeRuntime implements AutoCloseable {
  final Map<String, Wire.SandboxList.Item> sandboxes = new ConcurrentHashMap<>();
  final Map<String, Wire.ContainerList.Item> containers = new ConcurrentHashMap<>();
  final Map<String, Wire.ContainerConfig> configs = new ConcurrentHashMap<>();
  final List<String> log = new CopyOnWriteArrayList<>();
  final Set<String> images = ConcurrentHashMap.newKeySet();
  final AtomicInteger stopsToFail = new AtomicInteger();

  final List<String> cgroupParents = new CopyOnWriteArrayList<>();
  volatile long secondsForSandbox;

  /** If it is empty, the runtime is too old to be asked. */
  volatile Optional<Wire.RuntimeConfig.CgroupDriver> cgroupDriver = Optional.empty();

  volatile String verboseConfig = "{}";

  /** A stop with a longer timeout than this never ends by itself. */
  volatile long longestStop = Long.MAX_VALUE;

  private final AtomicInteger serial = new AtomicInteger();
  private final EventLoopGroup loop = new EpollEventLoopGroup(1);
  private final NettyServerBuilder builder;
  private final Map<String, ServerServiceDefinition.Builder> services = new HashMap<>();
  private final Server server;

  FakeRuntime(Path socket) throws IOException {
    builder =
        NettyServerBuilder.forAddress(new DomainSocketAddress(socket.toString()))
            .channelType(EpollServerDomainSocketChannel.class)
            .withChildOption(ChannelOption.SO_KEEPALIVE, null)
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop);
    serveSandboxes();
    serveContainers();
    on("Version", CriChannel.NOTHING, any -> Wire.Version.newBuilder().setRuntimeName("fake"));
    on(
        "RuntimeConfig",
        CriChannel.NOTHING,
        any ->
            Wire.RuntimeConfig.newBuilder()
                .setLinux(
                    Wire.RuntimeConfig.Linux.newBuilder()
                        .setCgroupDriver(
                            cgroupDriver.orElseThrow(Status.UNIMPLEMENTED::asRuntimeException))));
    on(
        "Status",
        Wire.HealthQuery.getDefaultInstance(),
        query ->
            Wire.Health.newBuilder()
                .putAllInfo(query.getVerbose() ? Map.of("config", verboseConfig) : Map.of()));
    on(
        "ImageStatus",
        Wire.ImageQuery.getDefaultInstance(),
        query ->
            images.contains(query.getImage().getId())
                ? Wire.ImageReport.newBuilder().setImage(query.getImage())
                : Wire.ImageReport.newBuilder());
    on(
        "PullImage",
        Wire.ImageQuery.getDefaultInstance(),
        query -> done(images.add(query.getImage().getId())));
    services.values().forEach(service -> builder.addService(service.build()));
    server = builder.build().start();
  }

  private void serveSandboxes() {
    Wire.Id byId = Wire.Id.getDefaultInstance();
    on(
        "RunPodSandbox",
        Wire.RunSandbox.getDefaultInstance(),
        run -> {
          secondsForSandbox = Context.current().getDeadline().timeRemaining(TimeUnit.SECONDS);
          cgroupParents.add(run.getConfig().getLinux().getCgroupParent());
          String id = "sandbox-" + serial.incrementAndGet();
          sandboxes.put(
              id,
              Wire.SandboxList.Item.newBuilder()
                  .setId(id)
                  .setCreatedAt(serial.get())
                  .setName(run.getConfig().getName())
                  .putAllLabels(run.getConfig().getLabelsMap())
                  .putAllAnnotations(run.getConfig().getAnnotationsMap())
                  .build());
          return CriChannel.id(id).toBuilder();
        });
    on(
        "ListPodSandbox",
        CriChannel.NOTHING,
        any -> Wire.SandboxList.newBuilder().addAllItems(List.copyOf(sandboxes.values())));
    on(
        "PodSandboxStatus",
        byId,
        id -> {
          var item = find(sandboxes, id.getId());
          return Wire.SandboxReport.newBuilder()
              .setStatus(
                  Wire.SandboxReport.Status.newBuilder()
                      .setId(item.getId())
                      .setName(item.getName())
                      .setState(item.getState())
                      .putAllAnnotations(item.getAnnotationsMap())
                      .setNetwork(Wire.SandboxReport.Network.newBuilder().setIp("127.0.0.1")));
        });
    on(
        "StopPodSandbox",
        byId,
        id ->
            done(
                sandboxes.computeIfPresent(
                    id.getId(),
                    (key, item) ->
                        item.toBuilder().setState(Wire.SandboxState.NOT_READY).build())));
    on("RemovePodSandbox", byId, id -> done(sandboxes.remove(id.getId())));
  }

  private void serveContainers() {
    Wire.Id byId = Wire.Id.getDefaultInstance();
    on(
        "CreateContainer",
        Wire.CreateContainer.getDefaultInstance(),
        create -> {
          String id = "container-" + serial.incrementAndGet();
          cgroupParents.add(create.getSandboxConfig().getLinux().getCgroupParent());
          configs.put(id, create.getConfig());
          containers.put(
              id,
              Wire.ContainerList.Item.newBuilder()
                  .setId(id)
                  .setCreatedAt(serial.get())
                  .setSandbox(create.getSandbox())
                  .setName(create.getConfig().getName())
                  .putAllLabels(create.getConfig().getLabelsMap())
                  .build());
          return CriChannel.id(id).toBuilder();
        });
    on(
        "ListContainers",
        Wire.ContainerQuery.getDefaultInstance(),
        query ->
            Wire.ContainerList.newBuilder()
                .addAllItems(
                    containers.values().stream()
                        .filter(
                            item ->
                                !query.getFilter().hasInState()
                                    || item.getState() == query.getFilter().getInState().getState())
                        .toList()));
    on(
        "ContainerStatus",
        byId,
        id -> {
          var item = find(containers, id.getId());
          return Wire.ContainerReport.newBuilder()
              .setStatus(
                  Wire.ContainerReport.Status.newBuilder()
                      .setName(item.getName())
                      .setState(item.getState())
                      .setImage(
                          CriChannel.id(
                              "registry.example/" + configs.get(id.getId()).getImage().getId()))
                      .setImageId("sha256:1")
                      .putAllAnnotations(configs.get(id.getId()).getAnnotationsMap()));
        });
    on("StartContainer", byId, id -> move(id.getId(), Wire.ContainerState.RUNNING));
    on("RemoveContainer", byId, id -> done(containers.remove(id.getId())));
    on(
        "StopContainer",
        Wire.StopContainer.getDefaultInstance(),
        stop -> {
          log.add("stop within " + stop.getTimeoutSeconds());
          if (stopsToFail.getAndDecrement() > 0) {
            throw Status.INTERNAL.withDescription("the stop broke").asRuntimeException();
          }
          return stop.getTimeoutSeconds() > longestStop
              ? null
              : move(stop.getId(), Wire.ContainerState.EXITED);
        });
    on(
        "ExecSync",
        Wire.Exec.getDefaultInstance(),
        exec -> {
          String command = String.join(" ", exec.getCommandList());
          log.add("exec " + command);
          if (command.equals("slow")) {
            throw Status.DEADLINE_EXCEEDED.asRuntimeException();
          }
          return command.equals("hang")
              ? null
              : Wire.ExecResult.newBuilder().setExitCode(command.equals("false") ? 1 : 0);
        });
  }

  private MessageLite.Builder move(String id, Wire.ContainerState state) {
    return done(containers.put(id, find(containers, id).toBuilder().setState(state).build()));
  }

  private static MessageLite.Builder done(Object unusedOutcome) {
    return Wire.Nothing.newBuilder();
  }

  private static <T> T find(Map<String, T> all, String id) {
    return Optional.ofNullable(all.get(id)).orElseThrow(Status.NOT_FOUND::asRuntimeException);
  }

  /** An answer of null leaves the call hanging. */
  private <Q extends MessageLite> void on(
      String name, Q shape, Function<Q, MessageLite.Builder> answer) {
    var method = CriChannel.<Q, MessageLite>method(name, shape, CriChannel.NOTHING);
    services
        .computeIfAbsent(method.getServiceName(), ServerServiceDefinition::builder)
        .addMethod(
            method,
            ServerCalls.asyncUnaryCall(
                (request, reply) -> {
                  try {
                    MessageLite.Builder built = answer.apply(request);
                    if (built != null) {
                      reply.onNext(built.build());
                      reply.onCompleted();
                    }
                  } catch (StatusRuntimeException e) {
                    reply.onError(e);
                  }
                }));
  }

  @Override
  public void close() {
    server.shutdownNow();
    var unused = loop.shutdownGracefully();
  }
}
