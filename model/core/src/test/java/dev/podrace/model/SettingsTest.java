package dev.podrace.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.assembly.Overrides;
import dev.podrace.model.assembly.Parts;
import dev.podrace.model.component.Concurrency;
import dev.podrace.model.loop.KubeletParts;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @ParameterizedTest
  @CsvSource({
    ", LOCK_FREE, LOCKING",
    "LOCK_FREE, LOCK_FREE, LOCK_FREE",
    "LOCKING, LOCKING, LOCKING"
  })
  void onlyByDefaultIsTheAddressPoolOfAnotherForm(
      Concurrency chosen, Concurrency kubelet, Concurrency pool) {
    Settings settings =
        new Settings(
            chosen, KubeletParts.NodeInfo.DEFAULT, 1, null, Map.of(), () -> Overrides.NONE);
    assertThat(settings.concurrency()).isEqualTo(kubelet);
    assertThat(settings.concurrencyOf(Parts.CACHE)).isEqualTo(kubelet);
    assertThat(settings.concurrencyOf(Parts.NETWORK)).isEqualTo(pool);
  }
}
