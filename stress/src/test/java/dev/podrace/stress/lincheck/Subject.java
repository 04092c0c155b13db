package dev.podrace.stress.lincheck;

/** What takes the calls of one run: shipped code, a broken twin or a specification. */
public interface Subject<C> {
  /** Makes the call, and returns its result. */
  Object take(Call<C> call);

  /** Returns a subject that makes each call on this object. */
  static <C> Subject<C> of(C target) {
    return new Direct<>(target);
  }

  /** A class and not a lambda, since Lincheck finds what to instrument by walking fields. */
  final class Direct<C> implements Subject<C> {
    private final C target;

    private Direct(C target) {
      this.target = target;
    }

    @Override
    public Object take(Call<C> call) {
      return call.action().apply(target);
    }
  }
}
