package dev.podrace.cri;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a pod may ask of this runtime. It lists what works, so a new field is refused too. */
final class Support {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int FIELDS_NAMED = 8;

  /** The JDK's client drops these in silence. */
  private static final String RESERVED_HEADERS =
      "host|origin|via|connection|keep-alive|upgrade|trailer|transfer-encoding|content-length|content-transfer-encoding|access-control-request-.*|sec-.*";

  private static final String ACTION =
      "(exec\\..*|tcpSocket\\..*|httpGet\\.(path|port|host|scheme|httpHeaders\\.value)=.*"
          + "|httpGet\\.httpHeaders\\.name=(?!(?i:"
          + RESERVED_HEADERS
          + ")$).*)";

  private static final List<String> OF_CONTAINER =
      List.of(
          "(name|image|imagePullPolicy|command|args|workingDir|env\\.(name|value))=.*",
          "ports\\.(name|containerPort|protocol)=.*",
          "resources\\.(requests|limits)\\.(cpu|memory)=.*",
          "resizePolicy\\..*",
          "volumeMounts\\.((name|mountPath|readOnly)=.*|mountPropagation=None)",
          "terminationMessagePath=/dev/termination-log|terminationMessagePolicy=File",
          "(stdin|stdinOnce|tty|securityContext\\.(privileged|readOnlyRootFilesystem))=false",
          "(startup|readiness|liveness)Probe\\.("
              + ACTION
              + "|(initialDelay|period|timeout)Seconds=.*|\\w+Threshold=.*)",
          "lifecycle\\.(postStart|preStop)\\.(" + ACTION + "|sleep\\..*)");

  private static final List<String> OF_POD =
      List.of(
          "(restartPolicy|terminationGracePeriodSeconds|activeDeadlineSeconds|hostNetwork|hostname)=.*",
          "readinessGates\\..*|initContainers\\.restartPolicy=Always",
          "volumes\\.(name|hostPath\\.path)=.*",
          "volumes\\.hostPath\\.type=(|(Directory|File)(OrCreate)?|Socket|(Char|Block)Device)",
          "dnsPolicy=(ClusterFirst|ClusterFirstWithHostNet|Default)|os\\.name=linux|hostUsers=true",
          "(hostPID|hostIPC|shareProcessNamespace|setHostnameAsFQDN)=false",
          // These are for the scheduler or for admission in the API server.
          "(nodeName|nodeSelector|affinity|tolerations|topologySpreadConstraints|schedulerName)\\b.*",
          "(priority|priorityClassName|preemptionPolicy|enableServiceLinks)=.*",
          "(serviceAccount|serviceAccountName|automountServiceAccountToken)=.*",
          "(initContainers|containers)\\.(" + String.join("|", OF_CONTAINER) + ")");

  private static final Pattern WORKS = Pattern.compile(String.join("|", OF_POD), Pattern.DOTALL);

  private Support() {}

  static Optional<String> unsupported(Pod pod) {
    Set<String> found = new TreeSet<>();
    visit("", JSON.valueToTree(pod.getSpec()), found);
    if (requireNonNullElse(pod.getSpec().getHostNetwork(), false)) {
      found.removeIf(path -> path.endsWith(".ports.hostPort")); // The API sets it there.
    }
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String fields =
        found.stream()
            .limit(FIELDS_NAMED)
            .map(path -> "spec." + path)
            .collect(Collectors.joining(", "));
    boolean token = found.contains("volumes.projected");
    return Optional.of(
        "This node does not support "
            + fields
            + (token ? "; to do without a token, set automountServiceAccountToken: false" : ""));
  }

  private static void visit(String path, JsonNode value, Set<String> found) {
    boolean volumeKind = path.matches("volumes\\.(?!name$|hostPath$|emptyDir$)\\w+");
    // A static pod has passed no API server.
    boolean incomplete =
        value.isObject()
            && ((path.equals("volumes.hostPath") && !value.hasNonNull("path"))
                || (path.endsWith(".env") && !value.hasNonNull("name")));
    if (volumeKind
        || incomplete
        || (value.isValueNode()
            && !value.isNull()
            && !WORKS.matcher(path + "=" + value.asText()).matches())) {
      found.add(path);
    } else if (value.isArray()) {
      value.forEach(item -> visit(path, item, found));
    } else {
      value
          .properties()
          .forEach(
              field ->
                  visit(
                      path.isEmpty() ? field.getKey() : path + "." + field.getKey(),
                      field.getValue(),
                      found));
    }
  }
}
