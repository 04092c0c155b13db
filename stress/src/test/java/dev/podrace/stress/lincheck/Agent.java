package dev.podrace.stress.lincheck;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.jetbrains.lincheck.jvm.agent.InstrumentationMode;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;

/**
 * Lincheck's agent, less its work in stress mode. There it redefines every loaded class after each
 * check, for the sake of Kotlin's coroutines, which takes far longer than the check. These calls
 * are internal to Lincheck.
 */
final class Agent {
  private Agent() {}

  static synchronized void attach() {
    LincheckInstrumentation lincheck = LincheckInstrumentation.INSTANCE;
    if (lincheck.isInitialized()) {
      return;
    }
    Instrumentation real = install();
    lincheck.attachJavaAgentDynamically(
        (Instrumentation)
            Proxy.newProxyInstance(
                Agent.class.getClassLoader(),
                new Class<?>[] {Instrumentation.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("retransformClasses")
                      && lincheck.getInstrumentationMode() == InstrumentationMode.STRESS) {
                    return null;
                  }
                  try {
                    return method.invoke(real, arguments);
                  } catch (InvocationTargetException e) {
                    throw e.getCause();
                  }
                }));
  }

  /** By name, since the compiler warns of annotations that Byte Buddy does not ship. */
  private static Instrumentation install() {
    try {
      return (Instrumentation)
          Class.forName("net.bytebuddy.agent.ByteBuddyAgent").getMethod("install").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot install Lincheck's agent", e);
    }
  }
}
