package dev.podrace.bench.component;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.component.Concurrency;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadsTest {
  /** A write that changed nothing would skip its compare-and-set, and flatter lock-free. */
  @ParameterizedTest
  @EnumSource
  void aWriteChangesTheComponentAndItsUndoChangesItBack(Subject subject) {
    Workload workload = subject.filled(Concurrency.LOCK_FREE, 3);
    Object before = workload.component().snapshot();

    workload.write().accept(2);
    assertThat(workload.component().snapshot()).isNotEqualTo(before);

    workload.undo().accept(2);
    assertThat(workload.component().snapshot()).isEqualTo(before);
  }
}
