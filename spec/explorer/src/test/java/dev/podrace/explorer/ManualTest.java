package dev.podrace.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The example in docs/explorer.md. */
class ManualTest {
  @Test
  void printsWhatTheManualShows() {
    Model model = new Model(0);
    Shared<Register<Integer>, Integer> counter = model.register("counter", 0);
    Register<Integer> proxy = counter.proxy();
    for (String name : List.of("alice", "bob")) {
      model.actor(name, () -> proxy.set(proxy.get() + 1)).startsWoken();
    }
    model.eventuallyAlways("both count", state -> state.get(counter) == 2);

    assertThat(new Search(model).run())
        .hasToString(
            """
        VIOLATED after 6 states: breaks 'both count':
        1. bob: bob.start()
        2. bob: counter.get() -> 0
        3. alice: alice.start()
        4. alice: counter.get() -> 0
        5. alice: counter.set(1)
        6. bob: counter.set(1)
        and nothing more happens""");
  }
}
