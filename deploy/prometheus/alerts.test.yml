# promtool test rules alerts.test.yml
# Each alert is seen quiet, and then firing. Samples are a minute apart.
rule_files: [alerts.yml]
tests:
  - name: one node is enough to be reached
    interval: 1m
    input_series:
      - {series: 'up{job="rookery", instance="a"}', values: 1x9 0x50}
      - {series: 'up{job="rookery", instance="b"}', values: 0x60}
    alert_rule_test:
      - {alertname: RookeryUnreachable, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryUnreachable
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Prometheus can reach no node."}

  - name: neither a node that is cut off nor an empty one decides
    interval: 1m
    input_series:
      - {series: 'rookery_shards{job="rookery", instance="a", state="leaderless"}', values: 0x9 4x50}
      - {series: 'rookery_nodes{job="rookery", instance="a", state="up"}', values: 2x60}
      - {series: 'rookery_shards{job="rookery", instance="b", state="leaderless"}', values: 17x60}
      - {series: 'rookery_nodes{job="rookery", instance="b", state="up"}', values: 1x60}
      - {series: 'rookery_shards{job="rookery", instance="empty", state="leaderless"}', values: 0x60}
      - {series: 'rookery_nodes{job="rookery", instance="empty", state="up"}', values: 0x60}
    alert_rule_test:
      - {alertname: RookeryShardLeaderless, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryShardLeaderless
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Shards have no leader: 4."}

  - name: a restart is not long enough
    interval: 1m
    input_series:
      - {series: 'rookery_shards{job="rookery", instance="a", state="degraded"}', values: 17x4 0x4 17x50}
    alert_rule_test:
      - {alertname: RookeryShardDegraded, eval_time: 15m, exp_alerts: []}
      - alertname: RookeryShardDegraded
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Shards are short of replicas in sync: 17."}

  - name: a restart is not long enough
    interval: 1m
    input_series:
      - {series: 'rookery_nodes{job="rookery", instance="a", state="down"}', values: 1 1 0x7 1x50}
      - {series: 'rookery_nodes{job="rookery", instance="a", state="up"}', values: 2x60}
    alert_rule_test:
      - {alertname: RookeryNodeDown, eval_time: 12m, exp_alerts: []}
      - alertname: RookeryNodeDown
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "A node is down, or cut off from the others."}

  - name: a drained node is meant to be unready
    interval: 1m
    input_series:
      - {series: 'rookery_ready{job="rookery", instance="a"}', values: 0x60}
      - {series: 'rookery_drained{job="rookery", instance="a"}', values: 0x60}
      - {series: 'rookery_ready{job="rookery", instance="b"}', values: 0x60}
      - {series: 'rookery_drained{job="rookery", instance="b"}', values: 1x60}
    alert_rule_test:
      - {alertname: RookeryNodeNotReady, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryNodeNotReady
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a is not ready."}

  - name: one restart is no loop
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="rookery", instance="a"}', values: 1x9 2+1x50}
      - {series: 'process_start_time_seconds{job="rookery", instance="b"}', values: 1x9 2x50}
    alert_rule_test:
      - {alertname: RookeryNodeRestarting, eval_time: 11m, exp_alerts: []}
      - alertname: RookeryNodeRestarting
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a keeps restarting."}

  - name: a burst of elections passes
    interval: 1m
    input_series:
      - {series: 'rookery_elections_won_total{job="rookery", instance="a"}', values: 0+10x5 50x19 50+5x60}
      - {series: 'rookery_shards{job="rookery", instance="a", state="healthy"}', values: 17x90}
    alert_rule_test:
      - {alertname: RookeryLeadersUnstable, eval_time: 40m, exp_alerts: []}
      - alertname: RookeryLeadersUnstable
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Shards keep changing leaders."}

  - name: players' own mistakes do not count
    interval: 1m
    input_series:
      - {series: 'rookery_replies_total{job="rookery", instance="a", code="ok"}', values: 0+60x60}
      - {series: 'rookery_replies_total{job="rookery", instance="a", code="illegal_move"}', values: 0+30x60}
      - {series: 'rookery_replies_total{job="rookery", instance="a", code="unavailable"}', values: 0x9 0+10x50}
    alert_rule_test:
      - {alertname: RookeryRequestsFailing, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryRequestsFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "10% of requests fail."}

  - name: only the slow node is named
    interval: 1m
    input_series:
      - {series: 'rookery_request_seconds_bucket{job="rookery", instance="a", le="0.256"}', values: 0+90x60}
      - {series: 'rookery_request_seconds_bucket{job="rookery", instance="a", le="1.024"}', values: 0+100x60}
      - {series: 'rookery_request_seconds_bucket{job="rookery", instance="a", le="+Inf"}', values: 0+100x60}
      - {series: 'rookery_request_seconds_bucket{job="rookery", instance="b", le="0.256"}', values: 0+100x60}
      - {series: 'rookery_request_seconds_bucket{job="rookery", instance="b", le="1.024"}', values: 0+100x60}
      - {series: 'rookery_request_seconds_bucket{job="rookery", instance="b", le="+Inf"}', values: 0+100x60}
    alert_rule_test:
      - {alertname: RookeryRequestsSlow, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryRequestsSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a takes over 500 ms for one request in a hundred."}

  - name: a moment's sickness is none
    interval: 1m
    input_series:
      - {series: 'rookery_sick{job="rookery", instance="a", reason="rolled_back"}', values: 0x4 1 0x4 1x50}
    alert_rule_test:
      - {alertname: RookeryNodeSick, eval_time: 5m, exp_alerts: []}
      - alertname: RookeryNodeSick
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a, reason: rolled_back}
            exp_annotations: {summary: "a does less than its share: rolled_back."}

  - name: it lasts until the old data is deleted
    interval: 1m
    input_series:
      - {series: 'rookery_data_set_aside{job="rookery", instance="a"}', values: 1x9 0x9}
    alert_rule_test:
      - {alertname: RookeryDataSetAside, eval_time: 12m, exp_alerts: []}
      - alertname: RookeryDataSetAside
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a set its data aside and rebuilt it."}

  - name: only the slow disk is named
    interval: 1m
    input_series:
      - {series: 'rookery_sync_seconds_bucket{job="rookery", instance="a", le="0.064"}', values: 0+90x60}
      - {series: 'rookery_sync_seconds_bucket{job="rookery", instance="a", le="0.256"}', values: 0+100x60}
      - {series: 'rookery_sync_seconds_bucket{job="rookery", instance="a", le="+Inf"}', values: 0+100x60}
      - {series: 'rookery_sync_seconds_bucket{job="rookery", instance="b", le="0.064"}', values: 0+100x60}
      - {series: 'rookery_sync_seconds_bucket{job="rookery", instance="b", le="0.256"}', values: 0+100x60}
      - {series: 'rookery_sync_seconds_bucket{job="rookery", instance="b", le="+Inf"}', values: 0+100x60}
    alert_rule_test:
      - {alertname: RookeryDiskSlow, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryDiskSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a takes over 100 ms for one write in a hundred."}

  - name: a fifth is enough
    interval: 1m
    input_series:
      - {series: 'rookery_disk_free_bytes{job="rookery", instance="a"}', values: 20x19 10x40}
      - {series: 'rookery_disk_size_bytes{job="rookery", instance="a"}', values: 100x60}
    alert_rule_test:
      - {alertname: RookeryDiskFilling, eval_time: 19m, exp_alerts: []}
      - alertname: RookeryDiskFilling
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a has 10% of its disk free."}

  - name: it follows the node's own verdict
    interval: 1m
    input_series:
      - {series: 'rookery_disk_nearly_full{job="rookery", instance="a"}', values: 0x9 1x50}
    alert_rule_test:
      - {alertname: RookeryDiskFull, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryDiskFull
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, job: rookery, instance: a}
            exp_annotations: {summary: "a starts no new games, for want of disk."}

  - name: half is enough
    interval: 1m
    input_series:
      - {series: 'process_open_fds{job="rookery", instance="a"}', values: 50x9 90x50}
      - {series: 'process_max_fds{job="rookery", instance="a"}', values: 100x60}
    alert_rule_test:
      - {alertname: RookeryFilesRunningOut, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryFilesRunningOut
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "a has 90% of its limit of files open."}

  - name: an old failure is over
    interval: 1m
    input_series:
      - {series: 'rookery_actor_failures_total{job="rookery", instance="a"}', values: 3x19 4x40}
    alert_rule_test:
      - {alertname: RookeryActorsFailing, eval_time: 19m, exp_alerts: []}
      - alertname: RookeryActorsFailing
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a}
            exp_annotations: {summary: "An actor on a panicked or could not be loaded."}

  - name: every node has the whole count
    interval: 1m
    input_series:
      - {series: 'rookery_letters_parked{job="rookery", instance="a"}', values: 0x9 2x50}
      - {series: 'rookery_letters_parked{job="rookery", instance="b"}', values: 0x9 2x50}
    alert_rule_test:
      - {alertname: RookeryLettersParked, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryLettersParked
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Messages between actors are parked: 2."}

  - name: 13 days are too few, and 15 enough
    interval: 1m
    input_series:
      - {series: 'rookery_certificate_expiry_timestamp_seconds{job="rookery", instance="a", listener="listen"}', values: 1123200x60}
      - {series: 'rookery_certificate_expiry_timestamp_seconds{job="rookery", instance="a", listener="admin"}', values: 1296000x60}
    alert_rule_test:
      - {alertname: RookeryCertificateExpiring, eval_time: 9m, exp_alerts: []}
      - alertname: RookeryCertificateExpiring
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, job: rookery, instance: a, listener: listen}
            exp_annotations: {summary: "The certificate of --listen on a ends within 14 days."}

  - name: the node that knows of the latest backup decides
    interval: 1m
    input_series:
      - {series: 'rookery_last_backup_timestamp_seconds{job="rookery", instance="a"}', values: 3600x900}
      - {series: 'rookery_last_backup_timestamp_seconds{job="rookery", instance="b"}', values: 0x900}
    alert_rule_test:
      - {alertname: RookeryBackupOld, eval_time: 14h, exp_alerts: []}
      - alertname: RookeryBackupOld
        eval_time: 14h12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "No backup has been stored for 13 hours."}
