# The alerts and the dashboard expect one cluster, whose nodes are the job `rookery`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: rookery
    static_configs:
      - targets: ["a.example.com:9080", "b.example.com:9080", "c.example.com:9080"]
    # In Kubernetes, in place of that:
    # dns_sd_configs:
    #   - names: [_admin._tcp.rookery-nodes.rookery.svc.cluster.local]
