package dev.podrace.model.cell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTest {
  @ParameterizedTest
  @CsvSource({
    ", , false, false, false",
    ", 2, true, true, true",
    "1, 2, true, true, true",
    "2, 2, false, true, false",
    "2, 4, true, true, false",
    "1, 3, true, false, false",
    "2, , true, false, false"
  })
  void tellsWhatIsSoFromWhatHasJustBecomeSo(
      Integer before, Integer after, boolean changed, boolean isEven, boolean becameEven) {
    Change<Integer> change = new Change<>(before, after);

    assertThat(change.changed()).isEqualTo(changed);
    assertThat(change.is(value -> value % 2 == 0)).isEqualTo(isEven);
    assertThat(change.became(value -> value % 2 == 0)).isEqualTo(becameEven);
  }
}
