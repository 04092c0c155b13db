package dev.podrace.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the build has put in the jar. */
public final class Build {
  private static final Supplier<String> FINGERPRINT = Suppliers.memoize(Build::fingerprint);

  private Build() {}

  /** Returns the version and a digest of the code, which tells two builds of one version apart. */
  public static String id() {
    return version() + "+" + FINGERPRINT.get();
  }

  private static String fingerprint() {
    Hasher digest = Hashing.sha256().newHasher();
    try {
      List<ClassPath.ClassInfo> classes =
          new ArrayList<>(ClassPath.from(Build.class.getClassLoader()).getAllClasses());
      classes.removeIf(each -> !each.getName().startsWith("dev.podrace."));
      classes.sort(Comparator.comparing(ClassPath.ClassInfo::getName));
      for (ClassPath.ClassInfo each : classes) {
        digest.putBytes(each.asByteSource().read());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return digest.hash().toString().substring(0, 12);
  }

  /** Returns podrace's version. */
  public static String version() {
    return resource("version.txt").strip();
  }

  /** Returns a text under {@code dev/podrace/cli}, with the line ends that a browser would see. */
  public static String resource(String name) {
    try (InputStream in = Build.class.getResourceAsStream("/dev/podrace/cli/" + name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
