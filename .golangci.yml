version: "2"

# The tag only adds files, so one run sees them all.
run:
  build-tags: [faults]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  exclusions:
    presets:
      - std-error-handling
  settings:
    # Imports run one way:
    #   gateway, actors → cluster → persistence;  actors → games;
    #   loadtest reaches a cluster only as a client or an operator does,
    #   but for the simulation, which builds one.
    depguard:
      rules:
        games:
          files: ["${base-path}/games/**"]
          list-mode: lax
          allow: [example.com/rookery/games]
          deny:
            - { pkg: example.com/rookery, desc: the rules are pure }
        protos:
          files: ["${base-path}/protos/**"]
          list-mode: lax
          allow: [example.com/rookery/protos]
          deny:
            - { pkg: example.com/rookery, desc: schemas depend on nothing }
        persistence:
          files: ["${base-path}/persistence/**"]
          list-mode: lax
          allow: [example.com/rookery/persistence, example.com/rookery/internal]
          deny:
            - { pkg: example.com/rookery, desc: storage is the bottom layer }
        cluster:
          files: ["${base-path}/cluster/**"]
          list-mode: lax
          allow: [example.com/rookery/cluster, example.com/rookery/internal, example.com/rookery/persistence, example.com/rookery/protos]
          deny:
            - { pkg: example.com/rookery, desc: the cluster knows only storage }
        protoactor:
          files: ["!${base-path}/cluster/internal/protoactor/**"]
          deny:
            - { pkg: github.com/asynkron/protoactor-go, desc: one adapter knows Proto.Actor }
        actors:
          files: ["${base-path}/actors/**"]
          list-mode: lax
          allow: [example.com/rookery/actors, example.com/rookery/internal, example.com/rookery/cluster, example.com/rookery/games, example.com/rookery/protos]
          deny:
            - { pkg: example.com/rookery, desc: actors know only the cluster and the games }
        kinds:
          files: ["${base-path}/actors/*/**", "!$test", "!**/hosttest/**"]
          deny:
            - { pkg: example.com/rookery/cluster, desc: kinds and their host also run in a browser }
        gateway:
          files: ["${base-path}/gateway/**"]
          list-mode: lax
          allow: [example.com/rookery/gateway, example.com/rookery/internal, example.com/rookery/cluster, example.com/rookery/protos]
          deny:
            - { pkg: example.com/rookery, desc: the gateway reaches actors and rules through the cluster }
        gateway-parts:
          # The admin API reads two of the cluster's error types.
          files: ["${base-path}/gateway/internal/**", "!${base-path}/gateway/internal/admin/**"]
          deny:
            - { pkg: example.com/rookery/cluster, desc: a part asks the node through an interface of its own }
        routes:
          files: ["${base-path}/gateway/internal/routes/**"]
          deny:
            - { pkg: github.com/coder/websocket, desc: a route serves any transport }
            - { pkg: net/http, desc: a route serves any transport }
            - { pkg: example.com/rookery/gateway/internal/codec, desc: a route serves any transport }
        client:
          files: ["${base-path}/gateway/client/**"]
          deny:
            - { pkg: example.com/rookery/cluster, desc: a client links no server code }
            - { pkg: example.com/rookery/protos/rookery/node, desc: a client speaks the public protocol }
        loadtest:
          files: ["${base-path}/loadtest/**", "!${base-path}/loadtest/internal/sim/**"]
          list-mode: lax
          allow:
            - example.com/rookery/loadtest
            - example.com/rookery/games
            - example.com/rookery/gateway/client
            - example.com/rookery/internal/freeport
            - example.com/rookery/protos/oneof
            - example.com/rookery/protos/rookery/admin
            - example.com/rookery/protos/rookery/v1
          deny:
            - { pkg: example.com/rookery, desc: a load test is a client or an operator }

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [example.com/rookery]
