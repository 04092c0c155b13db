package dev.podrace.stress.structure;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.podrace.model.component.Component;
import java.util.List;

/** The shipped classes, read once. */
public final class Model {
  public static final JavaClasses CLASSES =
      new ClassFileImporter().importPackages("dev.podrace.model");

  private Model() {}

  /** Returns the interface of each component. */
  public static List<JavaClass> components() {
    return CLASSES.stream()
        .filter(type -> type.isInterface() && type.isAssignableTo(Component.class))
        .filter(type -> !type.isEquivalentTo(Component.class))
        .toList();
  }
}
