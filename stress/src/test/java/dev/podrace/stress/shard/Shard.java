package dev.podrace.stress.shard;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Part {@code index} of {@code count}, counted from 1, as in {@code podrace check --shard}. */
public record Shard(int index, int count) {
  /** The system property, or JUnit configuration parameter, that chooses one. */
  static final String PROPERTY = "stress.shard";

  private static final Pattern FORM = Pattern.compile("(\\d{1,4})/(\\d{1,4})");

  /**
   * Gives a test one invocation for each shard, so that it can deal out work that is cheaper in
   * bulk. Each shard runs exactly one of them.
   */
  public static final class Batches implements ArgumentsProvider {
    @Override
    public Stream<Arguments> provideArguments(
        ParameterDeclarations parameters, ExtensionContext context) {
      int count = chosenIn(context).count();
      return IntStream.rangeClosed(1, count).mapToObj(i -> Arguments.of(new Shard(i, count)));
    }
  }

  /** Returns the shard that this run is. */
  public static Shard chosenIn(ExtensionContext context) {
    return parse(context.getConfigurationParameter(PROPERTY).orElse("1/1"));
  }

  static Shard parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (parts.matches()) {
      Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      if (shard.index >= 1 && shard.index <= shard.count) {
        return shard;
      }
    }
    throw new IllegalArgumentException(
        PROPERTY + " must be I/N with I from 1 to N, as in 1/4, but is '" + text + "'");
  }

  /** Returns this shard's items. They are dealt out in turn. */
  public <T> List<T> of(List<T> all) {
    return IntStream.range(0, all.size()).filter(this::owns).mapToObj(all::get).toList();
  }

  boolean owns(long number) {
    return Math.floorMod(number, count) == index - 1;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
