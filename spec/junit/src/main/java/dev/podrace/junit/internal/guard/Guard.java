package dev.podrace.junit.internal.guard;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands around a user's code during one search, and refuses code that the search cannot follow.
 * The code must be run by one thread at a time.
 */
public final class Guard {
  /** So many places are compared for each run. Code that can reach more is checked less often. */
  private static final int PLACES_PER_RUN = 2_000;

  private static final int RUNS_ALWAYS_CHECKED = 8;
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final String who;
  private final String remedy;
  private final List<?> roots;
  private final Origins origins;
  private final ReachableCode possible;
  private final ReachableCode certain;
  private final Map<String, Boolean> usersClasses = new ConcurrentHashMap<>();
  private final Set<List<?>> callers = new HashSet<>();
  private final AtomicReference<@Nullable NoVerdict> refusal = new AtomicReference<>();

  /** The JDK asks this, on the thread that makes another, what the new one is to inherit. */
  @SuppressWarnings("ThreadLocalUsage") // Each guard watches its own code.
  private final InheritableThreadLocal<Boolean> inCode =
      new InheritableThreadLocal<>() {
        @Override
        protected Boolean childValue(Boolean parentIsInCode) {
          if (parentIsInCode) {
            onNewThread();
          }
          return false;
        }
      };

  private boolean mayKeepState;
  private Snapshot snapshot;
  private volatile Patrol.@Nullable Run running;
  private int runs;
  private int unchecked;
  private int callsJudged;
  private int callersInSnapshot;

  /**
   * Prepares to guard some functions.
   *
   * @param who names them in a message
   * @param remedy says where they should keep their state
   */
  public Guard(String who, String remedy, List<?> functions) {
    this.who = who;
    this.remedy = remedy;
    this.roots = functions;
    this.origins = new Origins(functions.get(0).getClass());
    this.possible = new ReachableCode(origins, true);
    this.certain = new ReachableCode(origins, false);
    for (Object function : functions) {
      possible.addEntry(function.getClass());
      certain.addEntry(function.getClass());
    }
    this.snapshot = takeSnapshot();
  }

  /** Lets the code change what it captures, as a test's own action may. */
  public Guard allowingState() {
    mayKeepState = true;
    return this;
  }

  /** Takes in objects whose methods a framework calls, those of these names for certain. */
  public void addCalledBack(List<?> objects, Set<String> methods) {
    for (Object object : objects) {
      possible.addMethods(object.getClass(), any -> true);
      certain.addMethods(object.getClass(), methods::contains);
    }
  }

  /** Runs code that must leave these objects as they are, although they are new for each run. */
  public <T extends @Nullable Object> T leavingUnchanged(List<?> objects, Supplier<T> code) {
    Snapshot before = new Snapshot(objects, possible, origins);
    try {
      return code.get();
    } finally {
      findHiddenState(before);
    }
  }

  /** Says whether the code may call a method whose class and name, with a dot between, match. */
  public boolean mayCall(String methods) {
    Predicate<String> matches = Pattern.compile(methods).asMatchPredicate();
    return possible.calls().stream()
        .anyMatch(call -> matches.test(call.owner().getName() + "." + call.name()));
  }

  /** Returns the line of the user's that this thread is in, as {@code File.java:12}. */
  public Optional<String> line() {
    return lineIn(Thread.currentThread().getStackTrace());
  }

  /** Returns the line of the user's that an exception has come through. */
  public Optional<String> lineOf(Throwable thrown) {
    return lineIn(thrown.getStackTrace());
  }

  /** Refuses code that uses a constant which would be another after a restart. */
  public void requireNoDrawnConstant() {
    certain.statics().stream()
        .filter(
            field ->
                field.getType() == String.class
                    || field.getType() == UUID.class
                    || field.getType().isPrimitive())
        .filter(ClassFiles::isDrawn)
        .findFirst()
        .ifPresent(
            field ->
                stop(
                    who
                        + " uses "
                        + Snapshot.nameOf(field)
                        + ", which a restart would draw anew and the search cannot. Draw it in the"
                        + " pass, or in a constructor"));
    requireFit();
  }

  /** Returns the line at which a method of the user's begins. */
  public Optional<String> firstLineOf(Class<?> type, String method) {
    return ClassFiles.lineOf(type)
        .filter(origins::isUsers)
        .flatMap(owner -> ClassFiles.firstLineOf(owner, method))
        .findFirst();
  }

  /** Returns what tells whether these functions have changed anything that they can reach. */
  public static BooleanSupplier effectsOf(List<?> functions) {
    if (functions.isEmpty()) {
      return () -> false;
    }
    Snapshot before = new Guard("", "", functions).snapshot;
    return () -> before.change().isPresent();
  }

  /**
   * Runs a search on a thread that can be given up, while this one patrols.
   *
   * @throws NoVerdict if the code was refused, whatever the search has made of that
   */
  public <T> T supervise(Supplier<T> search) {
    FutureTask<T> task = new FutureTask<>(search::get);
    if (STACK.walk(frames -> frames.anyMatch(each -> each.getMethodName().equals("<clinit>")))) {
      task.run(); // Another thread could not run that class's lambdas until we had returned.
    } else {
      Thread thread = new Thread(task, "podrace-check");
      thread.setDaemon(true);
      thread.start();
    }
    try {
      T result = patrol(task);
      requireFit();
      return result;
    } catch (ExecutionException e) {
      requireFit();
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw stop("the test was interrupted");
    }
  }

  /** Runs the code once. It may be cut short by an exception. */
  public <T extends @Nullable Object> T run(Supplier<T> code) {
    findHandOff();
    requireFit();
    // A rule may have changed something, a cache been filled, or more of the code come to light.
    if (unchecked == 0 && !(snapshot.isCurrent() && callersInSnapshot == callers.size())) {
      snapshot = takeSnapshot();
    }
    inCode.set(true);
    running = new Patrol.Run();
    try {
      return code.get();
    } finally {
      running = null;
      inCode.remove();
      findHandOff();
      if (++unchecked * PLACES_PER_RUN >= snapshot.size() || ++runs <= RUNS_ALWAYS_CHECKED) {
        findHiddenState();
      }
    }
  }

  /** Notes the user's methods that are calling podrace, which tells a lambda from its like. */
  public void noteCallers() {
    STACK
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> !isRun(frame.getClassName(), frame.getMethodName()))
                    .filter(frame -> origins.isUsers(frame.getDeclaringClass()))
                    .toList())
        .forEach(
            frame -> {
              Class<?> owner = frame.getDeclaringClass();
              if (callers.add(List.of(owner, frame.getMethodName(), frame.getDescriptor()))) {
                certain.addMethod(owner, frame.getMethodName(), frame.getDescriptor());
                possible.addMethod(owner, frame.getMethodName(), frame.getDescriptor());
              }
            });
  }

  /** Says whether the code may read a clock. */
  public boolean mayReadClock() {
    return possible.calls().stream().anyMatch(ReachableCode.Call::readsClock);
  }

  /** Returns what checks the states that the code carries from one run to the next. */
  public CarriedStates newCarriedStates() {
    return new CarriedStates(origins);
  }

  /** Names a hand-off that the code may make, to explain why it never called podrace. */
  public Optional<String> possibleHandOff() {
    return possible.calls().stream()
        .flatMap(call -> HandOffs.by(call, snapshot.types()).stream())
        .findFirst();
  }

  /** Refuses the code for what it does at the line that is running now. Any thread may call it. */
  public void refuse(String what, String advice) {
    stop(who + " " + what + placeIn(Thread.currentThread()) + ". " + advice);
  }

  /** Unwinds code that has been refused, with an error that its own handlers let through. */
  public void cutShortIfRefused() {
    if (refusal.get() != null) {
      throw new AssertionError("podrace has refused this code", refusal.get());
    }
  }

  /** Throws if the code has been refused. */
  public void requireFit() {
    NoVerdict known = refusal.get();
    if (known != null) {
      throw known;
    }
  }

  /** A logger, a class's initializer, a parallel stream and the SDK's informers may use threads. */
  static boolean isIncidental(List<StackTraceElement> stack) {
    return stack.stream()
        .takeWhile(frame -> !isRun(frame.getClassName(), frame.getMethodName()))
        .anyMatch(
            frame ->
                frame.getMethodName().matches("<clinit>|evaluateParallel")
                    || frame.getClassName().endsWith(".informer.InformerWrapper")
                    || Origins.isLogging(frame.getClassName()));
  }

  private static boolean isRun(String className, String method) {
    return className.equals(Guard.class.getName()) && method.equals("run");
  }

  private <T> T patrol(FutureTask<T> task) throws ExecutionException, InterruptedException {
    Patrol patrol = new Patrol();
    while (true) {
      try {
        T result = task.get(Patrol.ROUND.toMillis(), TimeUnit.MILLISECONDS);
        if (unchecked > 0) {
          findHiddenState();
        }
        findKeptTime();
        return result;
      } catch (TimeoutException e) {
        Patrol.Run run = running;
        if (run != null) {
          patrol
              .lookAt(run)
              .map(what -> who + " " + what + placeIn(run.thread))
              .ifPresent(what -> stop(what + ". Return instead: it is run again"));
          if (refusal.get() != null) {
            run.thread.interrupt();
          }
        }
        requireFit();
      }
    }
  }

  private Snapshot takeSnapshot() {
    Snapshot taken = new Snapshot(roots, possible, origins);
    taken.types().forEach(certain::addObject);
    callsJudged = 0;
    callersInSnapshot = callers.size();
    return taken;
  }

  private void findHiddenState() {
    unchecked = 0;
    findHiddenState(snapshot);
  }

  private void findHiddenState(Snapshot before) {
    before
        .change()
        .filter(any -> !mayKeepState)
        .ifPresent(
            place ->
                stop(
                    who
                        + " keeps a state of its own: it has changed "
                        + place.strip()
                        + ". "
                        + remedy));
  }

  private void findKeptTime() {
    snapshot
        .clockReadingUsedBy(certain, possible)
        .filter(any -> !mayKeepState)
        .ifPresent(
            place ->
                stop(
                    who
                        + " keeps a reading of the clock "
                        + place
                        + ", and the clock does not move on in a search. Measure from one of a"
                        + " pod's own times instead"));
  }

  private void findHandOff() {
    if (!certain.choices().isEmpty()) {
      stop(
          who
              + " draws by chance and decides by that, at "
              + certain.choices().get(0)
              + ". A search would see only some of the outcomes");
    }
    for (; callsJudged < certain.calls().size(); callsJudged++) {
      ReachableCode.Call call = certain.calls().get(callsJudged);
      String where = call.owner().getSimpleName() + "." + call.name() + " at " + call.place();
      HandOffs.by(call, snapshot.types()).ifPresent(what -> refuseHandOff(what, ", with " + where));
    }
  }

  private void onNewThread() {
    List<StackTraceElement> stack =
        Stream.of(Thread.currentThread().getStackTrace())
            .takeWhile(frame -> !isRun(frame.getClassName(), frame.getMethodName()))
            .toList();
    if (!isIncidental(stack)) {
      refuseHandOff(
          HandOffs.ofThread(stack.stream().map(StackTraceElement::getClassName).toList()),
          placeIn(Thread.currentThread()));
    }
  }

  private void refuseHandOff(String what, String where) {
    stop(
        who
            + " "
            + what
            + where
            + (what.equals(HandOffs.CLIENT)
                ? ". The search sees only what goes through podrace: hand it cluster.client(), or"
                    + " test it on an EmbeddedCluster"
                : ". The search cannot follow what comes later or from another thread: do the work"
                    + " before returning"));
  }

  /** The first refusal stands, since the later ones follow from it. */
  private NoVerdict stop(String why) {
    NoVerdict verdict = new NoVerdict(why);
    NoVerdict first = refusal.compareAndExchange(null, verdict);
    return first == null ? verdict : first;
  }

  private String placeIn(Thread thread) {
    return lineIn(thread.getStackTrace()).map(line -> ", at " + line).orElse("");
  }

  private Optional<String> lineIn(StackTraceElement[] stack) {
    return Stream.of(stack)
        .takeWhile(frame -> !isRun(frame.getClassName(), frame.getMethodName()))
        .filter(
            frame ->
                usersClasses.computeIfAbsent(
                    frame.getClassName(),
                    name ->
                        ClassFiles.find(name, roots.get(0).getClass())
                            .filter(origins::isUsers)
                            .isPresent()))
        .findFirst()
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
  }
}
