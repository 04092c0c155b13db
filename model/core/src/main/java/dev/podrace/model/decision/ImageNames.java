package dev.podrace.model.decision;

import java.util.regex.Pattern;

/** Decides whether a text names an image. The API server takes any. */
public final class ImageNames {
  private static final int LONGEST = 1024;
  private static final String HOST =
      "(?:[A-Za-z0-9](?:[A-Za-z0-9.-]*[A-Za-z0-9])?|\\[[0-9A-Fa-f:]+])(?::\\d+)?";
  private static final String PART = "[a-z0-9]++(?:(?:\\.|__?|-++)[a-z0-9]++)*+";
  private static final Pattern NAME =
      Pattern.compile(
          "(?:"
              + HOST
              + "/)?"
              + PART
              + "(?:/"
              + PART
              + ")*+(?::\\w[\\w.-]{0,127})?(?:@[A-Za-z][A-Za-z0-9+._-]*:\\p{XDigit}{32,})?");

  private ImageNames() {}

  /** Says whether it is a repository, perhaps with a registry, a tag and a digest. */
  public static boolean isValid(String image) {
    return image.length() <= LONGEST && NAME.matcher(image).matches();
  }
}
