package dev.podrace.cli;

import dev.podrace.cli.check.Library;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = {
      "Print a completion script for bash and zsh.",
      "To use it: source <(podrace completion)"
    })
final class CompletionCommand implements Callable<Integer> {
  private static final Set<String> FILE_LABELS = Set.of("FILE", "MANIFEST", "DIR");

  private final Library library;
  private final Console console;

  @Spec CommandSpec self = CommandSpec.create();

  CompletionCommand(Library library, Console console) {
    this.library = library;
    this.console = console;
  }

  @Override
  public Integer call() {
    CommandSpec podrace = self.root();
    console.out().print(AutoComplete.bash(podrace.name(), new CommandLine(outline(podrace))));
    return Exit.OK.code;
  }

  /** picocli completes by type, and our commands take both races and files as plain strings. */
  private CommandSpec outline(CommandSpec command) {
    CommandSpec outline = CommandSpec.create().name(command.name());
    for (OptionSpec option : command.options()) {
      OptionSpec.Builder copy = option.toBuilder().scopeType(CommandLine.ScopeType.LOCAL);
      outline.addOption(
          FILE_LABELS.contains(option.paramLabel())
              ? OptionSpec.builder(option.names()).type(Path.class).build()
              : copy.build());
    }
    for (PositionalParamSpec parameter : command.positionalParameters()) {
      String label = parameter.paramLabel();
      PositionalParamSpec.Builder copy =
          PositionalParamSpec.builder().paramLabel(label).index(parameter.index());
      if (label.equals("RACE")) {
        outline.addPositional(copy.type(List.class).completionCandidates(library.ids()).build());
      } else if (FILE_LABELS.contains(label)) {
        outline.addPositional(copy.type(List.class).auxiliaryTypes(Path.class).build());
      }
    }
    command
        .subcommands()
        .forEach((name, each) -> outline.addSubcommand(name, outline(each.getCommandSpec())));
    return outline;
  }
}
