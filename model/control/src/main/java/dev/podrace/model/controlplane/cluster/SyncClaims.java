package dev.podrace.model.controlplane.cluster;

import dev.podrace.model.api.Name;
import dev.podrace.model.api.View;
import dev.podrace.model.api.tree.Amounts;
import dev.podrace.model.api.tree.Keys;
import dev.podrace.model.api.tree.Meta;
import dev.podrace.model.api.tree.Resources;
import dev.podrace.model.api.tree.Selector;
import dev.podrace.model.api.tree.Tree;
import dev.podrace.model.controlplane.manager.Edit;
import dev.podrace.model.controlplane.manager.Manager;
import dev.podrace.model.controlplane.manager.Pods;
import dev.podrace.model.controlplane.manager.Sync;
import java.util.List;
import java.util.Optional;

/** Binds a namespace's claims to volumes, and lets a deleted claim go once no pod uses it. */
public record SyncClaims(String namespace) implements Sync {
  public static final String PROTECTION = "kubernetes.io/pvc-protection";

  /** The provisioner of the storage classes whose volumes are made on demand, and hold nothing. */
  public static final String PROVISIONER = "podrace.dev/in-memory";

  /** Returns the names of the claims that a pod mounts. */
  public static List<String> claimsOf(Tree pod) {
    return pod.at("spec.volumes").stream()
        .map(each -> each.at("persistentVolumeClaim.claimName"))
        .filter(Tree::isSet)
        .map(Tree::text)
        .toList();
  }

  /** Deletes or releases the volume of a claim that is gone. */
  public record ClaimGone(String uid, String volume) implements Sync {
    @Override
    public void sync(Manager parts) {
      parts
          .view(Resources.VOLUMES)
          .get(Name.of(volume))
          .filter(each -> each.at("spec.claimRef.uid").is(uid))
          .ifPresent(
              each -> {
                if (each.at("spec.persistentVolumeReclaimPolicy").is("Delete")) {
                  parts.delete(Resources.VOLUMES, each);
                } else {
                  parts.report(Resources.VOLUMES, each, Tree.map("phase", "Released"));
                }
              });
    }
  }

  @Override
  public void sync(Manager parts) {
    for (Tree claim : parts.view(Resources.CLAIMS).find(Keys.namespace(namespace))) {
      if (!Meta.isDeleting(claim)) {
        if (!claim.at("status.phase").is("Bound")) {
          volumeFor(parts, claim).ifPresent(volume -> bind(parts, claim, volume));
        }
      } else if (parts.pods().find(Keys.namespace(namespace)).stream()
          .noneMatch(
              pod -> !Pods.node(pod).isEmpty() && claimsOf(pod).contains(Meta.name(claim)))) {
        parts.patch(Resources.CLAIMS, claim, new Edit.Remove(Meta.FINALIZERS, PROTECTION));
      }
    }
  }

  private static Optional<Tree> volumeFor(Manager parts, Tree claim) {
    Tree spec = claim.get("spec");
    View<Tree> volumes = parts.view(Resources.VOLUMES);
    Optional<Tree> storageClass =
        parts
            .view(Resources.STORAGE_CLASSES)
            .get(Name.of(spec.get("storageClassName").text()))
            .filter(each -> each.get("provisioner").is(PROVISIONER) && !spec.has("volumeName"));
    List<Tree> all = volumes.list();
    return all.stream()
        .filter(each -> each.at("spec.claimRef.uid").is(Meta.uid(claim)))
        .findFirst()
        .or(() -> all.stream().filter(each -> fits(claim, each)).findFirst())
        .or(
            () ->
                storageClass.map(
                    each ->
                        volumes.create(
                            Tree.map(
                                "apiVersion",
                                "v1",
                                "kind",
                                "PersistentVolume",
                                "metadata",
                                Tree.map("name", "pvc-" + Meta.uid(claim)),
                                "spec",
                                Tree.map(
                                    "accessModes",
                                    spec.get("accessModes"),
                                    "capacity",
                                    spec.at("resources.requests"),
                                    "storageClassName",
                                    Meta.name(each),
                                    "volumeMode",
                                    spec.get("volumeMode"),
                                    "claimRef",
                                    referenceTo(claim),
                                    "persistentVolumeReclaimPolicy",
                                    each.get("reclaimPolicy"),
                                    "csi",
                                    Tree.map(
                                        "driver",
                                        "in-memory.podrace.dev",
                                        "volumeHandle",
                                        Meta.uid(claim)))))));
  }

  private static boolean fits(Tree claim, Tree volume) {
    Tree wanted = claim.get("spec");
    Tree offered = volume.get("spec");
    Tree reserved = offered.get("claimRef");
    return (!reserved.isSet()
            || (!reserved.has("uid")
                && reserved.get("name").is(Meta.name(claim))
                && reserved.get("namespace").is(Meta.namespace(claim))))
        && wanted.get("volumeName").orElse(Meta.name(volume)).is(Meta.name(volume))
        && wanted.get("storageClassName").text().equals(offered.get("storageClassName").text())
        && offered.get("accessModes").items().containsAll(wanted.get("accessModes").items())
        && Selector.matches(wanted.get("selector").orElse(Tree.EMPTY), Meta.labels(volume))
        && Amounts.of(offered.at("capacity.storage"))
                .compareTo(Amounts.of(wanted.at("resources.requests.storage")))
            >= 0;
  }

  private static Tree referenceTo(Tree claim) {
    return Tree.map(
        "apiVersion",
        "v1",
        "kind",
        "PersistentVolumeClaim",
        "namespace",
        Meta.namespace(claim),
        "name",
        Meta.name(claim),
        "uid",
        Meta.uid(claim));
  }

  private static void bind(Manager parts, Tree claim, Tree volume) {
    parts.patch(Resources.VOLUMES, volume, new Edit.Set("spec.claimRef", referenceTo(claim)));
    parts.report(Resources.VOLUMES, volume, Tree.map("phase", "Bound"));
    parts.patch(
        Resources.CLAIMS, claim, new Edit.Set("spec.volumeName", Tree.of(Meta.name(volume))));
    parts.report(
        Resources.CLAIMS,
        claim,
        Tree.map(
            "phase",
            "Bound",
            "accessModes",
            volume.at("spec.accessModes"),
            "capacity",
            volume.at("spec.capacity")));
  }
}
