package dev.podrace.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.podrace.model.Kubelet;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.node.Around;
import java.time.Duration;
import java.util.Random;
import org.awaitility.core.ConditionFactory;

/**
 * Pods are created, crashed and deleted on real threads, in waves, under failing calls and kubelet
 * restarts. The seed fixes the pods, the disturbances and the sequence of faults, not the schedule.
 *
 * @param flaw stands between the faults and the ports, for a twin to break something
 */
record Soak(Concurrency concurrency, long seed, int pods, Around flaw) {
  static final Around NO_FLAW = (method, arguments, original) -> original.get();

  private static final int WAVES = 4;

  /** Only a stuck kubelet takes this long, however busy the machine. */
  static final Duration PATIENCE = Duration.ofMinutes(3);

  /** What happened. */
  record Summary(int crashes, int restarts, long faults) {}

  /** Fails, with the seed, on a broken rule, a pod that is stuck, or anything left at the end. */
  Summary run() {
    try {
      Summary summary = runOnNewMachine();
      await().atMost(PATIENCE).untilAsserted(() -> assertThat(Leftovers.threads()).isEmpty());
      return summary;
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "the soak of "
              + concurrency
              + " failed with -Dstress.seed="
              + seed
              + ": "
              + e.getMessage(),
          e);
    }
  }

  private Summary runOnNewMachine() {
    Faults faults = new Faults(seed);
    Around ports =
        (method, arguments, original) ->
            faults.call(method, arguments, () -> flaw.call(method, arguments, original));
    try (Machine machine = new Machine(concurrency)) {
      Population population = new Population(machine, new Random(seed));
      Watch watch = new Watch(new PortRules(machine, population::specOf));
      try (Kubelet kubelet = machine.startKubelet(watch.before(ports))) {
        for (int wave = 0; wave < WAVES; wave++) {
          population.create(pods / WAVES);
          watching(watch, "half of the pods settle").until(population::isHalfSettled);
          population.disturb();
          population.deleteOneIn(5);
          kubelet.restart();
        }
        // No restart from here on, since that would wipe out whatever the kubelet leaks.
        awaitAllSettled(watch, population);
        population.disturb();
        awaitAllSettled(watch, population);
        population.deleteOneIn(1);
        watching(watch, "nothing is left")
            .untilAsserted(() -> assertThat(Leftovers.on(machine, kubelet)).isEmpty());
      } finally {
        watch.close();
      }
      assertThat(watch.violations()).isEmpty();
      return new Summary(population.crashes(), WAVES, faults.injected());
    }
  }

  private static void awaitAllSettled(Watch watch, Population population) {
    watching(watch, "each pod is Ready or has ended")
        .untilAsserted(() -> assertThat(population.unsettled()).isEmpty());
  }

  private static ConditionFactory watching(Watch watch, String goal) {
    return await(goal).atMost(PATIENCE).failFast(() -> assertThat(watch.violations()).isEmpty());
  }
}
