# For players, by way of an ingress.
apiVersion: v1
kind: Service
metadata:
  name: rookery
spec:
  selector:
    app.kubernetes.io/name: rookery
  ports:
    - name: players
      port: 80
      targetPort: players
---
# Gives each pod a name that outlasts its address.
apiVersion: v1
kind: Service
metadata:
  name: rookery-nodes
spec:
  clusterIP: None
  # No node is ready until it has found the others by these names.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: rookery
  ports:
    - name: cluster
      port: 7070
      targetPort: cluster
    - name: admin
      port: 9080
      targetPort: admin
