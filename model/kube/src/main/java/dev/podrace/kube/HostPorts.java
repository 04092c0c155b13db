package dev.podrace.kube;

import dev.podrace.kube.text.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds containers of one pod that want the same port of the node. */
final class HostPorts {
  private HostPorts() {}

  /**
   * The API refuses app containers that ask for the very same host port. It misses a clash with a
   * sidecar, or of one address with all addresses, which shows only when a container starts.
   */
  static void check(Field spec, List<String> notes) {
    List<Field> apps = spec.get("containers").items();
    List<Field> running = new ArrayList<>(apps);
    spec.get("initContainers").items().stream()
        .filter(init -> init.get("restartPolicy").text().equals("Always"))
        .forEach(running::add);
    Map<String, Map<String, Field>> taken = new HashMap<>();
    for (Field container : running) {
      for (Field port : container.get("ports").items()) {
        int number = port.get("hostPort").integer(0);
        if (number == 0 && spec.get("hostNetwork").flag()) {
          number = port.get("containerPort").integer(0);
        }
        String protocol = port.get("protocol").text();
        String name = number + "/" + (protocol.isEmpty() ? "TCP" : protocol);
        String address = port.get("hostIP").text();
        Map<String, Field> byAddress = taken.computeIfAbsent(name, unused -> new TreeMap<>());
        String clash = "the host port " + name + " is also taken by ";
        if (number != 0 && byAddress.containsKey(address) && apps.contains(container)) {
          throw port.error(clash + byAddress.get(address).path());
        }
        for (Map.Entry<String, Field> other : byAddress.entrySet()) {
          if (number != 0 && overlap(address, other.getKey())) {
            notes.add(port.message(clash + other.getValue().path()));
            break;
          }
        }
        byAddress.put(address, port);
      }
    }
  }

  private static boolean overlap(String address, String other) {
    List<String> all = List.of("", "0.0.0.0");
    return address.equals(other) || all.contains(address) || all.contains(other);
  }
}
