package dev.podrace.junit.internal.sdk;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.config.ConfigurationServiceOverrider;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * All that a user says of a reconciler: how it is made, and the settings of its operator and its
 * controller.
 */
public record Registration(
    Function<KubernetesClient, ? extends Reconciler<?>> factory,
    Consumer<ConfigurationServiceOverrider> operator,
    Consumer<ControllerConfigurationOverrider<?>> controller) {}
