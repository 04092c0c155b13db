package dev.podrace.explorer.internal.search;

import dev.podrace.explorer.internal.replay.ReadChain;
import dev.podrace.explorer.internal.replay.Stepper;
import dev.podrace.explorer.internal.state.Numbering;
import dev.podrace.explorer.internal.state.StateStore;
import dev.podrace.explorer.internal.state.StateVector;
import java.util.ArrayList;
import java.util.List;

/** Numbers the chains that one thread has met, and recalls how each is split by a write. */
final class Splits {
  private final Stepper stepper;
  private final Recall recall;
  private final StateStore store;
  private Numbering<ReadChain> chains = new Numbering<>();

  /** Two for each chain: without a wake-up, and with one. */
  private final List<Recall.Question> questions = new ArrayList<>();

  Splits(Stepper stepper, Recall recall, StateStore store) {
    this.store = store;
    this.stepper = stepper;
    this.recall = recall;
  }

  int numberOf(ReadChain chain) {
    int number = chains.numberOf(chain);
    if (2 * number == questions.size()) {
      questions.add(recall.newQuestion());
      questions.add(recall.newQuestion());
    }
    return number;
  }

  ReadChain chain(int number) {
    return chains.get(number);
  }

  /**
   * Returns the place of an answer: the count of branches, or 0 if the chain's start alone will do,
   * and then for each the number of reads and the bits that it flips.
   */
  int branches(int chain, StateVector after, int wakeUp) {
    Recall.Question question = questions.get(2 * chain + wakeUp);
    int answer = recall.find(question, after);
    return answer >= 0 ? answer : remember(question, chains.get(chain), after, wakeUp);
  }

  void forget() {
    chains = new Numbering<>();
    questions.clear();
  }

  private int remember(Recall.Question question, ReadChain chain, StateVector after, int wakeUp) {
    stepper.reads.clear();
    int[] branches = chain.split(stepper, after, wakeUp);
    int answer = recall.begin(question, after, stepper.reads);
    int count = branches.length == 1 && branches[0] == 0 ? 0 : branches.length;
    recall.append(count);
    for (int i = 0; i < count; i++) {
      recall.append(branches[i]);
      int flips = recall.appendZeros(store.words());
      int bits = (chain.positions[0] ^ chain.positions[branches[i]]) & ~wakeUp;
      store.layout.pack(chain.actor.slot, bits, recall.rows, flips, store.words());
    }
    return answer;
  }
}
