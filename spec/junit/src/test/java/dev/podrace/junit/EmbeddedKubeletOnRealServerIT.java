package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.File;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs only on a throw-away cluster with no scheduler, which {@code podrace.kubeconfig} names. */
@EnabledIfSystemProperty(named = "podrace.kubeconfig", matches = ".+")
class EmbeddedKubeletOnRealServerIT extends EmbeddedKubeletContract {
  private static KubernetesClient client;

  @BeforeAll
  static void connect() {
    Config config = Config.fromKubeconfig(new File(System.getProperty("podrace.kubeconfig")));
    config.setNamespace("default");
    client = new KubernetesClientBuilder().withConfig(config).build();
  }

  @AfterAll
  static void disconnect() {
    client.close();
  }

  @Override
  KubernetesClient client() {
    return client;
  }

  @Test
  void addsNoFinalizerAndLeavesOtherNamespacesAlone() {
    create("name: theirs, namespace: kube-public", APP);
    var theirs = client.pods().inNamespace("kube-public").withName("theirs");
    try {
      Pod ours = readyPod(APP).get();

      assertThat(ours.getFinalizers()).isEmpty();
      assertThat(theirs.get().getSpec().getNodeName()).isNull();
    } finally {
      theirs.delete();
    }
  }
}
