# Needs Kubernetes 1.30 or later, and three machines. Set the image and the URL below, then:
#
#   kubectl create namespace rookery
#   for name in secret admin-token; do (umask 077; openssl rand -hex 32 >$name); done
#   kubectl -n rookery create secret generic rookery --from-file=secret --from-file=admin-token
#   kubectl apply -k deploy/kubernetes
#
# After each later change, apply it again and run deploy/kubernetes/roll.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: rookery
resources:
  - statefulset.yaml
  - services.yaml
  - budget.yaml
  - backup.yaml
images:
  - name: rookery
    newName: registry.example.com/rookery
    newTag: v1.0.0
# Any setting can go here. A change renames the map, and so ./roll restarts the nodes for it.
configMapGenerator:
  - name: rookery
    literals:
      # Where an ingress, which ends TLS and passes WebSockets, leads to the service `rookery`.
      - ROOKERY_PUBLIC_URL=https://play.example.com
      # The ingress's network. While this is empty, all players share its addresses' limits.
      - ROOKERY_TRUSTED_PROXIES=
