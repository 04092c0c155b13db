package dev.podrace.junit.internal.store;

import dev.podrace.kube.api.type.Trees;
import dev.podrace.model.api.Name;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An object, a request or a reply, in which each resourceVersion is a rank among the versions of
 * one object, its owner. Equal texts are one instance.
 */
public final class Text {
  /** What texts share that differ in their ranks alone. */
  static final class Form {
    private final List<String> pieces;
    private final int[] owners;
    private final Texts texts;
    private final Map<String, Text> instances = new HashMap<>();
    private final Map<String, Boolean> words = new HashMap<>();

    Form(List<String> pieces, int[] owners, Texts texts) {
      this.pieces = pieces;
      this.owners = owners;
      this.texts = texts;
    }

    /** Takes a character for each rank. */
    Text with(String ranks) {
      return instances.computeIfAbsent(ranks, any -> new Text(this, ranks));
    }
  }

  private final Form form;
  private final String ranks;
  private @Nullable Tree tree;
  private @Nullable Name name;
  private @Nullable Text body;

  private Text(Form form, String ranks) {
    this.form = form;
    this.ranks = ranks;
  }

  /** Sets, for each owner, the bits of the ranks that it has here. */
  public void markRanks(long[] used) {
    for (int i = 0; i < form.owners.length; i++) {
      used[form.owners[i]] |= 1L << ranks.charAt(i);
    }
  }

  /** Returns it with the rank that the function gives for each owner and rank. */
  public Text reranked(IntBinaryOperator change) {
    char[] next = new char[form.owners.length];

    for (int i = 0; i < next.length; i++) {
      next[i] = (char) change.applyAsInt(form.owners[i], ranks.charAt(i));
    }
    String key = new String(next);
    return key.equals(ranks) ? this : form.with(key);
  }

  public boolean mentions(String word) {
    return form.words.computeIfAbsent(
        word, any -> form.pieces.stream().anyMatch(piece -> piece.contains(word)));
  }

  /** Returns it as changed by a function of its characters. */
  public Text edited(UnaryOperator<String> change) {
    return form.texts.of(change.apply(toString()));
  }

  /** Reads a text that is JSON. */
  public Tree tree() {
    if (tree == null) {
      tree = Trees.parse(toString());
    }
    return tree;
  }

  /** Returns the status code of a text that is a reply. */
  public int code() {
    return Http.codeOf(form.pieces.get(0));
  }

  /** Returns the body of a text that is a reply. */
  public Text body() {
    if (body == null) {
      body = edited(Http::bodyOf);
    }
    return body;
  }

  /** Returns the name of a text that is an object. */
  public Name name() {
    if (name == null) {
      name = Meta.key(tree());
    }
    return name;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(form.pieces.get(0));
    for (int i = 0; i < form.owners.length; i++) {
      text.append(form.texts.version(form.owners[i], ranks.charAt(i)))
          .append(form.pieces.get(i + 1));
    }
    return text.toString();
  }
}
