package dev.podrace.spec.world;

import dev.podrace.model.loop.ProbeOnce;
import dev.podrace.model.loop.Relist;
import dev.podrace.model.loop.StatusWrite;
import dev.podrace.model.loop.SyncLoop;
import dev.podrace.model.loop.Timeouts;
import java.util.function.Consumer;

/** The bounds that make passes coarser, or leave them out. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
public enum Grain implements Bound {
  ATOMIC_RELIST("a relist is atomic", cast -> cast.makeAtomic(Relist.class)),
  ATOMIC_SYNC_LOOP(
      "an iteration of the sync loop is atomic", cast -> cast.makeAtomic(SyncLoop.class)),
  PROMPT_STATUS(
      "a status is written as soon as it is computed, and a worker is atomic from one status to the next",
      Cast::writeStatusesAtOnce),
  ATOMIC_STATUS_WRITE("a status write is atomic", cast -> cast.makeAtomic(StatusWrite.class)),
  ATOMIC_PROBES("a probe is atomic", cast -> cast.makeAtomic(ProbeOnce.class)),
  NO_RESYNC(
      "no periodic resync, which would hide a lost wake-up",
      cast -> cast.leaveOut(Timeouts.Resync.class)),
  NO_BACK_OFF_RESET(
      "a back-off is never reset", cast -> cast.leaveOut(Timeouts.BackOffReset.class)),
  /** They never rest, so they would multiply the states of every search. */
  NO_WATCHDOGS(
      "the health watchdogs run only in a runtime outage",
      cast ->
          cast.leaveOut(Timeouts.SyncLoopWatchdog.class).leaveOut(Timeouts.RelistWatchdog.class));

  private final String phrase;
  private final Consumer<Cast> change;

  Grain(String phrase, Consumer<Cast> change) {
    this.phrase = phrase;
    this.change = change;
  }

  /** Says whether it makes a pass atomic. */
  public boolean isCoarse() {
    return compareTo(ATOMIC_PROBES) <= 0;
  }

  @Override
  public String phrase() {
    return phrase;
  }

  @Override
  public void narrow(ExploredNode node) {
    change.accept(node.cast);
  }
}
