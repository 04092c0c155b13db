package dev.podrace.model.controlplane.balancer;

import dev.podrace.model.cell.Lists;
import dev.podrace.model.controlplane.Node;
import java.util.Comparator;
import java.util.List;

/** Holds services and nodes. Each operation is atomic, under its monitor. */
public final class InMemoryServices implements ServiceApi {
  /** All that it holds. */
  public record Contents(List<String> services, List<Node> nodes) {
    /** Sorts both by name, so that equal contents are equal whatever their history. */
    public Contents {
      services = services.stream().distinct().sorted().toList();
      nodes = nodes.stream().sorted(Comparator.comparing(Node::name)).toList();
    }
  }

  private Contents contents;
  private Runnable serviceListener = () -> {};
  private Runnable nodeListener = () -> {};

  /** Creates a server that holds these contents. */
  public InMemoryServices(Contents contents) {
    this.contents = contents;
  }

  /** Returns all that it holds. */
  public synchronized Contents snapshot() {
    return contents;
  }

  @Override
  public synchronized List<String> listServices() {
    return contents.services();
  }

  @Override
  public synchronized List<Node> listNodes() {
    return contents.nodes();
  }

  @Override
  public synchronized void putService(String name) {
    set(new Contents(Lists.plus(listServices(), name), listNodes()), serviceListener);
  }

  @Override
  public synchronized void deleteService(String name) {
    set(new Contents(Lists.without(listServices(), name::equals), listNodes()), serviceListener);
  }

  @Override
  public synchronized void putNode(Node node) {
    set(new Contents(listServices(), Lists.plus(nodesBut(node.name()), node)), nodeListener);
  }

  @Override
  public synchronized void deleteNode(String name) {
    set(new Contents(listServices(), nodesBut(name)), nodeListener);
  }

  @Override
  public synchronized void onServicesChanged(Runnable listener) {
    serviceListener = listener;
  }

  @Override
  public synchronized void onNodesChanged(Runnable listener) {
    nodeListener = listener;
  }

  private List<Node> nodesBut(String name) {
    return Lists.without(listNodes(), node -> node.name().equals(name));
  }

  private void set(Contents next, Runnable listener) {
    if (!next.equals(contents)) {
      contents = next;
      listener.run();
    }
  }
}
