package dev.podrace.cli.check;

import static java.util.Objects.requireNonNullElse;

import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.KubeletOption;
import dev.podrace.cli.io.Screen;
import dev.podrace.cli.io.Text;
import dev.podrace.kube.Manifests;
import dev.podrace.spec.history.Histories;
import dev.podrace.spec.history.StatusGraph;
import dev.podrace.spec.release.Profile;
import dev.podrace.spec.scenario.Ladder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "histories",
    sortOptions = false,
    description = "Print what a pod's status can show, and how it comes about.")
public final class HistoriesCommand implements Callable<Integer> {
  private static final List<String> FORMATS = List.of("summary", "text", "json", "mermaid");

  private final Library library;
  private final Console console;

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "MANIFEST",
      required = true,
      description = "A YAML or JSON file with one pod or workload; - is standard input.")
  Path file = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "summary (the default), text for every status, json or mermaid.")
  String output = "summary";

  @Option(
      names = "--reach",
      paramLabel = "WORDS",
      description =
          "Print the shortest history that ends in a status with all these words, such as"
              + " 'Failed,OOMKilled'.")
  @Nullable String reach;

  @Option(names = "--full", description = Screen.FULL_HELP)
  boolean full;

  @Option(names = "--json", description = "The same as -o json.")
  boolean json;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Allow N disturbances in a run (default: as many as fit in a minute, up to 2).")
  @Nullable Integer budget;

  @Option(
      names = "--order",
      paramLabel = LadderOptions.ORDER_LABEL,
      description = LadderOptions.ORDER_HELP)
  @Nullable String order;

  @Mixin KubeletOption kubelet = new KubeletOption();

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description =
          "Give up on a search beyond N states (default: at the limit of work, or at 5,000,000).")
  @Nullable Long maxStates;

  public HistoriesCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    if (!FORMATS.contains(output)) {
      throw new BadInput("--output must be summary, text, json or mermaid, not '" + output + "'");
    }
    if (reach != null && (json || !output.equals("summary") || reach.isBlank())) {
      throw new BadInput("--reach takes the words of a status, and prints text alone");
    }
    SearchOptions.requireLimits(budget, maxStates);
    Profile profile = kubelet.named().orElse(Profile.KUBELET_1_34);
    // Reading the statuses off a search takes about as long as the search.
    Ladder ladder =
        Ladder.of(budget, LadderOptions.parse(order), maxStates != null, Ladder.WORK / 2);
    long states = requireNonNullElse(maxStates, Histories.MAX_STATES);
    Screen screen = new Screen(console, full);
    Manifests.Entry pod = onlyPod(screen);
    Ladder.Attempt<Histories> best =
        Histories.largest(ladder, pod.manifest(), pod.exposure(), profile, states);
    Histories histories = best.result();
    if (reach != null) {
      return new ShortestHistory(screen, histories).print(reach).code;
    }
    StatusGraph graph = StatusGraph.of(histories);
    HistoriesOutput printer = new HistoriesOutput(console, pod, best.rung(), histories, graph);
    switch (json ? "json" : output) {
      case "json" -> printer.json();
      case "mermaid" -> printer.mermaid();
      case "text" -> printer.text();
      default ->
          screen.show(to -> new HistoriesOutput(to, pod, best.rung(), histories, graph).summary());
    }
    if (!histories.isComplete()) {
      console.complain(
          "incomplete: the search passed "
              + Text.number(states)
              + " states, so some statuses are missing");
    }
    return (histories.isComplete() ? Exit.OK : Exit.INCOMPLETE).code;
  }

  private Manifests.Entry onlyPod(Screen screen) {
    Manifests read = CheckCommand.read(file, console).requirePod();
    if (read.pods().size() > 1) {
      throw new BadInput(
          read.pods().get(1).location() + ": is a second pod, and histories takes one");
    }
    screen.note(read.notes());
    return library.requireSmallEnough(read.pods().get(0));
  }
}
