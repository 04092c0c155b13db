package example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.podrace.junit.Cluster;
import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClientControllersIT {
  private static final Shop SHOP = Shop.named("a");

  private static Shop live(Cluster cluster) {
    return cluster.client().resources(Shop.class).withName("a").get();
  }

  private static ConfigMap page(String name) {
    return new ConfigMapBuilder()
        .withNewMetadata()
        .withName(name)
        .withGenerateName(name == null ? "page-" : null)
        .endMetadata()
        .build();
  }

  private static Interleavings onePage(Consumer<Cluster> pass) {
    return Interleavings.of(SHOP)
        .controller(pass)
        .always("one page at most", ConfigMap.class, pages -> pages.size() <= 1)
        .eventually("there is a page", ConfigMap.class, pages -> !pages.isEmpty());
  }

  private static void pageUnlessCached(Cluster cluster) {
    if (cluster.lister(ConfigMap.class).list().isEmpty()) {
      cluster.client().resource(page("page-" + UUID.randomUUID())).create();
    }
  }

  @Test
  void aStaleCacheMakesADuplicateAndTheFileReplaysIt() throws IOException {
    String story =
        catchThrowable(onePage(ClientControllersIT::pageUnlessCached)::check).getMessage();
    assertThat(story)
        .contains(
            "Broken: one page at most",
            "is stale: it lacks ConfigMap page-",
            "(ClientControllersIT.java:");

    Path file = Path.of(story.replaceFirst("(?s).*Path.of\\(\"([^\"]+).*", "$1"));
    assertThat(Files.readString(Path.of(file.toString().replace(".json", ".html"))))
        .contains("one page at most", "lacks ConfigMap");
    AtomicInteger passes = new AtomicInteger();
    assertThatThrownBy(
            () ->
                onePage(
                        cluster -> {
                          passes.incrementAndGet();
                          pageUnlessCached(cluster);
                        })
                    .replay(file))
        .hasMessageContaining("Broken: one page at most");
    assertThat(passes).hasValue(2);
    Files.writeString(file, "{\"format\": \"podrace-interleaving\", \"version\": 1}");
    assertThatThrownBy(() -> onePage(cluster -> {}).replay(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(file.toString());
  }

  @Test
  void aFileOfTheFirstVersionStillReplays() {
    assertThatThrownBy(
            () ->
                onePage(ClientControllersIT::pageUnlessCached)
                    .replay(Path.of("src/test/resources/interleaving-1.json")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("Broken: one page at most");
  }

  @Test
  void aFreshNameIsNoChoice() {
    for (Supplier<String> name :
        List.<Supplier<String>>of(
            () -> null,
            () -> "p-" + UUID.randomUUID().toString().substring(0, 8),
            () -> "p-" + System.currentTimeMillis())) {
      onePage(
              cluster -> {
                if (cluster.client().configMaps().list().getItems().isEmpty()) {
                  String made =
                      cluster.client().resource(page(name.get())).create().getMetadata().getName();
                  cluster.client().configMaps().withName(made).require();
                }
              })
          .allow(1, Fault.API_FAILURE, Fault.CONTROLLER_RESTART)
          .check();
    }
  }

  @Test
  void duplicatesThatAreClearedAwayDoNotMakeTheSearchEndless() {
    assertThat(
            Interleavings.of(SHOP)
                .controller(
                    cluster -> {
                      List<ConfigMap> pages = cluster.lister(ConfigMap.class).list();
                      if (pages.isEmpty()) {
                        cluster.client().resource(page(null)).create();
                      }
                      pages.stream()
                          .map(each -> each.getMetadata().getName())
                          .sorted()
                          .skip(1)
                          .forEach(name -> cluster.client().configMaps().withName(name).delete());
                    })
                .eventually("one page", ConfigMap.class, pages -> pages.size() == 1)
                .check())
        .anyMatch(bound -> bound.contains("catches up after 2 passes"));
  }

  @Test
  void aWriteThatTimesOutHasTakenEffect() {
    Supplier<Interleavings> retrying =
        () ->
            onePage(
                cluster -> {
                  if (cluster.client().configMaps().list().getItems().isEmpty()) {
                    try {
                      cluster.client().resource(page(null)).create();
                    } catch (KubernetesClientException e) {
                      cluster.client().resource(page(null)).create();
                    }
                  }
                });
    retrying.get().check();
    assertThatThrownBy(retrying.get().allow(1, Fault.API_FAILURE)::check)
        .hasMessageContaining("the call times out");
  }

  @Test
  void aRestartMayTakeACacheBack() {
    Supplier<Interleavings> copying =
        () ->
            Interleavings.of(SHOP)
                .controller(
                    cluster -> {
                      Shop shop = live(cluster);
                      String text = cluster.lister(Shop.class).get("a").getSpec().text();
                      boolean wentBack =
                          shop.isReady()
                              && shop.getStatus().note().equals("two")
                              && text.equals("one");
                      cluster
                          .client()
                          .resource(shop.with(true, wentBack ? "back" : text))
                          .updateStatus();
                    })
                .meanwhile("the user edits it", Shop::edit)
                .always(
                    "time goes on",
                    Shop.class,
                    shops ->
                        !shops.get(0).isReady() || !shops.get(0).getStatus().note().equals("back"));
    copying.get().check();
    assertThatThrownBy(copying.get().allow(1, Fault.CONTROLLER_RESTART)::check)
        .hasMessageContaining("older than what it had seen");
  }

  @Test
  void versionsKeepTheirOrderWhereverTheyAreCopied() {
    Interleavings.of(SHOP, page("p"))
        .controller(
            cluster -> {
              Shop shop = live(cluster);
              long cached =
                  Long.parseLong(
                      cluster.lister(ConfigMap.class).get("p").getMetadata().getResourceVersion());
              String now =
                  cluster
                      .client()
                      .configMaps()
                      .withName("p")
                      .get()
                      .getMetadata()
                      .getResourceVersion();
              assertThat(Long.parseLong(now)).isGreaterThanOrEqualTo(cached);
              if (!shop.isReady()
                  || Long.parseLong(shop.getStatus().note()) < Long.parseLong(now)) {
                cluster.client().resource(shop.with(true, now)).updateStatus();
              }
            })
        .meanwhile(
            "the user changes it and back",
            client -> {
              client
                  .configMaps()
                  .withName("p")
                  .edit(page -> page.edit().addToData("a", "b").build());
              client
                  .configMaps()
                  .withName("p")
                  .edit(page -> page.edit().removeFromData("a").build());
            })
        .eventually(
            "it has the last version",
            Shop.class,
            ConfigMap.class,
            (shops, pages) ->
                shops.get(0).isReady()
                    && shops
                        .get(0)
                        .getStatus()
                        .note()
                        .equals(pages.get(0).getMetadata().getResourceVersion()))
        .check();
  }

  @Test
  void aControllerThatNeverRestsNeedsNoRule() {
    for (Function<Shop, String> note :
        List.<Function<Shop, String>>of(
            shop -> Instant.now().toString(),
            shop -> UUID.randomUUID().toString(),
            shop -> shop.getMetadata().getResourceVersion(),
            shop -> shop.isReady() ? shop.getStatus().note() + "." : "")) {
      assertThatThrownBy(
              Interleavings.of(SHOP)
                      .controller(
                          cluster -> {
                            Shop shop = live(cluster);
                            cluster
                                .client()
                                .resource(shop.with(true, note.apply(shop)))
                                .updateStatus();
                          })
                  ::check)
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("Broken: the controller comes to rest");
    }
  }

  @Test
  void aTimeOutComesInTheEndAndNotBefore() {
    Interleavings.of(SHOP)
        .controller(
            cluster -> {
              Shop shop = live(cluster);
              if (shop.getStatus() == null) {
                cluster
                    .client()
                    .resource(shop.with(false, Instant.now().plus(Duration.ofHours(1)).toString()))
                    .updateStatus();
              } else if (Instant.parse(shop.getStatus().note()).isBefore(Instant.now())) {
                cluster.client().resource(shop.with(true, shop.getStatus().note())).updateStatus();
              }
            })
        .always(
            "it is not early",
            Shop.class,
            shops ->
                !shops.get(0).isReady()
                    || Instant.parse(shops.get(0).getStatus().note()).isBefore(Instant.now()))
        .eventually("it has timed out", Shop.class, shops -> shops.get(0).isReady())
        .check();
  }

  @Test
  void podsOfTheControlPlaneAndOfAControllerRunAndGo() {
    Interleavings.of(Parts.deployment(SHOP, 1))
        .meanwhile("the user deletes the pod", client -> client.pods().delete())
        .sometimes("its successor comes early", pods -> pods.size() == 2)
        .eventually(
            "one serves",
            Deployment.class,
            Pod.class,
            (all, pods) ->
                pods.size() == 1
                    && Parts.serves(pods.get(0))
                    && all.get(0).getStatus().getReadyReplicas() == 1)
        .check();
    Supplier<Interleavings> creating =
        () ->
            Interleavings.of()
                .controller(
                    cluster -> {
                      if (cluster.livePods().isEmpty()) {
                        cluster.create(Parts.pod(SHOP));
                      }
                    })
                .eventually("it serves", pods -> pods.size() == 1 && Parts.serves(pods.get(0)));
    creating.get().allow(1, Fault.DELETION).check();
    assertThatThrownBy(creating.get().sometimes("two", pods -> pods.size() == 2)::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("Broken: two");
    creating.get().sometimes("one", pods -> !pods.isEmpty()).mayCreate(Parts.pod(SHOP)).check();
    assertThatThrownBy(
            creating
                    .get()
                    .sometimes("one", pods -> !pods.isEmpty())
                    .mayCreate(Parts.pod(Shop.named("b")))
                ::check)
        .hasMessageContaining("mayCreate");
  }

  private static void keepAPod(Cluster cluster) {
    var pod = cluster.client().resource(Parts.pod(SHOP));
    Pod now = pod.get();
    if (now == null) {
      pod.create();
    } else if (now.getStatus().getPhase().matches("Succeeded|Failed")) {
      pod.delete();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OOM_KILL", "EVICTION", "PREEMPTION", "NODE_LOSS", "ADMISSION_REJECTION"})
  void aControllerThatReplacesEndedPodsSurvives(Fault fault) {
    Interleavings.of(SHOP)
        .controller(ClientControllersIT::keepAPod)
        .allow(1, fault)
        .eventually("it serves", pods -> pods.size() == 1 && Parts.serves(pods.get(0)))
        .check();
  }

  @Test
  void theCallsOnPodsAreRequests() {
    Pod held =
        Parts.pod(SHOP)
            .edit()
            .editMetadata()
            .withFinalizers("example.com/hold")
            .and()
            .editSpec()
            .addNewReadinessGate("example.com/gate")
            .and()
            .build();
    Interleavings.of(held)
        .controller(
            cluster ->
                cluster
                    .cachedPods()
                    .forEach(
                        pod -> {
                          if (pod.isMarkedForDeletion()) {
                            cluster.removeFinalizer(pod, "example.com/hold");
                          } else if (Parts.serves(pod)) {
                            cluster.delete(pod);
                          } else {
                            cluster.setCondition(pod, "example.com/gate", true);
                          }
                        }))
        .sometimes(
            "it waits for its gate",
            pods ->
                pods.size() == 1
                    && pods.get(0).getStatus().getConditions().stream()
                        .anyMatch(each -> "ReadinessGatesNotReady".equals(each.getReason())))
        .eventually("it is gone", List::isEmpty)
        .check();
  }

  private static void assertNoVerdict(Interleavings check, String... parts) {
    assertThatThrownBy(check::check)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(parts);
  }

  private static void tossCoin(Cluster cluster) {
    if (ThreadLocalRandom.current().nextInt(1_000_000) != 0) {
      cluster.client().resource(page("p")).serverSideApply();
    }
  }

  @Test
  void noPassIsUnearned() {
    assertNoVerdict(onePage(ClientControllersIT::tossCoin), "draws by chance");
    assertNoVerdict(
        onePage(
            cluster ->
                cluster
                    .client()
                    .resource(
                        page("p")
                            .edit()
                            .addToData(
                                "at",
                                ZonedDateTime.now(ZoneOffset.UTC)
                                    .format(DateTimeFormatter.RFC_1123_DATE_TIME))
                            .build())
                    .serverSideApply()),
        "form");
    ByteArrayInputStream template = new ByteArrayInputStream(new byte[] {1});
    assertNoVerdict(
        onePage(cluster -> live(cluster).with(template.read() > 0, "")), "keeps a state");
    assertNoVerdict(onePage(cluster -> {}), "never makes a call");
    assertNoVerdict(
        onePage(
            cluster ->
                cluster
                    .client()
                    .configMaps()
                    .withName("p")
                    .waitUntilCondition(Objects::nonNull, 1, TimeUnit.MINUTES)),
        "opens a watch");
    assertNoVerdict(
        onePage(
            cluster ->
                cluster
                    .client()
                    .resource(
                        page("p")
                            .edit()
                            .addToData(
                                "a",
                                "v" + live(cluster).getMetadata().getResourceVersion().hashCode())
                            .build())
                    .serverSideApply()),
        "from a resourceVersion");
    assertNoVerdict(
        Interleavings.of(SHOP)
            .controller(ClientControllersIT::live)
            .always(
                "each has data",
                Secret.class,
                all -> all.stream().allMatch(each -> !each.getData().isEmpty())),
        "nothing to judge");
    Interleavings.of(SHOP)
        .controller(ClientControllersIT::live)
        .always("there is none", Secret.class, List::isEmpty)
        .check();
    assertNoVerdict(
        Interleavings.of(SHOP)
            .controller(ClientControllersIT::live)
            .meanwhile(
                "the user edits it", client -> client.configMaps().withName("none").require()),
        "never happens");
    List<String> seen = new ArrayList<>();
    assertNoVerdict(onePage(cluster -> seen.add(live(cluster).getKind())), "keeps a state");
    assertThatThrownBy(
            Interleavings.of(SHOP).controller(cluster -> cluster.client().resource(SHOP).create())
                ::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("always throws");
  }

  private static Interleavings passwordAndChecksum(boolean fromReply) {
    return Interleavings.of(SHOP)
        .controller(
            cluster -> {
              Secret secret = cluster.client().secrets().withName("s").get();
              if (secret == null) {
                Secret wanted =
                    new SecretBuilder()
                        .withNewMetadata()
                        .withName("s")
                        .and()
                        .addToData(
                            "password",
                            Base64.getEncoder()
                                .encodeToString(UUID.randomUUID().toString().getBytes(UTF_8)))
                        .build();
                Secret created = cluster.client().resource(wanted).create();
                secret = fromReply ? created : wanted;
              }
              cluster
                  .client()
                  .resource(
                      page("p").edit().addToData("sum", "s" + secret.getData().hashCode()).build())
                  .serverSideApply();
            })
        .always(
            "the sum is right",
            Secret.class,
            ConfigMap.class,
            (secrets, pages) ->
                pages.isEmpty()
                    || pages
                        .get(0)
                        .getData()
                        .get("sum")
                        .equals("s" + secrets.get(0).getData().hashCode()));
  }

  @Test
  void aChecksumOfADrawnPasswordFitsItOrGetsNoVerdict() {
    passwordAndChecksum(true).check();
    assertNoVerdict(passwordAndChecksum(false), "may have worked out");
  }

  @Test
  void aDrawnValueThatIsWrittenAgainIsNoNewDraw() {
    Interleavings.of(SHOP)
        .controller(
            cluster -> {
              ConfigMap old = cluster.client().configMaps().withName("p").get();
              String token =
                  old == null ? UUID.randomUUID().toString() : old.getData().get("token");
              cluster
                  .client()
                  .resource(page("p").edit().addToData("token", token).build())
                  .serverSideApply();
            })
        .check();
  }

  @Test
  void aLifeOfNinetyDaysEnds() {
    Interleavings.of(SHOP)
        .controller(
            cluster -> {
              Shop shop = live(cluster);
              if (shop != null
                  && Instant.parse(shop.getMetadata().getCreationTimestamp())
                      .plus(Duration.ofDays(90))
                      .isBefore(Instant.now())) {
                Shop.delete(cluster.client());
              }
            })
        .eventually("it is gone", Shop.class, List::isEmpty)
        .check();
  }

  @Test
  void aFailureQuotesNoSecret() {
    Secret secret =
        new SecretBuilder()
            .withNewMetadata()
            .withName("s")
            .and()
            .addToData(
                "password", Base64.getEncoder().encodeToString("hunter2-hunter2".getBytes(UTF_8)))
            .build();
    assertThatThrownBy(
            Interleavings.of(secret)
                    .controller(
                        cluster -> {
                          throw new IllegalStateException(
                              "bad "
                                  + new String(
                                      Base64.getDecoder()
                                          .decode(
                                              cluster
                                                  .client()
                                                  .secrets()
                                                  .withName("s")
                                                  .get()
                                                  .getData()
                                                  .get("password")),
                                      UTF_8));
                        })
                ::check)
        .hasMessageContainingAll("the controller throws nothing", "bad (withheld)")
        .satisfies(
            failure ->
                assertThat(failure.getMessage() + failure.getCause()).doesNotContain("hunter2"));
  }
}
