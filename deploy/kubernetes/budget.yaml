# A shard has three replicas however many nodes there are, so any two may hold its quorum.
# This guards ./roll, as well as the draining of a machine.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rookery
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: rookery
