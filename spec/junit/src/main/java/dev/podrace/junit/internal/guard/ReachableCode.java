package dev.podrace.junit.internal.guard;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The user's methods that some code can get to, with the static fields and the calls that they
 * name. A virtual call goes to each class of which there is an object.
 */
final class ReachableCode {
  /** A call, and the line that makes it. */
  record Call(Class<?> owner, String name, String descriptor, String place) {
    boolean readsClock() {
      return ClassFiles.readsClock(owner.getName().replace('.', '/'), name)
          && (!name.equals("<init>") || descriptor.equals("()V"));
    }
  }

  private record Method(Class<?> owner, MethodNode code) {}

  /** The methods by which libraries call back. */
  private static final Set<String> CALLBACKS =
      Set.of("accept", "apply", "test", "get", "run", "call", "compare", "compareTo", "toString");

  private final Origins origins;
  private final boolean generous;
  private final Set<Class<?>> types = new LinkedHashSet<>();
  private final List<Call> virtualCalls = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final List<String> choices = new ArrayList<>();
  private final Set<Field> statics = new LinkedHashSet<>();
  private final Set<Field> read = new HashSet<>();
  private final Set<Class<?>> lambdas = new HashSet<>();
  private final Set<Method> met = new HashSet<>();
  private final Deque<Method> open = new ArrayDeque<>();

  /**
   * Starts with no code.
   *
   * @param generous whether to take in what may run, such as each body that a lambda may have
   */
  ReachableCode(Origins origins, boolean generous) {
    this.origins = origins;
    this.generous = generous;
  }

  List<Call> calls() {
    return calls;
  }

  /** Returns the places at which the code decides by chance. */
  List<String> choices() {
    return choices;
  }

  boolean reads(Field field) {
    return read.contains(field);
  }

  List<Field> statics() {
    return List.copyOf(statics);
  }

  /** Adds an object that podrace calls through its functional interface. */
  void addEntry(Class<?> type) {
    dispatch(type, "accept", "(Ljava/lang/Object;)V");
    dispatch(type, "apply", "(Ljava/lang/Object;");
    addObject(type);
  }

  /** Adds the class of an object that the code can reach. */
  void addObject(Class<?> type) {
    instantiate(type);
    close();
  }

  /** Adds the class of an object, with the methods that are called on it from outside. */
  void addMethods(Class<?> type, Predicate<String> named) {
    instantiate(type);
    ClassFiles.lineOf(type)
        .filter(origins::isUsers)
        .flatMap(owner -> ClassFiles.of(owner).methods.stream())
        .filter(
            code ->
                !Modifier.isStatic(code.access)
                    && !code.name.startsWith("<")
                    && named.test(code.name))
        .forEach(code -> resolve(type, code.name, code.desc));
    close();
  }

  /** Adds a method that was seen to run. */
  void addMethod(Class<?> owner, String name, String descriptor) {
    resolve(owner, name, descriptor);
    close();
  }

  private void use(Field field) {
    read.add(field);
    if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
      statics.add(field);
    }
  }

  private void close() {
    while (!open.isEmpty()) {
      scan(open.remove());
    }
  }

  private void scan(Method method) {
    Class<?> from = method.owner();
    String place = placeIn(from, 0);
    for (AbstractInsnNode instruction : method.code().instructions) {
      if (instruction instanceof LineNumberNode line) {
        place = placeIn(from, line.line);
      } else if (instruction instanceof MethodInsnNode call) {
        if (ClassFiles.decidesByChance(call)) {
          choices.add(place);
        }
        boolean virtual =
            call.getOpcode() == Opcodes.INVOKEVIRTUAL
                || call.getOpcode() == Opcodes.INVOKEINTERFACE;
        follow(from, call.owner, call.name, call.desc, virtual, place);
      } else if (instruction instanceof InvokeDynamicInsnNode site) {
        for (Handle body : ClassFiles.bodyOf(site).toList()) {
          follow(from, body, place);
        }
      } else if (instruction instanceof FieldInsnNode access
          && access.getOpcode() != Opcodes.PUTFIELD) {
        ClassFiles.find(access.owner, from).stream()
            .flatMap(ClassFiles::lineOf)
            .filter(origins::isUsers)
            .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
            .filter(field -> field.getName().equals(access.name))
            .findFirst()
            .ifPresent(this::use);
      }
    }
  }

  private void follow(Class<?> from, Handle body, String place) {
    boolean virtual =
        body.getTag() == Opcodes.H_INVOKEVIRTUAL || body.getTag() == Opcodes.H_INVOKEINTERFACE;
    follow(from, body.getOwner(), body.getName(), body.getDesc(), virtual, place);
  }

  private void follow(
      Class<?> from, String owner, String name, String descriptor, boolean virtual, String place) {
    ClassFiles.find(owner, from)
        .map(type -> new Call(type, name, descriptor, place))
        .ifPresent(
            call -> {
              calls.add(call);
              resolve(call.owner(), name, descriptor);
              if (name.equals("<init>")) {
                instantiate(call.owner());
              } else if (virtual && !virtualCalls.contains(call)) {
                virtualCalls.add(call);
                List.copyOf(types).forEach(type -> dispatch(type, call));
              }
            });
  }

  private void instantiate(Class<?> type) {
    if (origins.isUsers(type) && types.add(type)) {
      List.copyOf(virtualCalls).forEach(call -> dispatch(type, call));
      if (generous) {
        CALLBACKS.forEach(name -> dispatch(type, name, ""));
      }
    }
  }

  private void dispatch(Class<?> type, Call call) {
    if (call.owner().isAssignableFrom(type) && !(type.isHidden() && call.owner() == Object.class)) {
      dispatch(type, call.name(), call.descriptor());
    }
  }

  private void dispatch(Class<?> type, String name, String descriptor) {
    if (!type.isHidden()) {
      resolve(type, name, descriptor);
      return;
    }
    List<Handle> bodies = ClassFiles.bodiesOf(type);
    if ((generous || bodies.size() == 1) && lambdas.add(type)) {
      bodies.forEach(body -> follow(type, body, placeIn(type.getNestHost(), 0)));
    }
  }

  /** Takes in the nearest class's methods of this name whose descriptors begin so. */
  private void resolve(Class<?> type, String name, String descriptor) {
    ClassFiles.lineOf(type)
        .filter(origins::isUsers)
        .map(
            owner ->
                ClassFiles.of(owner).methods.stream()
                    .filter(code -> code.name.equals(name) && code.desc.startsWith(descriptor))
                    .map(code -> new Method(owner, code))
                    .toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .ifPresent(found -> found.stream().filter(met::add).forEach(open::add));
  }

  private static String placeIn(Class<?> type, int line) {
    String file = ClassFiles.of(type).sourceFile;
    return (file == null ? type.getName() : file) + (line > 0 ? ":" + line : "");
  }
}
