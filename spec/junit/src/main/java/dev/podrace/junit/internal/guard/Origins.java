package dev.podrace.junit.internal.guard;

import dev.podrace.explorer.Model;
import dev.podrace.model.pod.Pod;
import dev.podrace.spec.controller.Controller;
import java.security.CodeSource;
import java.text.Format;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a user's classes from the JDK's, from podrace's and from those of common tools. */
final class Origins {
  private static final List<String> LOGGING =
      List.of(
          "java.util.logging.",
          "org.slf4j.",
          "ch.qos.logback.",
          "org.apache.logging.",
          "org.apache.log4j.",
          "org.apache.commons.logging.",
          "org.jboss.logging.",
          "org.jboss.logmanager.",
          "com.google.common.flogger.");

  /** What changes inside these is a cache, or a record that no decision reads. */
  private static final List<String> TOOLS =
      List.of(
          "com.fasterxml.jackson.",
          "tools.jackson.",
          "com.google.gson.Gson",
          "com.google.common.base.Suppliers",
          "org.yaml.",
          "org.snakeyaml.",
          "io.fabric8.kubernetes.client.",
          "io.javaoperatorsdk.operator.api.",
          "io.javaoperatorsdk.operator.processing.",
          "io.micrometer.",
          "io.prometheus.",
          "io.opentelemetry.",
          "com.codahale.metrics.",
          "org.junit.",
          "org.assertj.",
          "org.mockito.",
          "kotlin.SynchronizedLazyImpl");

  /** Of the tools' classes, these hold the user's data. */
  private static final String DATA =
      ".*\\.databind\\.node\\..*|.*\\.client\\.CustomResource|.*\\.processing\\.expectation\\..*";

  private static final List<Class<?>> JDK_TOOLS =
      List.of(Pattern.class, Format.class, DateTimeFormatter.class, System.Logger.class);

  private static final List<String> PODRACE =
      Stream.of(Origins.class, Controller.class, Model.class, Pod.class)
          .map(Origins::placeOf)
          .toList();

  private static final ClassValue<Boolean> IS_TOOL =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          String name = type.getName();
          return isLogging(name)
              || (TOOLS.stream().anyMatch(name::startsWith) && !name.matches(DATA))
              || JDK_TOOLS.stream().anyMatch(tool -> tool.isAssignableFrom(type))
              || (name.startsWith("dev.podrace.") && PODRACE.contains(placeOf(type)));
        }
      };

  private final Class<?> entry;

  /** Takes the class of the code that the user has handed over. */
  Origins(Class<?> entry) {
    this.entry = entry;
  }

  /** The user's are those beside the entry, those in a folder, and those of its organisation. */
  boolean isUsers(Class<?> type) {
    if (isJdk(type) || isTool(type)) {
      return false;
    }
    String place = placeOf(type);
    return place.endsWith("/")
        || place.equals(placeOf(entry))
        || (!type.getName()
                .matches("io\\.fabric8\\.kubernetes\\..*|io\\.javaoperatorsdk\\.operator\\.[A-Z].*")
            && organisationOf(type).equals(organisationOf(entry)));
  }

  static boolean isTool(Class<?> type) {
    return IS_TOOL.get(type);
  }

  static boolean isLogging(String className) {
    return LOGGING.stream().anyMatch(className::startsWith);
  }

  static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  private static List<String> organisationOf(Class<?> type) {
    return Stream.of(type.getPackageName().split("\\.", -1)).limit(2).toList();
  }

  private static String placeOf(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .map(Object::toString)
        .orElse("");
  }
}
