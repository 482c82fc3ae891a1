# `docker compose up` serves ws://localhost:8765/ws: a proxy, two servers and Redis.
# Settings go in .env, beside this file. docs/host/public-site.md shows one.
name: tapage

x-server: &server
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    TAPAGE_HOST: 0.0.0.0
    TAPAGE_PORT: "8765"
    # For a Redis of your own, docs/host/redis.md gives the TLS options and the access list.
    TAPAGE_REDIS: ${TAPAGE_REDIS:-redis://redis:6379}
    TAPAGE_BASE_PATH: ${TAPAGE_BASE_PATH:-}
    TAPAGE_TRUSTED_PROXIES: ${TAPAGE_TRUSTED_PROXIES:-172.30.87.2}
    TAPAGE_LOG_FORMAT: ${TAPAGE_LOG_FORMAT:-json}
    TAPAGE_PUBLIC: ${TAPAGE_PUBLIC:-}
    TAPAGE_WORD_FILTER: ${TAPAGE_WORD_FILTER:-}
    TAPAGE_SITE_NAME: ${TAPAGE_SITE_NAME:-}
    TAPAGE_SITE_URL: ${TAPAGE_SITE_URL:-}
    TAPAGE_SITE_DIR: /site
    TAPAGE_API_KEY: ${TAPAGE_API_KEY:-}
    TAPAGE_TICKET_SECRET: ${TAPAGE_TICKET_SECRET:-}
    TAPAGE_AVATAR_HOSTS: ${TAPAGE_AVATAR_HOSTS:-}
    TAPAGE_WEBHOOK_URL: ${TAPAGE_WEBHOOK_URL:-}
    TAPAGE_WEBHOOK_SECRET: ${TAPAGE_WEBHOOK_SECRET:-}
  volumes:
    - type: bind
      source: ${TAPAGE_SITE_DIR:-./deploy/site}
      target: /site
      read_only: true
      # A mistyped folder stops the start, where Docker would make an empty one.
      bind:
        create_host_path: false
  networks: [front, back]
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - |
        import http.client, os, sys
        server = http.client.HTTPConnection("127.0.0.1", int(os.environ["TAPAGE_PORT"]), timeout=3)
        server.request("GET", "/readyz")
        sys.exit(server.getresponse().status != 200)
    interval: 5s
    timeout: 5s
    start_period: 15s
  stop_grace_period: 15s
  user: "10001"
  init: true
  read_only: true
  # Workers add up their metrics there.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  proxy:
    image: caddy:2-alpine
    environment:
      PROXY_SITE: ${PROXY_SITE:-:80}
      PROXY_OPTIONS: ${PROXY_OPTIONS:-}
      PROXY_SERVERS: server-1:8765 server-2:8765
      TAPAGE_BASE_PATH: ${TAPAGE_BASE_PATH:-}
    ports:
      - "${PROXY_HTTP:-127.0.0.1:8765}:80"
      - "${PROXY_HTTPS:-127.0.0.1:8443}:443"
    networks:
      front:
        ipv4_address: 172.30.87.2
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [server-1, server-2]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    restart: unless-stopped

  # Two services rather than two replicas, so that they can be upgraded in turn.
  server-1: *server
  server-2: *server

  redis:
    image: redis:8-alpine
    # It answers once a commit is on the disk. The commits that arrive together share a sync.
    # Once full it refuses commits, where any other policy would delete rooms in mid-game.
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory ${REDIS_MAXMEMORY:-1gb} --maxmemory-policy noeviction
    networks: [back]
    volumes:
      - rooms:/data
    healthcheck:
      # While it loads its file, Redis answers with an error but redis-cli still succeeds.
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # What was erased stays in Redis's append-only file until that is rewritten: here, every hour.
  redis-rewrite:
    image: redis:8-alpine
    command: redis-cli -h redis -r -1 -i 3600 BGREWRITEAOF
    networks: [back]
    depends_on:
      redis:
        condition: service_healthy
    user: redis
    init: true
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

networks:
  front:
    # Without it, all IPv6 visitors reach the proxy from one address, and share its limits.
    enable_ipv6: ${PROXY_IPV6:-false}
    ipam:
      config:
        # The proxy's address is outside the range that others draw from: only it is trusted.
        - subnet: 172.30.87.0/24
          ip_range: 172.30.87.128/25
  back:
    internal: true

volumes:
  certificates:
  rooms:
