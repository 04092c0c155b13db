package dev.podrace.explorer.internal.replay;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a call returned or threw. Exceptions compare by class and message. */
public final class Reply {
  static final Reply NOTHING = returning(null);

  public final @Nullable Object value;
  public final @Nullable String error;

  private final @Nullable Throwable thrown;
  private int hash;

  private Reply(@Nullable Object value, @Nullable Throwable thrown) {
    this.value = value;
    this.thrown = thrown;
    this.error = thrown == null ? null : describe(thrown);
  }

  public static Reply returning(@Nullable Object value) {
    return new Reply(value, null);
  }

  public static Reply throwing(Throwable thrown) {
    return new Reply(null, thrown);
  }

  static String describe(Throwable thrown) {
    String type = thrown.getClass().getSimpleName();
    return thrown.getMessage() == null ? type : type + ": " + thrown.getMessage();
  }

  public @Nullable Object deliver() throws Throwable {
    if (thrown != null) {
      throw thrown;
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Reply that
        && Objects.equals(value, that.value)
        && Objects.equals(error, that.error);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Objects.hash(value, error);
    }
    return hash;
  }
}
