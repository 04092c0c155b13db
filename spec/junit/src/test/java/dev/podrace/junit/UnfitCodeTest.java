package dev.podrace.junit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Code that a search cannot follow is refused by name, in both kits, and other code is not. */
@SuppressWarnings("FutureReturnValueIgnored") // As careless code does.
class UnfitCodeTest {
  private static final Pod WEB = Pods.plain("web");
  private static final PodHistories HISTORIES = PodHistories.of(WEB).allow(1, Fault.DELETION);
  private static final ScheduledExecutorService SCHEDULER =
      Executors.newSingleThreadScheduledExecutor();
  private static final Timer TIMER = new Timer(true);

  /** With its thread running already, scheduling on it starts none. */
  @BeforeAll
  static void warmUp() {
    SCHEDULER.execute(() -> {});
  }

  @AfterAll
  static void stopThreads() {
    SCHEDULER.shutdownNow();
    TIMER.cancel();
  }

  static final class Registry {
    static int passes;
    static final Map<String, String> PHASES = new HashMap<>();

    private Registry() {}

    static void note(Pod pod) {
      PHASES.put(pod.getMetadata().getName(), Pods.phase(pod));
    }
  }

  static final class Remembering implements Consumer<Pod> {
    @Nullable String first;

    @Override
    public void accept(Pod pod) {
      first = first == null ? pod.getMetadata().getName() : first;
    }
  }

  static final class Waiting {
    private @Nullable Instant since;

    Instant since() {
      since = since == null ? Instant.now() : since;
      return since;
    }
  }

  static final class Filling implements Consumer<Pod> {
    private @Nullable Set<String> seen;

    @Override
    public void accept(Pod pod) {
      seen().add(pod.getMetadata().getName());
    }

    private Set<String> seen() {
      seen = seen == null ? new HashSet<>() : seen;
      return seen;
    }
  }

  static final class Electing implements Consumer<Cluster> {
    private @Nullable Cluster cluster;
    private @Nullable String leader;

    @Override
    public void accept(Cluster given) {
      cluster = given;
      leader();
    }

    private String leader() {
      if (leader == null) {
        leader = requireNonNull(cluster).livePods().get(0).getMetadata().getName();
      }
      return leader;
    }
  }

  static final class Task extends TimerTask {
    @Override
    public void run() {}
  }

  static Stream<Arguments> unfit() {
    return Stream.of("controller", "watcher")
        .flatMap(
            kit -> {
              Registry.PHASES.clear();
              AtomicInteger counter = new AtomicInteger();
              int[] cell = {0};
              Map<String, List<String>> nested = Map.of("seen", new ArrayList<>());
              Waiting waiting = new Waiting();
              Random random = new Random(1);
              ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 0);
              return Stream.of(
                  sample(kit, "AtomicInteger that it captures", pod -> counter.incrementAndGet()),
                  sample(kit, "int[]", pod -> cell[0]++),
                  sample(kit, "ArrayList", pod -> nested.values().forEach(list -> list.add("x"))),
                  sample(kit, "Remembering.first", new Remembering()),
                  sample(kit, "Filling.seen", new Filling()),
                  sample(kit, "Waiting.since", pod -> waiting.since()),
                  sample(kit, "Random", pod -> random.nextInt()),
                  sample(kit, "ThreadLocal", pod -> local.set(local.get() + 1)),
                  sample(kit, "static field UnfitCodeTest$Registry.passes", new Counting()),
                  sample(kit, "Registry.PHASES", new Noting()),
                  sample(
                      kit,
                      "starts a thread, at UnfitCodeTest.java",
                      pod -> new Thread(() -> {}).start()),
                  sample(kit, "sets a timer", pod -> new Timer(true).cancel()));
            });
  }

  record Counting() implements Consumer<Pod> {
    @Override
    public void accept(Pod pod) {
      Registry.passes++;
    }
  }

  record Noting() implements Consumer<Pod> {
    @Override
    public void accept(Pod pod) {
      Registry.note(pod);
    }
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource
  void unfit(String kit, String cause, Consumer<Pod> code) {
    Registry.PHASES.clear();

    assertRefused(kit.equals("controller") ? () -> control(code) : () -> watch(code), cause);
  }

  /** Each of these lambdas has the same shape, so only the stack tells which is which. */
  @Test
  void workThatIsHandedToAThreadThatRunsAlreadyIsRefused() {
    assertRefused(
        () -> check(cluster -> SCHEDULER.schedule(cluster.cachedPods()::size, 1, TimeUnit.HOURS)),
        "scheduling on an executor");
    assertRefused(
        () -> check(cluster -> TIMER.schedule(new Task(), 3_600_000L * cluster.livePods().size())),
        "sets a timer, with Timer.schedule at UnfitCodeTest.java");
    assertRefused(
        () ->
            check(
                cluster ->
                    CompletableFuture.delayedExecutor(cluster.livePods().size(), TimeUnit.HOURS)),
        "sets a timer");
    assertRefused(
        () -> check(cluster -> SCHEDULER.schedule(cluster::livePods, 1, TimeUnit.HOURS)),
        "never makes a call");
    assertRefused(
        () ->
            HISTORIES
                .watch(pod -> SCHEDULER.submit(Pods.phase(pod)::length) != null)
                .always("any", (any, truth) -> true),
        "executor");
    check(cluster -> cluster.livePods());
  }

  @Test
  void aGetterThatAsksTheClusterIsNoCache() {
    assertRefused(() -> check(new Electing()), "Electing.leader");
  }

  @Test
  void aControllerThatAlwaysThrowsFails() {
    for (Consumer<Cluster> pass :
        List.<Consumer<Cluster>>of(
            cluster -> {
              throw new KubernetesClientException("forbidden");
            },
            cluster -> {
              throw new KubernetesClientException("forbidden " + cluster.livePods().size());
            },
            cluster -> {
              throw new UnsupportedOperationException("forbidden");
            })) {
      assertThatThrownBy(() -> check(pass))
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("throws", "forbidden");
    }
    assertThatThrownBy(
            Interleavings.of(WEB)
                    .mayCreate(WEB)
                    .controller(cluster -> cluster.create(WEB))
                    .always("any", pods -> true)
                ::check)
        .hasMessageContainingAll("always throws", "already exists");
  }

  @Test
  void soDoesOneThatThrowsWheneverItHasWork() {
    Interleavings check =
        Interleavings.of(WEB)
            .allow(1, Fault.DELETION)
            .controller(
                cluster -> {
                  if (!cluster.cachedPods().isEmpty()) {
                    throw new KubernetesClientException("forbidden");
                  }
                })
            .always("any", pods -> true);

    assertThatThrownBy(check::check).hasMessageContaining("Broken: the controller stops throwing");
  }

  @Test
  void aControllerThatNeverCallsIsRefused() {
    assertRefused(() -> check(cluster -> {}), "never makes a call");
    assertRefused(
        Interleavings.of(WEB).controller(cluster -> {}).eventually("gone", List::isEmpty)::check,
        "never makes a call");
  }

  @Test
  void aRuleWithNothingToJudgeIsRefused() {
    assertRefused(
        Interleavings.of().controller(Cluster::livePods).always("any", pods -> true)::check,
        "nothing to judge");
  }

  @Test
  void aLoopThatPollsIsRefused() {
    assertRefused(
        () ->
            check(
                cluster -> {
                  while (!cluster.livePods().isEmpty()) {
                    Thread.onSpinWait();
                  }
                }),
        "loop that polls");
  }

  @Test
  void aWatcherThatKeepsTheClocksReadingIsRefused() {
    assertRefused(
        () ->
            HISTORIES
                .watch(0L, (since, pod) -> since > 0 ? since : System.currentTimeMillis())
                .always("any", (since, truth) -> true),
        "reading of the clock");
  }

  @Test
  void soIsOneThatKeepsItInCoarseUnits() {
    for (Supplier<Object> clock :
        List.<Supplier<Object>>of(
            () -> Instant.now().getEpochSecond() + 300,
            () -> System.currentTimeMillis() / 60_000,
            () -> Instant.now().truncatedTo(ChronoUnit.HOURS),
            () -> Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())) {
      assertRefused(
          () ->
              HISTORIES
                  .watch(List.of(), (since, pod) -> since.isEmpty() ? List.of(clock.get()) : since)
                  .always("any", (since, truth) -> true),
          "reading of the clock");
    }
  }

  @Test
  void aWatcherMayKeepAPodsOwnTime() {
    HISTORIES
        .watch(
            Optional.<Instant>empty(),
            (since, pod) -> Times.CREATION.of(pod).filter(time -> !time.isAfter(Instant.now())))
        .always("known", (since, truth) -> since.isPresent());
  }

  static final class Impatient implements Consumer<Pod> {
    private final Instant started = Instant.now();

    @Override
    public void accept(Pod pod) {
      assertThat(started.plusSeconds(600)).as(Pods.phase(pod)).isAfter(Instant.now());
    }
  }

  static final class Dated implements Consumer<Pod> {
    final Instant unused = Instant.now();

    @Override
    public void accept(Pod pod) {
      assertThat(Times.CREATION.of(pod).orElseThrow()).isBeforeOrEqualTo(Instant.now());
    }
  }

  @Test
  void aReadingOfTheClockFromBeforeTheSearchIsRefusedIfItIsUsed() {
    long millis = System.currentTimeMillis();
    long nanos = System.nanoTime() | 1;

    assertRefused(
        () -> control(new Impatient()), "clock in the field UnfitCodeTest$Impatient.started");
    assertRefused(() -> watch(new Impatient()), "Impatient.started");
    assertRefused(
        () ->
            check(
                cluster ->
                    assertThat(cluster.livePods())
                        .as("%s", System.currentTimeMillis() - millis)
                        .isNotEmpty()),
        "clock that it captures");
    assertRefused(
        () ->
            check(
                cluster ->
                    assertThat(cluster.livePods())
                        .as("%s", System.nanoTime() - nanos)
                        .isNotEmpty()),
        "clock that it captures");
    control(new Dated());
  }

  /** Its equals leaves out the count. */
  static final class Tally {
    final String phase;
    final int count;
    private int hash;

    Tally(String phase, int count) {
      this.phase = phase;
      this.count = count;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tally tally && phase.equals(tally.phase);
    }

    @Override
    public int hashCode() {
      hash = hash == 0 ? phase.hashCode() : hash;
      return hash;
    }
  }

  @Test
  void aStateWhoseEqualsIgnoresADifferenceIsRefused() {
    assertRefused(
        () ->
            HISTORIES
                .watch(new Tally("", 0), (last, pod) -> new Tally("", last.count + 1))
                .always("any", (last, truth) -> true),
        "differ in the field UnfitCodeTest$Tally.count");
    assertRefused(
        () ->
            HISTORIES
                .watch(
                    Map.<String, Set<Tally>>of(),
                    (last, pod) ->
                        Map.of(
                            "key", Set.of(new Tally("", Pods.phase(pod).length() + last.size()))))
                .always("any", (last, truth) -> true),
        "Tally.count");
    HISTORIES
        .watch(List.<Tally>of(), (last, pod) -> List.of(new Tally(Pods.phase(pod), 0)))
        .always("any", (last, truth) -> true);
  }

  static final class Tidy implements Consumer<Pod> {
    private static final Logger LOG = Logger.getLogger(Tidy.class.getName());
    private static final ObjectMapper JSON = new ObjectMapper();
    private final Map<String, Pattern> patterns = new ConcurrentHashMap<>();
    private final Executor direct = Runnable::run;
    private @Nullable ObjectMapper lazyMapper;
    private @Nullable Pod template;
    private int hash;

    @Override
    public void accept(Pod pod) {
      LOG.fine(() -> JSON.valueToTree(pod.getSpec()).toString());
      lazyMapper = lazyMapper == null ? new ObjectMapper() : lazyMapper;
      lazyMapper.valueToTree(template());
      patterns.computeIfAbsent(Pods.phase(pod), Pattern::compile);
      direct.execute(() -> LOG.fine("" + hash() + IntStream.range(0, 100).parallel().sum()));
    }

    private Pod template() {
      if (template == null) {
        template = Pods.job();
      }
      return template;
    }

    private int hash() {
      if (hash == 0) {
        hash = "tidy".hashCode();
      }
      return hash;
    }

    void start() {
      SCHEDULER.schedule(() -> accept(WEB), 1, TimeUnit.HOURS);
    }
  }

  @Test
  void cachesAndLoggersAreNoState() {
    control(new Tidy());
    watch(new Tidy());
  }

  @Test
  void aRuleMayKeepNotesWhereTheControllerCanReachThem() {
    List<Integer> notes = new ArrayList<>();

    Interleavings.of(WEB)
        .allow(1, Fault.DELETION)
        .controller(cluster -> Optional.ofNullable(notes).ifPresent(any -> cluster.cachedPods()))
        .always("any", pods -> notes.add(pods.size()))
        .check();
  }

  private static Arguments sample(String kit, String cause, Consumer<Pod> code) {
    return arguments(kit, cause, code);
  }

  private static void control(Consumer<Pod> code) {
    check(cluster -> cluster.cachedPods().forEach(code));
  }

  private static void watch(Consumer<Pod> code) {
    HISTORIES
        .watch(
            pod -> {
              code.accept(pod);
              return true;
            })
        .always("any", (any, truth) -> true);
  }

  static void check(Consumer<Cluster> pass) {
    Interleavings.of(WEB).controller(pass).always("any", pods -> true).check();
  }

  static void assertRefused(Runnable check, String cause) {
    assertThatThrownBy(check::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("no verdict", cause);
  }
}
