apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: rookery
spec:
  replicas: 3
  serviceName: rookery-nodes
  # The pods must start together, because none is ready until there is a quorum.
  podManagementPolicy: Parallel
  # Under that policy a rolling update deletes the last pod even while another is down,
  # which takes the quorum. So a change restarts nothing, and ./roll replaces the pods.
  updateStrategy:
    type: OnDelete
    rollingUpdate: null # clears the default of a set that had the other type
  # Time, which ./roll allows, for gossip to learn a pod's new address before the next one stops.
  minReadySeconds: 20
  selector:
    matchLabels:
      app.kubernetes.io/name: rookery
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rookery
    spec:
      # 5 s of preStop, up to 11 s of --proxy-cooldown, and up to 15 s to hand over leaders and players.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      # Service links would add variables named ROOKERY_*, which look like settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: rookery
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: rookery
      containers:
        - name: rookery
          image: rookery
          args: [serve]
          envFrom:
            - configMapRef:
                name: rookery
          env:
            - name: POD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: DOMAIN
              value: rookery-nodes.$(NAMESPACE).svc.cluster.local
            # The full name is in the pod's own /etc/hosts. DNS may still have its last address.
            - name: ROOKERY_ADVERTISE
              value: $(POD).$(DOMAIN):7070
            # These two stay as they are when the set grows.
            - name: ROOKERY_JOIN
              value: rookery-0.$(DOMAIN):7070,rookery-1.$(DOMAIN):7070,rookery-2.$(DOMAIN):7070
            - name: ROOKERY_EXPECT
              value: "3"
            # Empty, unless the cluster copies its machines' zones to their pods.
            - name: ROOKERY_ZONE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['topology.kubernetes.io/zone']
            - name: ROOKERY_CLUSTER
              value: ":7070"
            - name: ROOKERY_ADMIN
              value: ":9080"
            - name: ROOKERY_SECRET_FILE
              value: /etc/rookery/secret
            - name: ROOKERY_ADMIN_TOKEN_FILE
              value: /etc/rookery/admin-token
          ports:
            - name: players
              containerPort: 8080
            - name: cluster
              containerPort: 7070
            - name: admin
              containerPort: 9080
          # Nothing answers until the store has replayed its log.
          startupProbe:
            httpGet:
              path: /healthz
              port: admin
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet:
              path: /healthz
              port: admin
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # An election makes every node unready for a moment, which must not empty the service.
          readinessProbe:
            httpGet:
              path: /readyz
              port: admin
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 3
          lifecycle:
            # The ingress must forget this pod before its players are sent there again.
            preStop:
              sleep:
                seconds: 5
          # No limit on CPU: a throttled leader loses its shards.
          resources:
            requests:
              cpu: "2"
              memory: 4Gi
            limits:
              memory: 4Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /data
            - name: secrets
              mountPath: /etc/rookery
              readOnly: true
      volumes:
        - name: secrets
          secret:
            secretName: rookery
            defaultMode: 288 # 0440
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 20Gi
