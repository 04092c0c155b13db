package dev.podrace.kube.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.api.tree.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The edge answers each series of requests as kube-apiserver 1.34 did. */
class RecordedRequestsIT {
  private static final int SERIES = 8;

  /** The differences that docs/cluster.md lists. */
  private static final Pattern KNOWN =
      Pattern.compile(
          // A write that changes no more than the time or the order of managers makes a version
          // there.
          "\\d+ (PATCH|PUT) \\S+/(jobs/|./scale).* \\.newVersion: Kubernetes has true, and we have false"
              // Scaling can split a manager's entry in two there, and the next write loses one.
              + "|.* Update \\.fieldsV1\\.f:spec\\.f:replicas: Kubernetes has null, and we have \\{}"
              // Applying the status of a service that does not exist tries to create it there.
              + "|\\d+ PATCH \\S+/services/./status\\S+ application/apply-patch.* (\\.code: Kubernetes has 422, and we have 404|\\.reply\\.(causes|reason): .*)");

  @TestFactory
  Stream<DynamicTest> eachReplyIsTheRealServers() throws IOException {
    Tree recorded = Recordings.read("requests");
    return IntStream.range(0, SERIES)
        .mapToObj(
            seed ->
                DynamicTest.dynamicTest(
                    "seed " + seed,
                    () -> {
                      RequestSeries series = new RequestSeries(Api.bare(), seed);
                      series.install();
                      List<Tree> ours = series.play();
                      assertThat(
                              IntStream.range(0, RequestSeries.LENGTH)
                                  .boxed()
                                  .flatMap(
                                      i ->
                                          Recordings.differences(
                                              i + " " + ours.get(i).get("request").text() + " ",
                                              recorded.get(seed).get(i),
                                              ours.get(i)))
                                  .filter(KNOWN.asMatchPredicate().negate()))
                          .isEmpty();
                    }));
  }

  @Test
  @EnabledIfSystemProperty(named = Recordings.PROPERTY, matches = ".+")
  void record() throws Exception {
    Api real = Api.of(Api.configIn(System.getProperty(Recordings.PROPERTY)));
    new RequestSeries(real, 0).install();
    // For its first seconds, a real server holds back each creation of a new kind.
    Thread.sleep(6000);
    List<List<Tree>> all = new ArrayList<>();
    for (int seed = 0; seed < SERIES; seed++) {
      all.add(new RequestSeries(real, seed).play());
    }
    Recordings.write("requests", Tree.of(all));
  }
}
