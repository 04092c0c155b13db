package dev.podrace.model.driver;

/**
 * A stretch of a pass: sequential code that calls the components and ports in {@code P}.
 *
 * <p>A stage is a record. Its fields are all that the pass remembers of its earlier calls, and the
 * first stage of a pass is also the pass's name. It must be deterministic and start no thread.
 */
public interface Stage<P> {
  /** Does this stage's work, and returns the next stage or {@link #done}. */
  Stage<P> run(P parts);

  /** Returns what ends a pass. */
  static <P> Stage<P> done() {
    return new Done<>();
  }

  /** The end of a pass. */
  record Done<P>() implements Stage<P> {
    @Override
    public Stage<P> run(P parts) {
      return this;
    }
  }
}
