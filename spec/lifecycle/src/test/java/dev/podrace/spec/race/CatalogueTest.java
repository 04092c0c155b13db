package dev.podrace.spec.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podrace.model.cell.Lists;
import dev.podrace.spec.rule.NodeRules;
import dev.podrace.spec.rule.Rule;
import dev.podrace.spec.world.Effort;
import dev.podrace.spec.world.World;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  @Test
  void idsAreDistinctAndEachRacesRuleIsListed() {
    assertThat(
            Stream.concat(
                Lists.concat(Catalogue.races(), Catalogue.suspects()).stream().map(Race::id),
                Catalogue.surveys().stream().map(Survey::id)))
        .doesNotHaveDuplicates();
    assertThat(Catalogue.rules()).extracting(Rule::id).doesNotHaveDuplicates();
    assertThat(Catalogue.rules()).containsAll(Catalogue.races().stream().map(Race::rule).toList());
  }

  @Test
  void allFourIsUnderEveryRuleOfANodeAtFullGrain() {
    World world = Surveys.allFour().scenario().build(Effort.DEFAULT);

    assertThat(world.model().rules())
        .containsExactlyElementsOf(NodeRules.all().stream().map(Rule::id).toList());
    assertThat(world.bounds()).noneMatch(bound -> bound.contains("atomic"));
  }

  @Test
  void theShapesHaveEveryPairOfFeatures() {
    List<Set<Feature>> shapes = Shapes.covering();
    for (Feature one : Feature.values()) {
      assertThat(Stream.of(Feature.values()).filter(one::goesWith))
          .isNotEmpty()
          .allMatch(
              other -> shapes.stream().anyMatch(shape -> shape.containsAll(List.of(one, other))));
    }
  }
}
