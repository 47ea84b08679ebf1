# Three nodes on one machine, on http://127.0.0.1:8080 to 8082. In this folder:
#
#   mkdir -m 700 secrets
#   for name in secret admin-token; do openssl rand -hex 32 >secrets/$name; done
#   chmod 644 secrets/*    # the nodes run as another user; the folder keeps others out
#   docker compose up --build --wait
name: rookery

x-node: &node
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  environment:
    ROOKERY_CLUSTER: ":7070"
    ROOKERY_ADMIN: ":9080"
    ROOKERY_JOIN: one:7070,two:7070,three:7070
    ROOKERY_EXPECT: "3"
    ROOKERY_SECRET_FILE: /run/secrets/secret
    ROOKERY_ADMIN_TOKEN_FILE: /run/secrets/admin-token
  secrets: [secret, admin-token]
  healthcheck:
    test: [CMD, /usr/bin/rookery, status, --ready]
    interval: 5s
    timeout: 3s
    start_period: 1m
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 262144

services:
  one:
    <<: *node
    command: [serve, "--advertise=one:7070", "--public-url=http://127.0.0.1:8080"]
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:9080:9080"]
    volumes: ["one:/data"]
  two:
    <<: *node
    command: [serve, "--advertise=two:7070", "--public-url=http://127.0.0.1:8081"]
    ports: ["127.0.0.1:8081:8080", "127.0.0.1:9081:9080"]
    volumes: ["two:/data"]
  three:
    <<: *node
    command: [serve, "--advertise=three:7070", "--public-url=http://127.0.0.1:8082"]
    ports: ["127.0.0.1:8082:8080", "127.0.0.1:9082:9080"]
    volumes: ["three:/data"]

volumes:
  one:
  two:
  three:

secrets:
  secret:
    file: secrets/secret
  admin-token:
    file: secrets/admin-token
