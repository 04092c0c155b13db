package dev.podrace.stress.stall;

import dev.podrace.model.driver.PassScheduler;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Loads the shipped classes anew, with a {@link Stall#point} before each step of the cells and the
 * driver that another thread can see: a write of a field, a call on an atomic, a table, a queue or
 * a thread, and a decision.
 */
final class Weaver extends ClassLoader {
  private static final Pattern STEP =
      Pattern.compile(
          "java/util/(concurrent/.*|function/(Function|UnaryOperator)|\\w*Map|Queue)|java/lang/Thread");

  Weaver() {
    super(Weaver.class.getClassLoader());
  }

  static boolean weaves(String className) {
    return className.startsWith("dev.podrace.model.cell.")
        || className.startsWith("dev.podrace.model.driver.");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.podrace.model.") && !name.startsWith(Lifecycles.class.getName())) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = weaves(name) ? woven(in.readAllBytes()) : in.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private static byte[] woven(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    for (MethodNode method : type.methods) {
      boolean runsAPass =
          type.name.equals(Type.getInternalName(PassScheduler.class)) && method.name.equals("run");
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (!method.name.startsWith("<") && isStep(instruction)) {
          method.instructions.insertBefore(instruction, call("point", "()V"));
        } else if (runsAPass && instruction.getOpcode() == Opcodes.RETURN) {
          method.instructions.insertBefore(instruction, call("leave", "()V"));
        }
      }
      if (runsAPass) {
        InsnList enter = new InsnList();
        enter.add(new VarInsnNode(Opcodes.ALOAD, 1));
        enter.add(call("enter", "(Ljava/lang/Object;)V"));
        method.instructions.insert(enter);
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static boolean isStep(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.PUTFIELD
        || (instruction instanceof MethodInsnNode call
            && !call.name.equals("<init>")
            && STEP.matcher(call.owner).matches());
  }

  private static MethodInsnNode call(String method, String descriptor) {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, Type.getInternalName(Stall.class), method, descriptor);
  }
}
