package dev.podrace.explorer;

import dev.podrace.explorer.Blueprint.Instruction;
import dev.podrace.explorer.Blueprint.Op;
import dev.podrace.explorer.Blueprint.Program;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translates {@link RandomBlueprints#basic} systems to Promela, with a {@code d_step} for each of
 * the explorer's steps. Compiling takes far longer than verifying, so one text holds many systems,
 * and the environment variable {@code SYSTEM} picks the one that runs.
 */
final class Promela {
  /** The program counter of disturbances, after those of the actors. */
  private static final int SPARE = 4;

  private final StringBuilder text = new StringBuilder();

  private Promela() {}

  /** Claim {@code i} is named {@code claim<i>}. */
  static String of(List<Blueprint> systems, List<Claim> claims) {
    Promela promela = new Promela();
    promela.line("byte c[%d], pc[%d], woken[%d];".formatted(Blueprint.CELLS, SPARE + 1, SPARE));
    promela.line("byte spent, chosen;");
    for (int i = 0; i < systems.size(); i++) {
      promela.processes("s" + i, systems.get(i));
    }
    promela.line("init { atomic {");
    promela.line("c_code { now.chosen = atoi(getenv(\"SYSTEM\")); };");
    promela.line("if");
    for (int i = 0; i < systems.size(); i++) {
      promela.line(":: chosen == " + i + " -> " + launch("s" + i, systems.get(i)));
    }
    promela.line("fi } }");
    for (int i = 0; i < claims.size(); i++) {
      promela.line("ltl claim" + i + " { " + claims.get(i).name() + " }");
    }
    return promela.text.toString();
  }

  private static String launch(String system, Blueprint blueprint) {
    StringBuilder launch = new StringBuilder();
    for (int i = 0; i < blueprint.actors().size(); i++) {
      Program actor = blueprint.actors().get(i);
      int woken = actor.startsWoken() && !actor.periodic() ? 1 : 0;
      launch.append("woken[%d] = %d; run %s_%s(); ".formatted(i, woken, system, actor.name()));
    }
    return launch + "run " + system + "_world()";
  }

  private void processes(String system, Blueprint blueprint) {
    for (int i = 0; i < blueprint.actors().size(); i++) {
      Program actor = blueprint.actors().get(i);
      line("proctype " + system + "_" + actor.name() + "() { do");
      actor(actor, i);
      line("od }");
    }
    // This process can always idle. So fairness forces no disturbance, and a system that has
    // stopped stutters for ever.
    line("proctype " + system + "_world() { do");
    step("pc[" + SPARE + "] == 0", "skip");
    for (Program disturbance : blueprint.disturbances()) {
      wholeRun("spent < " + blueprint.budget(), "spent++", disturbance, SPARE);
    }
    line("od }");
  }

  /** {@code pc} is the next instruction's index plus 1, or 0 between runs. */
  private void actor(Program actor, int self) {
    String pc = "pc[" + self + "]";
    String woken = "woken[" + self + "]";
    if (actor.atomic()) {
      wholeRun(actor.periodic() ? pc + " == 0" : woken, woken + " = 0", actor, self);
      return;
    }
    if (!actor.periodic()) {
      step(pc + " == 0 && " + woken, woken + " = 0; " + pc + " = 1");
    }
    for (int at = 0; at < actor.code().size(); at++) {
      Instruction instruction = actor.code().get(at);
      String here = pc + (at == 0 && actor.periodic() ? " <= " : " == ") + (at + 1);
      step(here + blocking(instruction), effect(instruction, pc));
    }
  }

  private void wholeRun(String guard, String prologue, Program program, int self) {
    String pc = "pc[" + self + "]";
    List<Instruction> code = program.code();
    String body =
        IntStream.range(0, code.size())
            .mapToObj(at -> either(pc + " == " + (at + 1), effect(code.get(at), pc), "skip"))
            .collect(Collectors.joining("; "));
    step(guard + blocking(code.get(0)), prologue + "; " + pc + " = 1; " + body);
  }

  private static String blocking(Instruction instruction) {
    return instruction.op() == Op.AWAIT ? " && " + matches(instruction) : "";
  }

  private static String effect(Instruction instruction, String pc) {
    String next = pc + " = " + (instruction.next() + 1);
    String otherwise = pc + " = " + (instruction.otherwise() + 1);
    String assign = "c[" + instruction.cell() + "] = ";
    String wake = "woken[" + instruction.actor() + "] = 1; ";
    int value = instruction.value();
    return switch (instruction.op()) {
      case TEST -> either(matches(instruction), next, otherwise);
      case ADVANCE ->
          either(
              matches(instruction),
              assign + ((value + 1) % Blueprint.VALUES) + "; " + next,
              otherwise);
      case SET -> assign + value + "; " + next;
      case AWAIT -> next;
      case SIGNAL -> assign + value + "; " + wake + next;
      case WAKE -> wake + next;
      case SUM, COPY, RESTART, ARM, CANCEL ->
          throw new IllegalArgumentException("not basic: " + instruction);
    };
  }

  private static String matches(Instruction instruction) {
    return "c[" + instruction.cell() + "] == " + instruction.value();
  }

  private static String either(String condition, String then, String otherwise) {
    return "if :: " + condition + " -> " + then + " :: else -> " + otherwise + " fi";
  }

  private void step(String guard, String body) {
    line(":: d_step { " + guard + " -> " + body + " }");
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
