package dev.podrace.release;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiHasChangeStatus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Has japicmp compare today's classes with the release's, for the names that the release's docs
 * show. Its Maven plug-in cannot take some types whole and others by member.
 */
class PromisedNamesIT {
  private static final Path NAMES =
      Path.of("src/test/resources/dev/podrace/release/promised-names.txt");
  private static final String PREFIX = "dev.podrace.";
  private static final String ALL = "*";

  /** These break only a class that implements the type. */
  private static final Set<JApiCompatibilityChangeType> FOR_IMPLEMENTERS =
      Set.of(
          JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE,
          JApiCompatibilityChangeType.METHOD_DEFAULT_ADDED_IN_IMPLEMENTED_INTERFACE);

  @TempDir Path scratch;
  private final List<String> broken = new ArrayList<>();

  private record Member(String name, JApiCompatibility changes, JApiHasChangeStatus status) {
    boolean isNew() {
      return status.getChangeStatus() == JApiChangeStatus.NEW;
    }
  }

  @Test
  void programsThatFollowTheReleasesDocsStillCompileAndLink() throws Exception {
    Map<String, JApiClass> types = compare(Release.jar(scratch));

    for (String line : Files.readAllLines(NAMES)) {
      if (!line.isBlank() && !line.startsWith("#")) {
        List<String> words = List.of(line.split(" ", -1));
        JApiClass type = types.get(PREFIX + words.get(0));
        assertThat(type != null && type.getOldClass().isPresent())
            .as("the release has %s", words.get(0))
            .isTrue();
        judge(words.get(0), type, words.subList(1, words.size()));
      }
    }

    assertThat(broken).as("what has changed since %s, of %s", Release.COMMIT, NAMES).isEmpty();
  }

  private void judge(String name, JApiClass type, List<String> promised) {
    boolean whole = promised.contains(ALL);
    note(name, type, whole);
    if (type.getSuperclass().getOldSuperclass().isPresent()) {
      note(name + "'s superclass", type.getSuperclass(), whole);
    }
    List<Member> members =
        Stream.of(
                type.getConstructors().stream().map(each -> new Member("new", each, each)),
                type.getMethods().stream().map(each -> new Member(each.getName(), each, each)),
                type.getFields().stream().map(each -> new Member(each.getName(), each, each)))
            .flatMap(kind -> kind)
            .toList();
    if (!whole) {
      assertThat(members.stream().filter(each -> !each.isNew()).map(Member::name).toList())
          .as("the release's %s", name)
          .matches(names -> names.containsAll(promised), "has " + promised);
    }
    members.stream()
        .filter(each -> whole || (promised.contains(each.name()) && !each.isNew()))
        .forEach(each -> note(name + "#" + each.name(), each.changes(), whole));
  }

  private void note(String name, JApiCompatibility element, boolean implemented) {
    element.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .filter(change -> implemented || !FOR_IMPLEMENTERS.contains(change.getType()))
        .forEach(change -> broken.add(name + ": " + change.getType()));
  }

  private Map<String, JApiClass> compare(Path release) throws IOException {
    List<JApiCmpArchive> today = new ArrayList<>();
    List<String> libraries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (Files.isDirectory(path.resolve("dev/podrace"))) {
        Path jar = Release.pack(path, scratch.resolve(today.size() + ".jar"));
        today.add(new JApiCmpArchive(jar.toFile(), "today"));
      } else if (path.toFile().getName().startsWith("podrace-")) {
        today.add(new JApiCmpArchive(path.toFile(), "today"));
      } else if (Files.isRegularFile(path)) {
        libraries.add(entry);
      }
    }
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PUBLIC);
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(libraries);
    options.setNewClassPath(libraries);
    return new JarArchiveComparator(options)
        .compare(List.of(new JApiCmpArchive(release.toFile(), Release.COMMIT)), today).stream()
            .collect(Collectors.toMap(JApiClass::getFullyQualifiedName, type -> type));
  }
}
