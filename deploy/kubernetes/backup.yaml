# A backup every six hours, kept for a week. Copy the volume out of the cluster as well.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: rookery-backup
spec:
  schedule: "17 */6 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # A backup fails if its node restarts, and can simply be run again.
      backoffLimit: 4
      # A backup that hangs must not hold back the next.
      activeDeadlineSeconds: 18000
      template:
        metadata:
          labels:
            # With the nodes' label, the services and the budget would count this pod as a node.
            app.kubernetes.io/name: rookery-backup
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            fsGroup: 65532
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: backup
              image: rookery
              args: [backup, --keep=28, "--admin=rookery-nodes:9080", --admin-token-file=/etc/rookery/admin-token, /backups]
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
                limits:
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: backups
                  mountPath: /backups
                - name: secrets
                  mountPath: /etc/rookery
                  readOnly: true
          volumes:
            - name: backups
              persistentVolumeClaim:
                claimName: rookery-backups
            - name: secrets
              secret:
                secretName: rookery
                defaultMode: 288 # 0440
                items:
                  - key: admin-token
                    path: admin-token
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: rookery-backups
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      # The volume needs room for one more archive than --keep.
      storage: 100Gi
