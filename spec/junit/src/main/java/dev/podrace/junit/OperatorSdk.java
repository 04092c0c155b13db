package dev.podrace.junit;

import dev.podrace.junit.internal.check.Plan;
import dev.podrace.junit.internal.sdk.Registration;
import dev.podrace.junit.internal.sdk.SdkSubject;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.config.ConfigurationServiceOverrider;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A reconciler of the Java Operator SDK 5, as a controller for {@link Interleavings}. Each pass
 * runs in a new controller of the SDK's own, so finalizers, dependent resources, workflows and
 * patches are the SDK's. It runs only when an event, a retry or a rescheduling asks for it.
 */
public final class OperatorSdk {
  private final Registration registration;

  private OperatorSdk(Registration registration) {
    this.registration = registration;
  }

  /** Takes what makes the reconciler. It is called for each pass. */
  public static OperatorSdk reconciler(Supplier<? extends Reconciler<?>> factory) {
    return reconcilerWithClient(client -> factory.get());
  }

  /** Takes what makes a reconciler that is handed its client. */
  public static OperatorSdk reconcilerWithClient(
      Function<KubernetesClient, ? extends Reconciler<?>> factory) {
    return new OperatorSdk(new Registration(factory, none -> {}, none -> {}));
  }

  /**
   * Returns it with the settings that you would give to {@code new Operator}. The client and the
   * executors stay podrace's.
   */
  public OperatorSdk withOperatorSettings(Consumer<ConfigurationServiceOverrider> settings) {
    return new OperatorSdk(
        new Registration(
            registration.factory(),
            registration.operator().andThen(settings),
            registration.controller()));
  }

  /** Returns it with the settings that you would give to {@code Operator.register}. */
  public OperatorSdk withControllerSettings(
      Consumer<ControllerConfigurationOverrider<?>> settings) {
    return new OperatorSdk(
        new Registration(
            registration.factory(),
            registration.operator(),
            registration.controller().andThen(settings)));
  }

  Plan.Code code() {
    return (server, start, reversesLists) -> new SdkSubject(registration, server, start);
  }
}
