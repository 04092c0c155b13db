package dev.podrace.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podrace.cli.io.Console;
import dev.podrace.cli.io.Exit;
import dev.podrace.cli.io.Json;
import dev.podrace.kube.Manifests;
import dev.podrace.spec.risk.Assessment;
import dev.podrace.spec.risk.Risk;
import dev.podrace.spec.world.Effort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The document that {@code check --json} prints. */
final class CheckJson implements CheckReport {
  private final Console console;
  private final ObjectNode document = Json.document("podrace-check");
  private final ArrayNode results = document.putArray("results");
  private final List<Outcome> outcomes = new ArrayList<>();
  private final ArrayNode repairs = document.putArray("repairs");
  private final ArrayNode risks = document.putArray("risks");

  CheckJson(Console console, Effort effort, List<String> notes) {
    this.console = console;
    document.put(
        "budget", effort.budget().isPresent() ? Integer.valueOf(effort.budget().getAsInt()) : null);
    document.put("deep", effort.deep()).put("concurrency", Json.name(effort.concurrency()));
    document.set("notes", Json.tree(notes));
  }

  @Override
  public void add(Outcome outcome, Optional<Path> saved) {
    outcomes.add(outcome);
    ObjectNode result = result(outcome, saved);
    if (outcome.trace() != null && outcome.exit() != Exit.OK) {
      result.set("counterexample", TraceFormat.write(outcome.trace()));
    }
    (outcome.check().repair() == null ? results : repairs).add(result);
    Manifests.Entry pod = outcome.check().pod();
    if (pod != null && outcome.assessment() != null) {
      outcome.assessment().risks().forEach(risk -> add(pod, risk));
      result.set("unjudged", Json.tree(outcome.assessment().unjudged()));
      document.set("riskBounds", Json.tree(Assessment.BOUNDS));
    }
  }

  private void add(Manifests.Entry pod, Risk risk) {
    risks
        .addObject()
        .put("id", risk.id())
        .put("workload", pod.manifest().name().name())
        .put("kind", pod.written().kind())
        .put("namespace", pod.manifest().name().namespace())
        .put("location", pod.location())
        .put("message", risk.summary() + " " + risk.advice())
        .put("advice", risk.advice())
        .put("assumes", risk.assumes())
        .set("steps", Json.tree(risk.steps()));
  }

  @Override
  public void finish(int notRun) {
    if (notRun > 0) {
      document.withArrayProperty("notes").add(CheckReport.stoppedEarly(notRun));
    }
    document.set("idleRules", Json.tree(Outcome.idleRules(outcomes)));
    console.out().print(Json.text(document));
  }

  static ObjectNode result(Outcome outcome, Optional<Path> saved) {
    Check check = outcome.check();
    ObjectNode result =
        Json.MAPPER
            .createObjectNode()
            .put("race", check.race())
            .put("variant", check.variant())
            .put("kubelet", check.kubelet().label())
            .put("verdict", Json.name(outcome.verdict()))
            .put("rule", outcome.rule())
            .put("budget", outcome.rung().budget())
            .put("states", outcome.size().states())
            .put("transitions", outcome.size().transitions())
            .put("millis", outcome.time().toMillis())
            .put("steps", outcome.trace() == null ? 0 : outcome.trace().steps().size())
            .put("ok", outcome.exit() == Exit.OK);
    result.set("bounds", Json.tree(outcome.bounds()));
    if (check.repair() != null) {
      result.put("repair", check.repair());
    }
    if (check.pod() != null) {
      result.put("namespace", check.pod().manifest().name().namespace());
      result.put("order", Json.name(outcome.rung().order()));
      outcome.advice().ifPresent(advice -> result.put("advice", advice));
      result.set("unmodelled", Json.tree(check.pod().unmodelled()));
    }
    if (outcome.exit() != Exit.OK) {
      result.put("problem", outcome.problem());
    }
    saved.ifPresent(file -> result.put("saved", file.toString()));
    return result;
  }
}
