package dev.podrace.spec.world;

import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;

/**
 * A method of a component or a port. It is named by a reference, such as {@code PodCache::set}, so
 * that the compiler follows a rename.
 *
 * @param type the interface that the reference names
 */
public record Operation(Class<?> type, String name) {
  /** A method with no argument, or what runs in its place. The others take more. */
  public interface Of0<T, R> extends Serializable {
    R call(T target);
  }

  public interface Of1<T, A, R> extends Serializable {
    R call(T target, A a);
  }

  public interface Of2<T, A, B, R> extends Serializable {
    R call(T target, A a, B b);
  }

  public interface Of3<T, A, B, C, R> extends Serializable {
    R call(T target, A a, B b, C c);
  }

  /** Likewise, with no reply. */
  public interface Void0<T> extends Serializable {
    void call(T target);
  }

  public interface Void1<T, A> extends Serializable {
    void call(T target, A a);
  }

  public interface Void2<T, A, B> extends Serializable {
    void call(T target, A a, B b);
  }

  public interface Void3<T, A, B, C> extends Serializable {
    void call(T target, A a, B b, C c);
  }

  /** Only the serial form of a reference says which method it names. */
  static Operation of(Serializable reference) {
    SerializedLambda form;
    try {
      Method writeReplace = reference.getClass().getDeclaredMethod("writeReplace");
      writeReplace.setAccessible(true);
      form = (SerializedLambda) writeReplace.invoke(reference);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a method reference has a serial form", e);
    }
    if (form.getImplMethodKind() != MethodHandleInfo.REF_invokeInterface) {
      throw new IllegalArgumentException(
          "name an operation by a reference to an interface's method, not by "
              + form.getImplMethodName());
    }
    ClassLoader loader = reference.getClass().getClassLoader();
    return new Operation(
        MethodType.fromMethodDescriptorString(form.getInstantiatedMethodType(), loader)
            .parameterType(0),
        form.getImplMethodName());
  }
}
