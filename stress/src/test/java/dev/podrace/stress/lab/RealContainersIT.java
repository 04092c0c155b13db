package dev.podrace.stress.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** What the scenarios do not ask of a real container. */
@InTheLab
@DisabledIfSystemProperty(named = "stress.labScenarios", matches = ".+")
class RealContainersIT {
  private static Lab lab;

  @BeforeAll
  static void up() {
    lab = Lab.up("features");
  }

  @AfterAll
  static void down() {
    if (lab != null) {
      lab.close();
    }
  }

  @Test
  void aServerGetsItsArgumentsVariablesVolumeProbesAndHook() {
    lab.create(
        "web",
        """
        volumes: [{name: site, emptyDir: {}}],
        initContainers: [{name: write, image: 'localhost/busybox:1', workingDir: /site,
          volumeMounts: [{name: site, mountPath: /site}], env: [{name: PAGE, value: hello}],
          command: [sh, -c], args: ['echo $(hostname -i) > $PAGE']}],
        containers: [{name: serve, image: 'localhost/busybox:1', env: [{name: PORT, value: '8080'}],
          command: [httpd], args: [-f, -p, '$(PORT)', -h, /site], ports: [{name: web, containerPort: 8080}],
          volumeMounts: [{name: site, mountPath: /site, readOnly: true}],
          lifecycle: {postStart: {sleep: {seconds: 1}}},
          startupProbe: {tcpSocket: {port: 8080}, periodSeconds: 1, failureThreshold: 100},
          readinessProbe: {httpGet: {port: web, path: /hello}, periodSeconds: 1}}]
        """);

    FaultsIT.eventually(
        () -> {
          JsonNode web = lab.pods().get("web");
          assertThat(Recording.isReady(web)).as("%s", web).isTrue();
          String ip = web.at("/status/podIP").asText();
          assertThat(lab.exec("busybox", "wget", "-qO-", "http://" + ip + ":8080/hello"))
              .isEqualTo(ip);
        });
  }

  /** The lab's API server has a certificate that nothing vouches for. */
  @Test
  void anHttpsProbeTakesAnyCertificate() {
    lab.create(
        "tls",
        """
        hostNetwork: true, containers: [{name: main, image: 'localhost/pause:1',
          readinessProbe: {httpGet: {scheme: HTTPS, host: 127.0.0.1, port: 6443, path: /livez}, periodSeconds: 1}}]
        """);

    FaultsIT.eventually(() -> assertThat(Recording.isReady(lab.pods().get("tls"))).isTrue());
  }

  @Test
  void aNodeInMemoryStartsNoContainer() {
    // It ends with the lab.
    String node =
        "setsid \"$0\" -jar \"$1\" node --kubeconfig \"$KUBECONFIG\" --hostname-override second";
    lab.exec("sh", "-c", node + " </dev/null >/run/lab/logs/second.log 2>&1 &", Lab.JAVA, Lab.JAR);
    String overrides = "--overrides={\"spec\": {\"nodeName\": \"second\"}}";
    lab.exec(
        "kubectl",
        "run",
        "scripted",
        "--image=localhost/absent:1",
        "--restart=Never",
        "--annotations=podrace.dev/script=exit 7",
        overrides);

    FaultsIT.eventually(
        () ->
            assertThat(
                    lab.pods()
                        .get("scripted")
                        .at("/status/containerStatuses/0/state/terminated/exitCode")
                        .asInt())
                .isEqualTo(7));
    assertThat(lab.exec("kubectl", "get", "node", "second", "-o", "jsonpath={.spec.taints[*].key}"))
        .isEqualTo("podrace.dev/node");
  }

  @Test
  void aMemoryLimitIsEnforced() {
    lab.create(
        "greedy",
        """
        restartPolicy: Never,
        containers: [{name: main, image: 'localhost/busybox:1', resources: {limits: {memory: 32Mi}},
          command: [dd, if=/dev/zero, of=/dev/null, bs=256M, count=1]}]
        """);

    FaultsIT.eventually(
        () ->
            assertThat(
                    lab.pods()
                        .get("greedy")
                        .at("/status/containerStatuses/0/state/terminated/exitCode")
                        .asInt())
                .isEqualTo(137));
  }

  @Test
  void aContainerRunsUnderTheCgroupParentAndShowsTheRuntimesImage() {
    lab.exec("ctr", "images", "tag", "localhost/pause:1", "docker.io/library/short:1");
    lab.create("placed", "containers: [{name: main, image: 'short:1', imagePullPolicy: Never}]");

    FaultsIT.eventually(
        () -> {
          JsonNode main = lab.pods().get("placed").at("/status/containerStatuses/0");
          assertThat(main.path("image").asText())
              .isIn("docker.io/library/short:1", "localhost/pause:1");
          assertThat(main.path("imageID").asText()).startsWith("sha256:");
          assertThat(lab.exec("find", "/sys/fs/cgroup", "-type", "d", "-path", "*/podrace/*"))
              .contains(main.path("containerID").asText().replace("containerd://", ""));
        });
  }

  @Test
  void admissionGoesByLabelsAndHostPorts() {
    String idle =
        "containers: [{name: main, image: 'localhost/pause:1', ports: [{containerPort: 81}]}]";
    lab.exec("kubectl", "label", "node", "lab-node", "zone=a");
    lab.create("port-a", "nodeSelector: {zone: a}, hostNetwork: true, " + idle);
    lab.create("port-b", "hostNetwork: true, " + idle);
    lab.create("elsewhere", "nodeSelector: {zone: b}, " + idle);

    FaultsIT.eventually(
        () -> {
          var pods = lab.pods();
          assertThat(Recording.isReady(pods.get("port-a"))).isTrue();
          assertThat(pods.get("port-b").at("/status/reason").asText()).isEqualTo("NodePorts");
          assertThat(pods.get("elsewhere").at("/status/reason").asText()).isEqualTo("NodeAffinity");
        });
  }

  @Test
  void aPodThatNeedsMoreIsRefused() {
    lab.create(
        "secure",
        "containers: [{name: main, image: 'localhost/busybox:1', securityContext: {runAsUser:"
            + " 7}}]");

    FaultsIT.eventually(
        () ->
            assertThat(lab.pods().get("secure").at("/status/message").asText())
                .contains("spec.containers.securityContext.runAsUser"));
  }

  @Test
  void anImageThatCannotBePulledIsReported() {
    lab.create("absent", "containers: [{name: main, image: 'localhost/absent:1'}]");

    FaultsIT.eventually(
        () -> {
          JsonNode waiting =
              lab.pods().get("absent").at("/status/containerStatuses/0/state/waiting");
          assertThat(waiting.path("reason").asText()).isIn("ErrImagePull", "ImagePullBackOff");
          assertThat(waiting.path("message").asText()).contains("localhost/absent:1");
        });
  }
}
