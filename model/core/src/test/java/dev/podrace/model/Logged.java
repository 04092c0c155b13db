package dev.podrace.model;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Collects the exceptions that the library logs during a test, and keeps them off the console. */
public final class Logged extends Handler implements BeforeEachCallback, AfterEachCallback {
  private static final Logger LIBRARY = Logger.getLogger("dev.podrace.model");

  private final List<LogRecord> records = new CopyOnWriteArrayList<>();

  /** Returns each entry's message with that of its exception. */
  public List<String> entries() {
    return records.stream().map(each -> each.getMessage() + ": " + each.getThrown()).toList();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    LIBRARY.addHandler(this);
    LIBRARY.setUseParentHandlers(false);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    LIBRARY.removeHandler(this);
    LIBRARY.setUseParentHandlers(true);
  }

  @Override
  public void publish(LogRecord record) {
    records.add(record);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
