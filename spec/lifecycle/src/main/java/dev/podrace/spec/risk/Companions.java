package dev.podrace.spec.risk;

import dev.podrace.model.api.tree.Tree;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells from a container as it was written whether it serves the others and never ends by itself.
 */
final class Companions {
  private static final String PRODUCTS =
      "envoy.*|datadog|proxyv2|haproxy|pgbouncer|daprd|cloudsql|cloud-sql|fluent-?bit.*|fluentd.*|filebeat|metricbeat|promtail|logstash"
          + "|vector|alloy|telegraf|r?syslog(-ng)?|aws-for-fluent-bit|(otel|opentelemetry)-collector(-contrib)?|otelcol|(jaeger|datadog|vault|grafana)-agent";
  private static final Pattern ROLE =
      Pattern.compile(
          PRODUCTS
              + "|(.*[-_])?(sidecar|shipper|forwarder)|.*proxy|sidecar-.*|logs?|logger|logging|(log|logs|logging)-?(agent|collector|tailer|router)");
  private static final Pattern IMAGE = Pattern.compile(PRODUCTS + "|.*(proxy|shipper|forwarder)");

  /** These images hold clients too, so they are servers only with their own command. */
  private static final Pattern SERVER =
      Pattern.compile(
          "nginx.*|postgres(ql)?|mysql|mariadb|redis|memcached|mongo(db)?|rabbitmq|.*-exporter");

  private static final Pattern FRONT =
      Pattern.compile("nginx.*|openresty|httpd|apache2?|caddy|traefik|varnish|envoy.*|.*proxy");
  private static final Pattern HELPER =
      Pattern.compile("(.*[-_])?(exporter|metrics|reload(er)?|sync)");

  private static final Pattern ENDLESS =
      Pattern.compile(
          "\\btail\\b[^;|&\\n]*\\s-(\\w*[fF]|-follow)|\\bwhile\\s+(true|:)|\\bsleep\\s+inf");
  private static final Pattern ENDS_ITSELF =
      Pattern.compile(
          command("exit|break|kill|pkill|timeout|until")
              + "|(?i:exit_on_eof)|(?<![\\w-])--?(once|one-time|exit-after-auth)(?!=false)|--pid\\b(?!-)|\\bwhile\\s+(\\[|!|test|pgrep)");
  private static final Pattern ENDS_OTHERS =
      Pattern.compile(
          command("pkill|killall|kill|scuttle|linkerd-await|kubexit")
              + "|/quitquitquit|/quit\\b|/shutdown");

  private Companions() {}

  /** Says whether its name or its image is that of a proxy or a log shipper. */
  static boolean isKnown(Tree container) {
    return ROLE.matcher(container.get("name").text()).matches()
        || IMAGE.matcher(imageOf(container)).matches();
  }

  /** Says whether it is a proxy or a web server, which may stand in front of another container. */
  static boolean mayForward(Tree container) {
    return isCalled(container, FRONT) && !isCalled(container, HELPER);
  }

  /** Says whether it only assists the others, so that no proxy would pass requests on to it. */
  static boolean isHelper(Tree container) {
    return isKnown(container) || isCalled(container, HELPER);
  }

  private static boolean isCalled(Tree container, Pattern names) {
    return names.matcher(container.get("name").text()).matches()
        || names.matcher(imageOf(container)).matches();
  }

  /**
   * Says whether it is known, loops for ever, or is a server that is not the pod's first container.
   */
  static boolean runsOn(Tree container, boolean first) {
    String script = scriptOf(container);
    boolean serves =
        !container.get("ports").isEmpty()
            || container.has("readinessProbe")
            || SERVER.matcher(imageOf(container)).matches();
    return isKnown(container)
        || container.get("restartPolicy").is("Always")
        || (ENDLESS.matcher(script).find() && !ENDS_ITSELF.matcher(script).find())
        || (!first && serves && script.isEmpty());
  }

  /** A proxy's image also runs set-up steps, so among init containers only the name counts. */
  static boolean isStrayAmongInits(Tree container) {
    String name = container.get("name").text();
    return ROLE.matcher(name).matches()
        && !container.has("command")
        && !mayEndItself(container)
        && !Pattern.compile("init|wait|set-?up|check|config|install|copy|prepare")
            .matcher(name)
            .find();
  }

  static boolean mayEndItself(Tree container) {
    return ENDS_ITSELF.matcher(scriptOf(container)).find();
  }

  static boolean mayEndOthers(Tree container) {
    return ENDS_OTHERS.matcher(scriptOf(container)).find();
  }

  /** Matches these words as commands, and not as parts of an option. */
  private static String command(String words) {
    return "(?<![\\w.-])(" + words + ")(?![\\w.=:-])";
  }

  private static String imageOf(Tree container) {
    return container
        .get("image")
        .text()
        .replaceFirst("@.*", "")
        .replaceFirst(".*/", "")
        .replaceFirst(":.*", "");
  }

  private static String scriptOf(Tree container) {
    return Stream.of("command", "args")
        .flatMap(key -> container.get(key).texts().stream())
        .collect(Collectors.joining(" "));
  }
}
