package dev.podrace.stress.jcstress;

import dev.podrace.model.assembly.Parts;
import dev.podrace.stress.meeting.WholePasses;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A {@link PassRace} for each pair of the four activities. */
public final class Pairs {
  private Pairs() {}

  @JCStressTest
  @State
  public static class RelistAndSetUp extends PassRace {
    private static final Plan PLAN = new Plan(WholePasses.RELIST_AND_SET_UP, Parts.CACHE);

    public RelistAndSetUp() {
      super(PLAN);
    }

    @Actor
    public void relist() {
      perform(0);
    }

    @Actor
    public void setUp() {
      perform(1);
    }

    @Arbiter
    public void ending(LL_Result result) {
      judge(result);
    }
  }

  @JCStressTest
  @State
  public static class RelistAndDeletion extends PassRace {
    private static final Plan PLAN = new Plan(WholePasses.RELIST_AND_DELETION, Parts.CACHE);

    public RelistAndDeletion() {
      super(PLAN);
    }

    @Actor
    public void relist() {
      perform(0);
    }

    @Actor
    public void deletion() {
      perform(1);
    }

    @Arbiter
    public void ending(LL_Result result) {
      judge(result);
    }
  }

  @JCStressTest
  @State
  public static class RelistAndStatus extends PassRace {
    private static final Plan PLAN = new Plan(WholePasses.RELIST_AND_STATUS, Parts.CACHE);

    public RelistAndStatus() {
      super(PLAN);
    }

    @Actor
    public void relist() {
      perform(0);
    }

    @Actor
    public void status() {
      perform(1);
    }

    @Arbiter
    public void ending(LL_Result result) {
      judge(result);
    }
  }

  @JCStressTest
  @State
  public static class SetUpAndDeletion extends PassRace {
    private static final Plan PLAN = new Plan(WholePasses.SET_UP_AND_DELETION, Parts.WORKERS);

    public SetUpAndDeletion() {
      super(PLAN);
    }

    @Actor
    public void setUp() {
      perform(0);
    }

    @Actor
    public void deletion() {
      perform(1);
    }

    @Arbiter
    public void ending(LL_Result result) {
      judge(result);
    }
  }

  @JCStressTest
  @State
  public static class SetUpAndStatus extends PassRace {
    private static final Plan PLAN = new Plan(WholePasses.SET_UP_AND_STATUS, Parts.STATUSES);

    public SetUpAndStatus() {
      super(PLAN);
    }

    @Actor
    public void setUp() {
      perform(0);
    }

    @Actor
    public void status() {
      perform(1);
    }

    @Arbiter
    public void ending(LL_Result result) {
      judge(result);
    }
  }

  @JCStressTest
  @State
  public static class DeletionAndStatus extends PassRace {
    private static final Plan PLAN = new Plan(WholePasses.DELETION_AND_STATUS, Parts.STATUSES);

    public DeletionAndStatus() {
      super(PLAN);
    }

    @Actor
    public void deletion() {
      perform(0);
    }

    @Actor
    public void status() {
      perform(1);
    }

    @Arbiter
    public void ending(LL_Result result) {
      judge(result);
    }
  }
}
