package dev.podrace.kube.api;

import dev.podrace.kube.api.type.ApiError;
import dev.podrace.kube.api.type.ResourceType;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Turns a request into operations on the store, and their result into a reply. It keeps nothing but
 * what it has derived from the definitions, so equal requests to equal storage get equal replies.
 */
public final class ApiEdge {
  private static final Tree ALL = Tree.list("*");

  private final Registry registry;

  public ApiEdge(Storage storage) {
    this.registry = new Registry(storage);
  }

  /** Returns the way in for writers that need no HTTP. */
  public Registry registry() {
    return registry;
  }

  /** Answers a request whose client may do everything. What is not implemented gets 501. */
  public Reply handle(Request request) {
    try {
      return route(request);
    } catch (ApiError e) {
      return Reply.of(e);
    }
  }

  private Reply route(Request request) {
    List<String> path = request.segments();
    int start = path.indexOf("api") == 0 ? 2 : path.indexOf("apis") == 0 ? 3 : path.size();
    if (path.size() <= start) {
      if (!request.method().equals("GET")) {
        throw notAllowed();
      }
      return new Discovery(registry.catalog()).answer(path, request);
    }
    if (!request.header("accept").matches("|.*(json|\\*).*")
        && !path.get(path.size() - 1).equals("log")) {
      throw ApiError.of(406, "NotAcceptable", "podrace's cluster answers only in application/json");
    }
    List<String> rest = new ArrayList<>(path.subList(start, path.size()));
    boolean watches =
        (rest.size() > 1 && rest.get(0).equals("watch") && rest.remove("watch"))
            || request.flag("watch");
    boolean within =
        rest.size() > 2
            && rest.get(0).equals(Resources.NAMESPACES)
            && !List.of("status", "finalize").contains(rest.get(2));
    String namespace = within ? rest.get(1) : "";
    rest.subList(0, within ? 2 : 0).clear();
    rest.addAll(List.of("", ""));
    ResourceType type =
        registry
            .catalog()
            .find(start == 2 ? "" : path.get(1), path.get(start - 1), rest.get(0))
            .orElseThrow(ApiError::noRoute);
    Call call = new Call(request, type, namespace, rest.get(1), rest.get(2), new ArrayList<>());
    boolean acrossNamespaces = type.isNamespaced() && !within;
    if ((within && !type.isNamespaced())
        || (acrossNamespaces && !call.name().isEmpty())
        || !(call.subresource().isEmpty() || type.subresources().has(call.subresource()))) {
      throw ApiError.noRoute();
    }
    String verb = verbOf(request.method(), call.name().isEmpty(), watches);
    Tree entry =
        call.subresource().isEmpty()
            ? type.discovery()
            : type.subresources().get(call.subresource());
    if (!entry.get("verbs").texts().contains(verb)
        || (acrossNamespaces && !request.method().equals("GET"))
        || (verb.equals("create") && call.subresource().isEmpty() && !call.name().isEmpty())) {
      throw notAllowed();
    }
    Reply reply = answer(verb, call);
    return reply instanceof Reply.Whole whole
        ? new Reply.Whole(whole.code(), whole.contentType(), whole.body(), call.warnings())
        : reply;
  }

  private static String verbOf(String method, boolean many, boolean watches) {
    return switch (method) {
      case "GET" -> watches ? "watch" : many ? "list" : "get";
      case "POST" -> "create";
      case "PUT" -> many ? "" : "update";
      case "PATCH" -> many ? "" : "patch";
      case "DELETE" -> many ? "deletecollection" : "delete";
      default -> "";
    };
  }

  private Reply answer(String verb, Call call) {
    return switch (call.subresource()) {
      case "", "status", "finalize" ->
          call.type().allows("watch") ? stored(verb, call) : unstored(call);
      case "scale" -> Reply.json(200, new Scales(registry, call).answer());
      case "eviction" -> new PodCalls(registry, call).evict();
      case "binding" -> new PodCalls(registry, call).bind();
      case "log" -> new PodCalls(registry, call).log();
      default ->
          throw ApiError.notImplemented(
              "the subresource " + call.type().plural() + "/" + call.subresource());
    };
  }

  private Reply stored(String verb, Call call) {
    Reads reads = new Reads(registry, call);
    Writes writes = new Writes(registry, call);
    return switch (verb) {
      case "get" -> Reply.json(200, reads.get());
      case "list" -> Reply.json(200, reads.list());
      case "watch" -> reads.watch();
      case "create" -> writes.create();
      case "update" -> writes.update();
      case "patch" -> writes.patch();
      case "delete" -> writes.delete();
      default -> writes.deleteAll();
    };
  }

  /** These kinds are questions or orders. The one user is an administrator. */
  private Reply unstored(Call call) {
    Supplier<Tree> asked =
        () -> call.shaped(call.request().object(call.type().schema()), Tree.MISSING);
    return switch (call.type().kind()) {
      case "Binding" -> new PodCalls(registry, call).bind();
      case "SelfSubjectAccessReview" -> Reply.json(201, asked.get().withAt("status.allowed", true));
      case "SelfSubjectRulesReview" ->
          Reply.json(
              201,
              asked
                  .get()
                  .with(
                      "status",
                      Tree.map(
                          "incomplete",
                          false,
                          "resourceRules",
                          Tree.list(Tree.map("verbs", ALL, "apiGroups", ALL, "resources", ALL)),
                          "nonResourceRules",
                          Tree.list(Tree.map("verbs", ALL, "nonResourceURLs", ALL)))));
      case "SelfSubjectReview" ->
          Reply.json(
              201,
              asked
                  .get()
                  .withAt(
                      "status.userInfo",
                      Tree.map(
                          "username",
                          "podrace",
                          "groups",
                          Tree.list("system:masters", "system:authenticated"))));
      default -> throw ApiError.notImplemented(call.type().qualified());
    };
  }

  private static ApiError notAllowed() {
    return ApiError.of(
        405, "MethodNotAllowed", "the server does not allow this method on the requested resource");
  }
}
