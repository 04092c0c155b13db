package dev.podrace.junit.internal.guard;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Answers from a class's file what reflection cannot. */
final class ClassFiles {
  private static final ClassValue<ClassNode> FILES =
      new ClassValue<>() {
        @Override
        protected ClassNode computeValue(Class<?> type) {
          ClassNode node = new ClassNode();
          try (InputStream file =
              type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            if (file != null) { // A generated class has none.
              new ClassReader(file).accept(node, ClassReader.SKIP_FRAMES);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          return node;
        }
      };

  private static final Pattern DRAW =
      Pattern.compile(
          "java/(util|security)/.*Random.*\\.next.*|java/lang/Math\\.random|java/util/UUID\\.randomUUID");

  private ClassFiles() {}

  static ClassNode of(Class<?> type) {
    return FILES.get(type);
  }

  /** Finds a class that {@code from} names, without initializing it. */
  static Optional<Class<?>> find(String internalName, Class<?> from) {
    try {
      return Optional.of(
          Class.forName(internalName.replace('/', '.'), false, from.getClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty(); // Then no code that runs can use it.
    }
  }

  /** Returns the class and all that it inherits from, the nearest class first. */
  static Stream<Class<?>> lineOf(Class<?> type) {
    return Stream.concat(
        Stream.of(type),
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .flatMap(ClassFiles::lineOf));
  }

  /**
   * Returns the methods that may be a lambda's body. The JVM tells only the class that it was
   * written in, its interface and the types that it captures.
   */
  static List<Handle> bodiesOf(Class<?> lambda) {
    List<Type> captured =
        Stream.of(lambda.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .map(field -> Type.getType(field.getType()))
            .toList();
    List<Type> faces = Stream.of(lambda.getInterfaces()).map(Type::getType).toList();
    return find(lambda.getName().replaceFirst("\\$\\$Lambda.*", ""), lambda).stream()
        .flatMap(host -> of(host).methods.stream())
        .flatMap(method -> instructions(method, InvokeDynamicInsnNode.class))
        .filter(site -> faces.contains(Type.getReturnType(site.desc)))
        .filter(site -> captured.equals(List.of(Type.getArgumentTypes(site.desc))))
        .flatMap(ClassFiles::bodyOf)
        .distinct()
        .toList();
  }

  /** Returns the body of the lambda that an instruction makes, if it makes one. */
  static Stream<Handle> bodyOf(InvokeDynamicInsnNode site) {
    return site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        ? Stream.of((Handle) site.bsmArgs[1])
        : Stream.empty();
  }

  /** Says whether a field is only ever written by a getter of its own, which takes no argument. */
  static boolean isFilledByGetter(Field field) {
    List<String> writers =
        of(field.getDeclaringClass()).methods.stream()
            .filter(method -> !method.name.startsWith("<"))
            .filter(method -> instructions(method, FieldInsnNode.class).anyMatch(writes(field)))
            .map(method -> method.desc)
            .distinct()
            .toList();
    return writers.equals(List.of("()" + Type.getDescriptor(field.getType())));
  }

  static Stream<String> firstLineOf(Class<?> type, String method) {
    return of(type).methods.stream()
        .filter(code -> code.name.equals(method) && (code.access & Opcodes.ACC_BRIDGE) == 0)
        .flatMap(code -> instructions(code, LineNumberNode.class))
        .map(line -> of(type).sourceFile + ":" + line.line);
  }

  /**
   * Says whether an instruction draws by chance, and what it draws is at once compared or branched
   * on.
   */
  static boolean decidesByChance(MethodInsnNode call) {
    if (call.desc.endsWith(";") || call.desc.endsWith("V") || !draws(call)) {
      return false;
    }
    AbstractInsnNode next = call.getNext();
    while (next != null && next.getOpcode() <= Opcodes.LDC) { // Labels, lines and constants.
      next = next.getNext();
    }
    return next != null
        && next.getOpcode() >= Opcodes.LCMP
        && next.getOpcode() <= Opcodes.IF_ICMPLE;
  }

  /** Says whether a static field's first value is drawn by chance, or read from the clock. */
  static boolean isDrawn(Field field) {
    boolean drawn = false;
    for (MethodNode method : of(field.getDeclaringClass()).methods) {
      for (AbstractInsnNode each :
          method.name.equals("<clinit>")
              ? method.instructions.toArray()
              : new AbstractInsnNode[0]) {
        if (each instanceof FieldInsnNode access && access.getOpcode() == Opcodes.PUTSTATIC) {
          if (access.name.equals(field.getName())) {
            return drawn;
          }
          drawn = false;
        }
        drawn |=
            each instanceof MethodInsnNode call
                && (draws(call) || call.name.equals("currentTimeMillis"));
      }
    }
    return false;
  }

  private static boolean draws(MethodInsnNode call) {
    return DRAW.matcher(call.owner + "." + call.name).matches();
  }

  static boolean readsClock(String owner, String method) {
    return (owner + "." + method)
        .matches(
            "java/time/\\w+\\.now|java/time/(Clock|InstantSource)\\.(instant|millis)"
                + "|java/lang/System\\.(currentTimeMillis|nanoTime)|java/util/Date\\.<init>"
                + "|java/util/Calendar\\.getInstance");
  }

  private static Predicate<FieldInsnNode> writes(Field field) {
    return access ->
        access.name.equals(field.getName())
            && (access.getOpcode() == Opcodes.PUTFIELD || access.getOpcode() == Opcodes.PUTSTATIC);
  }

  private static <T extends AbstractInsnNode> Stream<T> instructions(
      MethodNode method, Class<T> kind) {
    return Stream.of(method.instructions.toArray()).filter(kind::isInstance).map(kind::cast);
  }
}
