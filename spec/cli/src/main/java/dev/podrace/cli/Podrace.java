package dev.podrace.cli;

import dev.podrace.cli.audit.AuditCommand;
import dev.podrace.cli.check.CheckCommand;
import dev.podrace.cli.check.ExplainCommand;
import dev.podrace.cli.check.HistoriesCommand;
import dev.podrace.cli.check.Library;
import dev.podrace.cli.check.ListCommand;
import dev.podrace.cli.check.ReplayCommand;
import dev.podrace.cli.io.BadInput;
import dev.podrace.cli.io.Build;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.report.ReportCommand;
import dev.podrace.cli.run.ClusterCommand;
import dev.podrace.cli.run.NodeCommand;
import dev.podrace.cli.run.RunCommand;
import dev.podrace.kube.ManifestException;
import dev.podrace.kube.cluster.ClusterServer;
import dev.podrace.kube.text.TextException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: it registers the commands, and turns every failure into a message. */
@Command(
    name = "podrace",
    scope = CommandLine.ScopeType.INHERIT,
    abbreviateSynopsis = true,
    mixinStandardHelpOptions = true,
    versionProvider = Podrace.Version.class,
    description = "Checks every interleaving of the kubelet's pod lifecycle.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:all is as it should be",
      "1:a rule is broken, or a race gave the wrong verdict",
      "2:bad usage or input, or output that cannot be written",
      "3:incomplete: no verdict"
    })
public final class Podrace {
  private static final int NARROWEST_HELP = 80;

  private Podrace() {}

  /** Runs one command and exits. */
  public static void main(String[] args) {
    Console console = Console.ofProcess();
    if (args.length > 0 && args[0].equals("cluster")) {
      // The catalogue and the other commands would take as long to load as the cluster to start.
      ClusterServer.prepare();
      System.exit(
          execute(
              new CommandLine(new Podrace()).addSubcommand(new ClusterCommand(console)),
              console,
              args));
    }
    System.exit(run(Library.shipped(), console, args));
  }

  /** Runs one command. Output that was lost, as on a full disk, is an error whatever it said. */
  public static int run(Library library, Console console, String... args) {
    int status = execute(commands(library, console), console, args);
    boolean lost = console.out().checkError();
    if (lost) {
      console.complain(
          "standard output: cannot be written: the disk is full, or the pipe is closed");
    }
    return console.err().checkError() || lost ? Exit.BAD_INPUT.code : status;
  }

  private static CommandLine commands(Library library, Console console) {
    return new CommandLine(new Podrace())
        .addSubcommand(new ListCommand(library, console))
        .addSubcommand(new CheckCommand(library, console))
        .addSubcommand(new ReportCommand(console))
        .addSubcommand(new ExplainCommand(library, console))
        .addSubcommand(new ReplayCommand(library, console))
        .addSubcommand(new AuditCommand(library, console))
        .addSubcommand(new RunCommand(console))
        .addSubcommand(new NodeCommand(console))
        .addSubcommand(new ClusterCommand(console))
        .addSubcommand(new HistoriesCommand(library, console))
        .addSubcommand(new CompletionCommand(library, console))
        .addSubcommand(new CommandLine.HelpCommand());
  }

  private static int execute(CommandLine line, Console console, String... args) {
    line.setExpandAtFiles(false)
        .setUsageHelpWidth(Math.max(NARROWEST_HELP, console.width()))
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setOut(console.out())
        .setErr(console.err())
        .setParameterExceptionHandler((e, unused) -> misuse(e, console))
        .setExecutionExceptionHandler((e, command, parsed) -> failure(e, console));
    try {
      if (args.length == 0) {
        line.usage(console.err());
        return Exit.BAD_INPUT.code;
      }
      return line.execute(args);
    } catch (VirtualMachineError | AssertionError | LinkageError e) {
      return failure(e, console);
    }
  }

  private static int misuse(ParameterException e, Console console) {
    console.complain(String.valueOf(e.getMessage()));
    if (e instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      console.complain("did you mean " + unmatched.getSuggestions().get(0) + "?");
    }
    CommandLine at = e.getCommandLine();
    console.complain(
        "for help: "
            + (at.getParent() == null
                ? console.command("--help")
                : console.command(at.getCommandName(), "--help")));
    return Exit.BAD_INPUT.code;
  }

  private static int failure(Throwable e, Console console) {
    if (e instanceof BadInput || e instanceof ManifestException || e instanceof TextException) {
      console.complain(String.valueOf(e.getMessage()));
      return Exit.BAD_INPUT.code;
    }
    if (e instanceof OutOfMemoryError) {
      console.complain("out of memory; give Java more, as in PODRACE_JAVA_OPTS=-Xmx8g");
    } else if (console.environment().containsKey("PODRACE_DEBUG")) {
      e.printStackTrace(console.err());
    } else {
      console.complain("internal error: " + e + " (PODRACE_DEBUG=1 shows where)");
    }
    return Exit.INCOMPLETE.code;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"podrace " + Build.version()};
    }
  }
}
