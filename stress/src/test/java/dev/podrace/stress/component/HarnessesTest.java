package dev.podrace.stress.component;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.podrace.model.component.Component;
import dev.podrace.model.component.Concurrency;
import dev.podrace.stress.lincheck.Call;
import dev.podrace.stress.lincheck.Effort;
import dev.podrace.stress.lincheck.Scenario;
import dev.podrace.stress.lincheck.Subject;
import dev.podrace.stress.structure.Model;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold of the harnesses before any thread is started. */
final class HarnessesTest {
  private static final String EACH = "dev.podrace.stress.component.Harnesses#selected";

  @Test
  void everyComponentHasAHarness() {
    List<String> components = Model.components().stream().map(JavaClass::getName).toList();

    assertThat(Harnesses.ALL.stream().map(harness -> harness.type().getName()))
        .as("the types of the harnesses")
        .containsAll(components);
  }

  /** A snapshot is the same code in every component, and the harness of the cells races it. */
  @ParameterizedTest
  @MethodSource(EACH)
  <C extends Component<S>, S> void everyOperationRacesInSomePair(Harness<C, S> harness) {
    Set<Method> raced = new HashSet<>();
    C shipped = harness.factory().apply(Concurrency.LOCKING, harness.initial());
    InvocationHandler recorder =
        (proxy, method, arguments) -> {
          raced.add(method);
          return method.invoke(shipped, arguments);
        };
    Class<C> type = harness.type();
    Subject<C> watched =
        Subject.of(
            type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, recorder)));

    for (Scenario conflict : harness.pairs()) {
      conflict.threads().stream()
          .flatMap(List::stream)
          .map(harness.calls()::named)
          .forEach(watched::take);
    }

    assertThat(raced)
        .containsAll(
            Stream.of(type.getMethods())
                .filter(
                    method ->
                        Modifier.isAbstract(method.getModifiers())
                            && !method.getName().equals("snapshot"))
                .toList());
  }

  /** So whatever Lincheck finds, in the shipped code or in a twin, takes two threads. */
  @ParameterizedTest
  @MethodSource(EACH)
  <C extends Component<S>, S> void onOneThreadAllAgreeWithTheSpecification(Harness<C, S> harness) {
    Random random = Effort.random(harness.name());
    for (int walk = 0; walk < Effort.times(100); walk++) {
      Scenario start = harness.conflicts().get(walk % harness.conflicts().size());
      List<String> script = new ArrayList<>(start.before());
      for (String drawn : start.drawn(harness.calls(), 1, 30, random).threads().get(0)) {
        script.addAll(List.of(drawn, "snapshot"));
      }
      Subject<C> specified = harness.specified();
      List<Subject<C>> subjects =
          List.of(
              harness.shipped(Concurrency.LOCKING),
              harness.shipped(Concurrency.LOCK_FREE),
              harness.twin());
      for (int step = 0; step < script.size(); step++) {
        Call<C> call = harness.calls().named(script.get(step));
        Object expected = specified.take(call);
        for (Subject<C> subject : subjects) {
          assertThat(subject.take(call))
              .as("after %s", script.subList(0, step + 1))
              .isEqualTo(expected);
        }
      }
    }
  }
}
