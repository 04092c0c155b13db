package dev.podrace.cri;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.MessageLite;
import dev.podrace.cri.wire.Wire;
import dev.podrace.model.port.PortException;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.unix.DomainSocketAddress;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.protobuf.lite.ProtoLiteUtils;
import io.grpc.stub.ClientCalls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Calls to a runtime over its Unix socket. Each has a deadline, and fails as a port does. */
final class CriChannel implements AutoCloseable {
  static final Duration DEADLINE = Duration.ofMinutes(2);
  static final Wire.Nothing NOTHING = Wire.Nothing.getDefaultInstance();

  /** A start that is cancelled fails its container, so a node that stops lets it finish. */
  private static final Duration LAST_CHANCE = Duration.ofSeconds(5);

  private static final int LARGEST_REPLY = 16 << 20;

  private final EventLoopGroup loop =
      new EpollEventLoopGroup(1, new DefaultThreadFactory("podrace-cri", true));
  private final ManagedChannel channel;

  CriChannel(Path socket) {
    channel =
        NettyChannelBuilder.forAddress(new DomainSocketAddress(socket.toString()))
            .eventLoopGroup(loop)
            .channelType(EpollDomainSocketChannel.class)
            .withOption(ChannelOption.SO_KEEPALIVE, null)
            .overrideAuthority("localhost")
            .proxyDetector(target -> null)
            .maxInboundMessageSize(LARGEST_REPLY)
            .disableRetry()
            .directExecutor()
            .usePlaintext()
            .build();
  }

  static Wire.Id id(String value) {
    return Wire.Id.newBuilder().setId(value).build();
  }

  static <Q extends MessageLite, R extends MessageLite> MethodDescriptor<Q, R> method(
      String name, Q request, R reply) {
    String service = name.contains("Image") ? "ImageService" : "RuntimeService";
    return MethodDescriptor.newBuilder(
            ProtoLiteUtils.marshaller(request), ProtoLiteUtils.marshaller(reply))
        .setType(MethodDescriptor.MethodType.UNARY)
        .setFullMethodName("runtime.v1." + service + "/" + name)
        .build();
  }

  <R extends MessageLite> R call(String name, MessageLite request, R shape) {
    return call(name, request, shape, DEADLINE);
  }

  <R extends MessageLite> R call(String name, MessageLite request, R shape, Duration deadline) {
    CallOptions options =
        CallOptions.DEFAULT.withDeadlineAfter(deadline.toSeconds(), TimeUnit.SECONDS);
    Future<R> reply =
        ClientCalls.futureUnaryCall(
            channel.newCall(method(name, request, shape), options), request);
    try {
      try {
        return reply.get();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return Objects.requireNonNull(
            Uninterruptibles.getUninterruptibly(reply, LAST_CHANCE.toSeconds(), TimeUnit.SECONDS));
      }
    } catch (TimeoutException e) {
      reply.cancel(true);
      throw new PortException(name + " was cut off");
    } catch (ExecutionException e) {
      throw failure(name, Status.fromThrowable(e));
    }
  }

  /** Makes a call about an object that may be gone. */
  <R extends MessageLite> Optional<R> callIfPresent(String name, MessageLite request, R shape) {
    try {
      return Optional.of(call(name, request, shape));
    } catch (PortException e) {
      if (e.kind() == PortException.Kind.NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }

  static Status.Code codeOf(PortException failure) {
    return Status.fromThrowable(failure).getCode();
  }

  private PortException failure(String name, Status status) {
    if (status.getCode() == Status.Code.UNAVAILABLE) {
      channel.resetConnectBackoff(); // The relist paces the attempts; gRPC would wait minutes.
    }
    String cause = status.getCause() == null ? "" : ": " + status.getCause().getMessage();
    PortException failure =
        new PortException(
            status.getCode() == Status.Code.NOT_FOUND
                ? PortException.Kind.NOT_FOUND
                : PortException.Kind.FAILED,
            name + ": " + status.getDescription() + cause);
    failure.initCause(status.asException());
    return failure;
  }

  @Override
  public void close() {
    channel.shutdownNow();
    try {
      channel.awaitTermination(LAST_CHANCE.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    var unused = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
  }
}
