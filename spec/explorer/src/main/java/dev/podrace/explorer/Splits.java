package dev.podrace.explorer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the chains that one thread has met, and recalls how each is split by a write. */
final class Splits {
  private final Stepper stepper;
  private final Recall recall;
  private final StateStore store;
  private final Map<ReadChain, Integer> numbers = new HashMap<>();
  private final List<ReadChain> chains = new ArrayList<>();

  /** Two for each chain: without a wake-up, and with one. */
  private final List<Recall.Question> questions = new ArrayList<>();

  Splits(Stepper stepper, Recall recall, StateStore store) {
    this.store = store;
    this.stepper = stepper;
    this.recall = recall;
  }

  int numberOf(ReadChain chain) {
    Integer number = numbers.get(chain);
    if (number == null) {
      number = chains.size();
      numbers.put(chain, number);
      chains.add(chain);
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
  int branches(int chain, int[] after, int wakeUp) {
    Recall.Question question = questions.get(2 * chain + wakeUp);
    int answer = recall.find(question, after);
    return answer >= 0 ? answer : remember(question, chains.get(chain), after, wakeUp);
  }

  void forget() {
    numbers.clear();
    chains.clear();
    questions.clear();
  }

  private int remember(Recall.Question question, ReadChain chain, int[] after, int wakeUp) {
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
