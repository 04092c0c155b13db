package dev.podrace.stress.structure;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Finds synchronized blocks in bytecode, since ArchUnit does not see them. */
final class Monitors {
  private Monitors() {}

  /** Returns the source lines of the class that begin inside a synchronized block. */
  static Set<Integer> linesInBlocks(JavaClass type) {
    Set<Integer> lines = new TreeSet<>();
    for (MethodNode method : read(type).methods) {
      // The compiler covers the block with one handler, in several ranges if it returns early.
      Set<LabelNode> unlockers = new HashSet<>();
      for (TryCatchBlockNode range : method.tryCatchBlocks) {
        AbstractInsnNode before = range.start.getPrevious();
        if (range.type == null && before != null && before.getOpcode() == Opcodes.MONITORENTER) {
          unlockers.add(range.handler);
        }
        if (unlockers.contains(range.handler)) {
          addLines(range, lines);
        }
      }
    }
    return lines;
  }

  /** Says whether the class has a synchronized method or block. */
  static boolean areTakenIn(JavaClass type) {
    for (MethodNode method : read(type).methods) {
      if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
        return true;
      }
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.MONITORENTER) {
          return true;
        }
      }
    }
    return false;
  }

  private static void addLines(TryCatchBlockNode range, Set<Integer> lines) {
    for (AbstractInsnNode at = range.start; at != range.end; at = at.getNext()) {
      if (at instanceof LineNumberNode line) {
        lines.add(line.line);
      }
    }
  }

  private static ClassNode read(JavaClass type) {
    String resource = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream bytes = Monitors.class.getResourceAsStream(resource)) {
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, 0);
      return node;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
