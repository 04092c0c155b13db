package dev.podrace.stress.shard;

import java.lang.reflect.Method;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Skips each test's body, set-up and clean-up if a launcher asks for it, so that tests can be
 * listed.
 */
public final class DryRun implements InvocationInterceptor {
  static final String PARAMETER = "stress.dryRun";

  @Override
  public void interceptTestMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    if (isAskedFor(context)) {
      test.skip();
    } else {
      test.proceed();
    }
  }

  /** What a factory would make counts as one test. */
  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> factory, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    if (!isAskedFor(context)) {
      return factory.proceed();
    }
    factory.skip();
    @SuppressWarnings("unchecked") // JUnit takes any kind of result that a factory may have.
    T one = (T) DynamicTest.dynamicTest("all", () -> {});
    return one;
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(call, method, context);
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(call, method, context);
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(call, method, context);
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(call, method, context);
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(call, method, context);
  }

  /** Says whether the tests are only being listed. */
  public static boolean isAskedFor(ExtensionContext context) {
    return context.getConfigurationParameter(PARAMETER).isPresent();
  }
}
