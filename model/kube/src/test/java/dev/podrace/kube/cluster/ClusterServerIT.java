package dev.podrace.kube.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podrace.kube.api.type.Trees;
import dev.podrace.kube.node.ScriptedRuntime;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.assembly.Overrides;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterServerIT {
  private static final String MAPS = "/api/v1/namespaces/default/configmaps";

  @TempDir Path folder;
  private final LocalCluster cluster =
      new LocalCluster(1, new ScriptedRuntime(), () -> Overrides.NONE);
  private final ClusterServer server =
      new ClusterServer(cluster, new ClusterServer.Limits(2, Duration.ofSeconds(2)));
  private final Api api = Api.of(cluster::handle);
  private final List<Socket> sockets = new ArrayList<>();
  private Config config;

  @BeforeEach
  void writeTheKubeconfig() throws IOException {
    config = Api.configIn(new KubeconfigFile(folder.resolve("config"), server).path().toString());
  }

  @AfterEach
  void close() {
    sockets.forEach(Connection::close);
    server.close();
    cluster.close();
  }

  private BufferedReader open(String request, String token, String rest) throws Exception {
    Socket socket =
        SSLUtils.sslContext(null, SSLUtils.trustManagers(config)).getSocketFactory().createSocket();
    sockets.add(socket);
    socket.setReceiveBufferSize(4096);
    socket.connect(
        new InetSocketAddress(
            InetAddress.getByAddress(new byte[] {127, 0, 0, 1}),
            URI.create(server.url()).getPort()));
    socket
        .getOutputStream()
        .write(
            (request + " HTTP/1.1\r\nAuthorization: Bearer " + token + "\r\n" + rest + "\r\n")
                .getBytes(UTF_8));
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }

  private BufferedReader watch(String query) throws Exception {
    BufferedReader reply = open("GET " + MAPS + "?watch=true&" + query, server.token(), "");
    assertThat(reply.readLine()).contains("200");
    return reply;
  }

  private static Stream<Tree> events(BufferedReader watch) {
    return watch.lines().filter(line -> line.startsWith("{")).map(Trees::parse);
  }

  private Tree apply(String fields) {
    return api.must(
        "PATCH",
        MAPS + "/a?fieldManager=test",
        Api.APPLY,
        Api.yaml("{apiVersion: v1, kind: ConfigMap, " + fields + "}"));
  }

  @Test
  void onlyThisServersTokenOpensIt() throws Exception {
    try (ClusterServer other = new ClusterServer(cluster)) {
      assertThat(open("GET /api", other.token(), "").readLine()).contains("401");
    }
    assertThat(open("GET /api", server.token(), "").readLine()).contains("200");
  }

  @Test
  void aRequestThatIsTooLargeIsRefusedUnread() throws Exception {
    assertThat(
            open(
                    "POST " + MAPS,
                    server.token(),
                    "Content-Length: " + (Connection.LARGEST_BODY + 1) + "\r\n")
                .readLine())
        .contains("413");
    assertThat(open("GET /api", server.token(), "X: " + "x".repeat(70_000) + "\r\n").readLine())
        .contains("431");
  }

  @Test
  void aWatchSeesObjectsEnterAndLeaveItsSelectionAndEndsWithABookmark() throws Exception {
    long start = Meta.version(apply("data: {}"));
    apply("metadata: {labels: {on: a}}");
    apply("metadata: {labels: {on: b}}");
    long last = Meta.version(apply("data: {}"));
    List<Tree> seen =
        events(
                watch(
                    "labelSelector=on&allowWatchBookmarks=true&timeoutSeconds=1&resourceVersion="
                        + start))
            .toList();
    assertThat(seen.stream().map(each -> each.get("type").text()))
        .containsExactly("ADDED", "MODIFIED", "DELETED", "BOOKMARK");
    assertThat(Meta.version(seen.get(2).get("object"))).isEqualTo(last);
  }

  @Test
  void aWatchFromAVersionThatIsForgottenGets410() throws Exception {
    long start = Meta.version(apply("data: {}"));
    IntStream.rangeClosed(0, Feed.RECENT).forEach(i -> apply("data: {i: '" + i + "'}"));
    assertThat(
            events(watch("resourceVersion=" + start)).map(each -> each.at("object.code").number()))
        .containsExactly(410L);
  }

  @Test
  void watchesAreLimitedAndOneThatIsNotReadIsCutOff() throws Exception {
    watch("");
    watch("");
    assertThat(open("GET " + MAPS + "?watch=true", server.token(), "").readLine()).contains("429");
    IntStream.range(0, 40)
        .forEach(
            i ->
                api.must(
                    i == 0 ? "POST" : "PUT",
                    MAPS + (i == 0 ? "" : "/a"),
                    Api.JSON,
                    Tree.EMPTY
                        .withAt("metadata.name", "a")
                        .withAt("data.text", i + "x".repeat(500_000))));
    Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> server.openWatches() == 0);
  }

  @Test
  void theKubeconfigIsItsOwnersAloneAndTakesThePlaceOfNoOtherFile() throws IOException {
    Path ours = folder.resolve("config");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(ours)))
        .isEqualTo("rw-------");
    Path link = Files.createSymbolicLink(folder.resolve("link"), ours);
    Path edited =
        Files.writeString(folder.resolve("edited"), Files.readString(ours) + "preferences: {}\n");
    for (Path foreign : List.of(link, edited, folder)) {
      assertThatThrownBy(() -> new KubeconfigFile(foreign, server))
          .isInstanceOf(FileAlreadyExistsException.class);
    }
    new KubeconfigFile(ours, server).close();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("link", "edited");
  }
}
