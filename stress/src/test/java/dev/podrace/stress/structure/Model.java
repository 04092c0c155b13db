package dev.podrace.stress.structure;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;

/** The shipped classes, read once. */
public final class Model {
  public static final JavaClasses CLASSES =
      new ClassFileImporter().importPackages("dev.podrace.model");

  private Model() {}
}
