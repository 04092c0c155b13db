package dev.podrace.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.podrace.junit.internal.check.Trial;
import dev.podrace.junit.internal.code.Script;
import dev.podrace.junit.internal.world.Move;
import dev.podrace.junit.internal.world.World;
import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import example.shop.PageReconciler;
import example.shop.Shop;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the model of the SDK's queue and caches against the real SDK on the embedded cluster. */
class RealSdkIT {

  private static final String SHOPS = "shops.example.com";

  /** The user acts just before one of these writes of the operator's. */
  private record Action(
      Consumer<KubernetesClient> requests, List<Integer> writes, List<String> end) {}

  private static final String READY =
      "Shop {\"text\":\"%s\"} {\"note\":\"%1$s\",\"ready\":true} held";
  private static final Map<String, Action> ACTIONS =
      Map.of(
          "edit",
              new Action(
                  Shop::edit,
                  List.of(1, 2, 3),
                  List.of(READY.formatted("two"), "ConfigMap {\"text\":\"two\"}")),
          "delete",
              new Action(Shop::delete, List.of(2, 3), List.of("Shop gone", "ConfigMap gone")));

  @ParameterizedTest
  @ValueSource(strings = {"edit", "delete"})
  void eachRealRunIsAPathOfTheSearch(String name) {
    Action action = ACTIONS.get(name);
    var plan =
        Interleavings.of(Shop.named("a"))
            .controller(OperatorSdk.reconciler(PageReconciler::new))
            .meanwhile(name, action.requests())
            .plan();
    Set<List<String>> runs = new HashSet<>();
    for (int write : action.writes()) {
      runs.add(realRun(action, write));
    }
    assertThat(runs).hasSizeGreaterThan(1);
    try (Trial trial = new Trial(plan, false, Script::new)) {
      for (List<String> run : runs) {
        assertThat(isPath(trial, run)).as("%s", run).isTrue();
        assertThat(isPath(trial, run.subList(0, run.size() - 1)))
            .as("%s without its end", run)
            .isFalse();
      }
    }
  }

  /**
   * Returns the changes of a run in which the user acts just before one of the operator's writes.
   */
  private static List<String> realRun(Action action, int write) {
    try (EmbeddedCluster cluster = EmbeddedCluster.create().start()) {
      KubernetesClient user = cluster.install(Shop.class).client();

      NavigableMap<Long, String> changes = new ConcurrentSkipListMap<>();
      long created = versionOf(user.resource(Shop.named("a")).create());
      user.resources(Shop.class).watch(new Recorder<>(changes));
      user.configMaps().watch(new Recorder<>(changes));
      AtomicInteger writes = new AtomicInteger();
      Interceptor meddler =
          new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
              if (!request.method().equals("GET") && writes.incrementAndGet() == write) {
                action.requests().accept(user);
              }
            }
          };
      KubernetesClient client =
          new KubernetesClientBuilder()
              .withConfig(user.getConfiguration())
              .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("user", meddler))
              .build();
      Operator operator = new Operator(settings -> settings.withKubernetesClient(client));
      operator.register(
          new PageReconciler(),
          settings ->
              settings.withRetry(new GenericRetry().setInitialInterval(10).setMaxAttempts(-1)));
      operator.start();
      try {
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () ->
                    writes.get() >= write
                        && lastOf(changes, "Shop").equals(action.end().get(0))
                        && lastOf(changes, "ConfigMap").equals(action.end().get(1)));
        // A watch keeps its order, so once it shows one more object, it has shown all before that.
        cluster.settle();
        long last =
            versionOf(
                user.resource(
                        new ConfigMapBuilder()
                            .withNewMetadata()
                            .withName("last")
                            .endMetadata()
                            .build())
                    .create());
        await().atMost(Duration.ofMinutes(1)).until(() -> changes.containsKey(last));
        return List.copyOf(changes.subMap(created, false, last, false).values());
      } finally {
        operator.stop();
      }
    }
  }

  private static long versionOf(HasMetadata object) {
    return Long.parseLong(object.getMetadata().getResourceVersion());
  }

  private static String lastOf(NavigableMap<Long, String> changes, String kind) {
    return changes.descendingMap().values().stream()
        .filter(each -> each.startsWith(kind))
        .findFirst()
        .orElse(kind + " gone");
  }

  private record Recorder<T extends HasMetadata>(Map<Long, String> changes) implements Watcher<T> {
    @Override
    public void eventReceived(Watcher.Action action, T object) {
      Tree tree = Trees.ofBean(object);
      changes.put(
          Meta.version(tree),
          shown(object.getKind(), action == Watcher.Action.DELETED ? Tree.MISSING : tree));
    }

    @Override
    public void onClose(WatcherException cause) {}
  }

  private static String shown(String kind, Tree object) {
    return Stream.of(
            kind,
            object.exists() ? object.get("spec").orElse(object.get("data")).toString() : "gone",
            object.has("status") ? object.get("status").toString() : "",
            object.at(Meta.FINALIZERS).isEmpty() ? "" : "held",
            Meta.isDeleting(object) ? "deleting" : "")
        .filter(each -> !each.isEmpty())
        .collect(Collectors.joining(" "));
  }

  @Test
  void theRealSdkRevivesAnObjectAndTheSearchHasThatAsAFault() {
    List<String> run =
        realRun(
            new Action(Shop::delete, List.of(1), List.of("Shop null held", "ConfigMap gone")), 1);
    for (int budget = 0; budget <= 1; budget++) {
      var plan =
          Interleavings.of(Shop.named("a"))
              .controller(OperatorSdk.reconciler(PageReconciler::new))
              .meanwhile("delete", Shop::delete)
              .allow(budget, Fault.REVIVAL)
              .plan();
      try (Trial trial = new Trial(plan, false, Script::new)) {
        assertThat(isPath(trial, run)).as("%s", run).isEqualTo(budget == 1);
      }
    }
  }

  private record Position(World world, int shown) {}

  /** Says whether some run makes just these changes, and then comes to rest. */
  private static boolean isPath(Trial trial, List<String> changes) {
    Deque<Position> open =
        new ArrayDeque<>(List.of(new Position(trial.setting.started(trial.settled), 0)));
    for (Set<Position> met = new HashSet<>(open); !open.isEmpty(); ) {
      Position at = open.pop();
      boolean rests = true;
      for (Move move : trial.setting.moves(at.world())) {
        Move.Step step = move.take().get();
        World next = step == null ? at.world() : step.world();
        rests &= next.equals(at.world());
        List<String> made =
            Map.of(SHOPS, "Shop", "configmaps", "ConfigMap").entrySet().stream()
                .filter(kind -> !shownIn(next, kind).equals(shownIn(at.world(), kind)))
                .map(kind -> shownIn(next, kind))
                .toList();
        Position after = new Position(next, at.shown() + made.size());
        if (after.shown() <= changes.size()
            && changes.subList(at.shown(), after.shown()).equals(made)
            && met.add(after)) {
          open.push(after);
        }
      }
      if (rests && at.shown() == changes.size()) {
        return true;
      }
    }
    return false;
  }

  private static String shownIn(World world, Map.Entry<String, String> kind) {
    return shown(
        kind.getValue(),
        world.store().shelf(kind.getKey()).objects().stream()
            .findFirst()
            .map(each -> each.tree())
            .orElse(Tree.MISSING));
  }
}
