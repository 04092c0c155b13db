package dev.podrace.stress.port;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.podrace.model.api.View;
import dev.podrace.model.cell.Lists;
import dev.podrace.stress.lincheck.Call;
import dev.podrace.stress.lincheck.Calls;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.node.Around;
import dev.podrace.stress.structure.Model;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold of the ports' harnesses before any thread is started. */
final class PortHarnessesTest {
  /** {@code PoolNetworkPlugin} and the shim keep their state in components. */
  @Test
  void everyInMemoryPortHasAHarness() {
    List<String> ports =
        Model.CLASSES.stream()
            .filter(
                type ->
                    type.getSimpleName().startsWith("InMemory")
                        || isStatefulPort(type)
                        || isView(type))
            .map(JavaClass::getSimpleName)
            .toList();

    assertThat(PortHarnesses.ALL).map(PortHarness::name).containsExactlyInAnyOrderElementsOf(ports);
  }

  @ParameterizedTest
  @MethodSource(PortHarnesses.EACH)
  <P> void everyOperationRacesInSomePair(PortHarness<P> port) {
    Set<String> raced = new HashSet<>();
    for (Scenario pair : port.pairs()) {
      P watched =
          Around.wrap(
              port.type(),
              port.fresh().get(),
              (method, arguments, original) -> {
                raced.add(method);
                return original.get();
              });
      pair.threads().stream()
          .flatMap(List::stream)
          .map(port.shipped().calls()::named)
          .forEach(Subject.of(watched)::take);
    }

    assertThat(raced)
        .containsAll(
            Stream.of(port.type().getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName)
                .filter(name -> !name.matches("on[A-Z].*"))
                .toList());
  }

  /** So whatever Lincheck finds, in the shipped code or in a twin, takes two threads. */
  @ParameterizedTest
  @MethodSource(PortHarnesses.EACH)
  <P> void onOneThreadAllAgreeWithTheSpecification(PortHarness<P> port) {
    Calls<P> calls = port.shipped().calls();
    Random random = Effort.random(port.name());
    for (int walk = 0; walk < Effort.times(100); walk++) {
      Scenario start = port.pairs().get(walk % port.pairs().size());
      List<String> script =
          Lists.concat(start.before(), start.drawn(calls, 1, 30, random).threads().get(0));
      Subject<P> specified = port.shipped().specification().get();
      List<Subject<P>> subjects =
          List.of(port.shipped().subject().get(), port.twin().subject().get());
      for (int step = 0; step < script.size(); step++) {
        Call<P> call = calls.named(script.get(step));
        Object expected = specified.take(call);
        for (Subject<P> subject : subjects) {
          assertThat(subject.take(call))
              .as("after %s", script.subList(0, step + 1))
              .isEqualTo(expected);
        }
      }
    }
  }

  private static boolean isView(JavaClass type) {
    return type.isAssignableTo(View.class) && !type.isInterface();
  }

  /** Catches a port under another name: it implements a port, and has a field that changes. */
  private static boolean isStatefulPort(JavaClass type) {
    return type.getAllRawInterfaces().stream()
            .anyMatch(
                port -> port.getPackageName().matches(".*\\.model\\.(port|shim|controlplane\\..*)"))
        && type.getFields().stream()
            .anyMatch(field -> !field.getModifiers().contains(JavaModifier.FINAL));
  }
}
