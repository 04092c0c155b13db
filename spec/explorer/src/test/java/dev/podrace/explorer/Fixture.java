package dev.podrace.explorer;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A model with two numbers and a gate, all that most unit tests need. */
final class Fixture {
  interface Gate {
    void open();

    void pass();
  }

  final Model model;
  final Shared<Register<Integer>, Integer> x;
  final Shared<Register<Integer>, Integer> y;
  final Gate gate;

  Fixture(int budget) {
    model = new Model(budget);
    x = model.register("x", 0);
    y = model.register("y", 0);
    gate = model.share("gate", Gate.class, false, PlainGate::new, plain -> plain.open).proxy();
  }

  /** Returns a source of fresh models with no budget. */
  static Supplier<Model> models(Consumer<Fixture> build) {
    return models(0, build);
  }

  static Supplier<Model> models(int budget, Consumer<Fixture> build) {
    return () -> {
      Fixture fixture = new Fixture(budget);
      build.accept(fixture);
      return fixture.model;
    };
  }

  static boolean isArmed(Timers timers, String timer, State state) {
    return state.get(timers.table).values().stream()
        .flatMap(List::stream)
        .anyMatch(armed -> armed.name().equals(timer));
  }

  /** Adds an actor that runs at the start, and afterwards only if it is woken. */
  Actor once(String name, Runnable pass) {
    return model.actor(name, pass).startsWoken();
  }

  int x() {
    return x.proxy().get();
  }

  int y() {
    return y.proxy().get();
  }

  void setX(int value) {
    x.proxy().set(value);
  }

  void setY(int value) {
    y.proxy().set(value);
  }

  private static final class PlainGate implements Gate {
    private boolean open;

    PlainGate(boolean open) {
      this.open = open;
    }

    @Override
    public void open() {
      open = true;
    }

    @Override
    public void pass() {
      if (!open) {
        throw new WouldBlock();
      }
    }
  }
}
