package dev.podrace.example.blog;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.podrace.junit.Fault;
import dev.podrace.junit.Interleavings;
import dev.podrace.junit.OperatorSdk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class BlogReconcilerTest {
  private static final Blog BLOG = new Blog();
  private static final ConfigMap INDEX =
      new ConfigMapBuilder().withNewMetadata().withName("index").endMetadata().build();

  static {
    BLOG.setMetadata(new ObjectMetaBuilder().withName("news").build());
    BLOG.setSpec(new Blog.Spec("Hello"));
  }

  private static void starts(Mistake mistake) {
    Interleavings.of(BLOG, INDEX)
        .controller(OperatorSdk.reconciler(() -> new BlogReconciler(mistake)))
        .allow(1, Fault.API_FAILURE)
        .always("one pod at most", pods -> pods.size() <= 1)
        .eventually("the blog is ready", Blog.class, blogs -> isReady(blogs.get(0)))
        .check();
  }

  private static void goes(Mistake mistake) {
    Interleavings.of(BLOG, INDEX)
        .controller(OperatorSdk.reconciler(() -> new BlogReconciler(mistake)))
        .meanwhile("the user deletes it", client -> client.resource(BLOG).delete())
        .always(
            "the blog outlasts its pod",
            Blog.class,
            Pod.class,
            (blogs, pods) -> pods.isEmpty() || !blogs.isEmpty())
        .eventually("only the index is left", ConfigMap.class, maps -> maps.size() == 1)
        .check();
  }

  private static void shares(Mistake mistake) {
    Interleavings.of(BLOG, INDEX)
        .controller(OperatorSdk.reconciler(() -> new BlogReconciler(mistake)))
        .meanwhile(
            "somebody lists a shop",
            client ->
                client
                    .configMaps()
                    .withName("index")
                    .edit(index -> index.edit().addToData("shop", "listed").build()))
        .eventually("both are listed", ConfigMap.class, maps -> maps.get(0).getData().size() == 2)
        .check();
  }

  private static boolean isReady(Blog blog) {
    return blog.getStatus() != null && blog.getStatus().ready();
  }

  private static void assertCaught(Mistake mistake, Consumer<Mistake> check, String rule) {
    String story =
        String.valueOf(
            assertThrows(AssertionError.class, () -> check.accept(mistake)).getMessage());
    System.out.println(story);
    assertTrue(story.startsWith("Broken: " + rule), story);
  }

  @Test
  void aStaleCacheMakesADuplicate() {
    assertCaught(Mistake.DUPLICATE, BlogReconcilerTest::starts, "one pod at most");
  }

  @Test
  void aPodThatIsNotWatchedWakesNobody() {
    assertCaught(Mistake.LOST_WAKE_UP, BlogReconcilerTest::starts, "the blog is ready");
  }

  @Test
  void aPageWithNoOwnerIsLeftBehind() {
    assertCaught(Mistake.LEAK, BlogReconcilerTest::goes, "only the index is left");
  }

  @Test
  void aWriteWithNoVersionUndoesAnother() {
    assertCaught(Mistake.LOST_UPDATE, BlogReconcilerTest::shares, "both are listed");
  }

  @Test
  void aFinalizerThatGoesEarlyLeavesThePodRunning() {
    assertCaught(Mistake.EARLY_FINALIZER, BlogReconcilerTest::goes, "the blog outlasts its pod");
  }

  @Test
  void theMendedReconcilerKeepsEveryRule() {
    starts(Mistake.NONE);
    goes(Mistake.NONE);
    shares(Mistake.NONE);
  }
}
