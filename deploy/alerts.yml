# Prometheus alert rules. The thresholds are starting points.
groups:
  - name: tapage
    rules:
      - alert: TapageDown
        expr: up{job="tapage"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A server is down.
      - alert: TapageStoreDown
        expr: tapage_store_down > 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: The store is unreachable or refuses writes, and games are waiting. See the log.
      - alert: TapageStoreFilling
        expr: tapage_store_fullness > 0.7
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The store is over 70% full. Recaps stop at 80%, and games at 100%.
      - alert: TapageRecapsPaused
        expr: tapage_recaps_paused > 0
        labels: {severity: critical}
        annotations:
          summary: Games get no recap, for lack of room. Enlarge the store, or delete results.
      - alert: TapageStoreFull
        expr: tapage_store_fullness > 0.95
        labels: {severity: critical}
        annotations:
          summary: Games stop when the store is full. Enlarge it, or delete results.
      - alert: TapageCommandsUnavailable
        expr: rate(tapage_commands_total{outcome="unavailable"}[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The store keeps failing, or a command does. See the log.
      - alert: TapageRoomFailures
        expr: increase(tapage_room_failures_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A bug, or a stored room that can't be read. See the log.
      - alert: TapageSlowStore
        expr: histogram_quantile(0.99, rate(tapage_commit_seconds_bucket[5m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The store or the network is slow.
      - alert: TapageLateTimers
        expr: histogram_quantile(0.99, rate(tapage_timer_lateness_seconds_bucket[5m])) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Countdowns end late. Add workers.
      - alert: TapageFull
        expr: increase(tapage_dropped_clients_total{reason="max_connections"}[5m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A process is full.
      - alert: TapageCrowdedAddress
        expr: increase(tapage_dropped_clients_total{reason="max_connections_per_address"}[5m]) > 10
        labels: {severity: warning}
        annotations:
          summary: Abuse, or a proxy missing from --trusted-proxies.
      - alert: TapageWebhooksDropped
        expr: increase(tapage_webhooks_total{outcome="dropped"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Webhooks were given up. Read the missed results from /api/results.
