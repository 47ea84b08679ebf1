# docs/operating.md says what to do about each.
groups:
  - name: rookery
    rules:
      - alert: RookeryUnreachable
        expr: absent(up{job="rookery"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Prometheus can reach no node."}

      # Go by the node that sees the most leaders, because one that is cut off sees none.
      - alert: RookeryShardLeaderless
        expr: min(rookery_shards{state="leaderless"} and on (instance) rookery_nodes{state="up"} > 0) > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Shards have no leader: {{ $value }}."}

      - alert: RookeryShardDegraded
        expr: max(rookery_shards{state="degraded"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Shards are short of replicas in sync: {{ $value }}."}

      - alert: RookeryNodeDown
        expr: max(rookery_nodes{state="down"}) > 0
        for: 3m
        labels: {severity: warning}
        annotations: {summary: "A node is down, or cut off from the others."}

      - alert: RookeryNodeNotReady
        expr: rookery_ready == 0 unless rookery_drained == 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is not ready."}

      - alert: RookeryNodeRestarting
        expr: changes(process_start_time_seconds{job="rookery"}[30m]) > 3
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} keeps restarting."}

      # More elections than shards, for longer than a rolling restart takes.
      - alert: RookeryLeadersUnstable
        expr: sum(increase(rookery_elections_won_total[10m])) > max(sum by (instance) (rookery_shards))
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "Shards keep changing leaders."}

      - alert: RookeryRequestsFailing
        expr: sum(rate(rookery_replies_total{code=~"busy|unavailable|internal"}[5m])) / sum(rate(rookery_replies_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "{{ $value | humanizePercentage }} of requests fail."}

      - alert: RookeryRequestsSlow
        expr: histogram_quantile(0.99, rate(rookery_request_seconds_bucket[5m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} takes over 500 ms for one request in a hundred."}

      - alert: RookeryNodeSick
        expr: rookery_sick == 1
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} does less than its share: {{ $labels.reason }}."}

      - alert: RookeryDataSetAside
        expr: rookery_data_set_aside == 1
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} set its data aside and rebuilt it."}

      - alert: RookeryDiskSlow
        expr: histogram_quantile(0.99, rate(rookery_sync_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} takes over 100 ms for one write in a hundred."}

      - alert: RookeryDiskFilling
        expr: rookery_disk_free_bytes / rookery_disk_size_bytes < 0.15
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has {{ $value | humanizePercentage }} of its disk free."}

      - alert: RookeryDiskFull
        expr: rookery_disk_nearly_full == 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} starts no new games, for want of disk."}

      - alert: RookeryFilesRunningOut
        expr: process_open_fds{job="rookery"} / process_max_fds > 0.8
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has {{ $value | humanizePercentage }} of its limit of files open."}

      - alert: RookeryActorsFailing
        expr: increase(rookery_actor_failures_total[15m]) > 0
        labels: {severity: warning}
        annotations: {summary: "An actor on {{ $labels.instance }} panicked or could not be loaded."}

      - alert: RookeryLettersParked
        expr: max(rookery_letters_parked) > 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "Messages between actors are parked: {{ $value }}."}

      - alert: RookeryCertificateExpiring
        expr: rookery_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "The certificate of --{{ $labels.listener }} on {{ $labels.instance }} ends within 14 days."}

      # By now a six-hourly schedule has missed twice. A cluster that has never had a backup reports 0.
      - alert: RookeryBackupOld
        expr: time() - max(rookery_last_backup_timestamp_seconds) > 13 * 3600
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "No backup has been stored for 13 hours."}
