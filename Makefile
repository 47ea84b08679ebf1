# Development tools are taken from .tools/bin or the PATH, or else built by Go.
export PATH := $(CURDIR)/.tools/bin:$(PATH)
tool = $(or $(shell PATH="$(PATH)" command -v $(1)),go run $(2))
BUF = $(call tool,buf,github.com/bufbuild/buf/cmd/buf@v1.66.0)
GOLANGCI = $(call tool,golangci-lint,github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2)
APIDIFF = $(call tool,apidiff,golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f)
# The cache holds paths, so another checkout's entries would be reported here.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

# Tests and linters share the program's own build, so that little is compiled twice.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath
# The linter runs vet.
TEST = go test -vet=off
# The race detector needs a C compiler, so it is on wherever there is one.
RACE = $(if $(shell command -v cc),CGO_ENABLED=1 $(TEST) -race,$(TEST))
# These packages share memory between goroutines, and these tests need every cycle.
CONCURRENT = /(persistence|cluster|rookery/internal/|gateway|games/(uci|internal/preempt)|actors/internal/(host|device)|loadtest(/chaos/mesh|/internal/worker|/internal/sim)?$$)
# These run in full without the race detector, which is ten times slower, and with -short under it.
LONG = ./cluster ./persistence ./loadtest/internal/sim
HEAVY = SampleBots|Load|Chaos|RealGames|Crowd|BadClient

.PHONY: FORCE wasm build stockfish run test unit-test cluster-test simulate chaos kill-stalls soak power-loss fuzz lint api-check baseline generate generated web web-lint web-test web-current peers bench bench-test bench-lint dist dist-check image deploy-check deploy-trials

wasm: ## Compile what plays on a player's device, for the next build to embed
	deploy/build-wasm

build: wasm ## Build bin/rookery
	go build -o bin/rookery ./cmd/rookery

WEB_STOCKFISH = bin/web-stockfish

stockfish: $(WEB_STOCKFISH) ## Fetch Stockfish 19 for browsers, which is under the GPL, to bin/web-stockfish

$(WEB_STOCKFISH): deploy/fetch-stockfish
	$< $@ && touch $@

run: build ## Run a cluster of three nodes
	@test -d $(WEB_STOCKFISH) || echo 'Browsers will use the built-in engine. For Stockfish 19, run `make stockfish` (it needs npm) and start again.'
	bin/rookery dev --nodes 3

# The real clusters go last and alone, so that nothing else starves their elections.
test: ## Run every test
	$(MAKE) unit-test cluster-test deploy-check web-test

unit-test: ## Run the tests that start no cluster
	$(TEST) $$(go list ./... | grep -vE '/e2e|$(CONCURRENT)') $(LONG)
	$(RACE) -short $$(go list ./... | grep -E '$(CONCURRENT)')

cluster-test: ## Run the end-to-end tests, on real nodes
	$(RACE) -parallel 3 -skip '$(HEAVY)' ./loadtest/e2e
	$(TEST) -parallel 3 -run '$(HEAVY)' ./loadtest/e2e

SEED ?= 1
RUNS ?= 50

simulate: ## Run whole clusters on a fake clock, under the faults of RUNS seeds from SEED on; STORY picks among them
	$(TEST) -c -o bin/simulate ./loadtest/internal/sim
	@bin/simulate -seed $(SEED) -runs $(RUNS) -story '$(STORY)'

bin/rookery-faults: FORCE
	go build -tags faults -o $@ ./cmd/rookery

chaos: bin/rookery-faults ## Run 20 schedules of faults, on three nodes and on five
	$< loadtest chaos --nodes 3,5 --seed 1 --runs 20 --duration 36s

kill-stalls: bin/rookery-faults ## Time 20 or more kills under load
	$< loadtest chaos --faults kill --seed 1 --duration 140s

soak: build ## Watch three nodes for half an hour, for anything that grows
	bin/rookery loadtest soak --seed 1

power-loss: ## Cut the store's power before every write, not only a sample
	go test ./persistence -run PowerLoss -v -every-write

FUZZ_TIME ?= 15s
FUZZ_TARGETS ?= Fuzz

# Go fuzzes one target at a time.
fuzz: ## Run each fuzz target for FUZZ_TIME; FUZZ_TARGETS=FuzzFEN picks by name
	@grep -rHo --include='*_test.go' --exclude-dir='.?*' --exclude-dir=node_modules '^func Fuzz[A-Za-z0-9]*' . | grep -E '$(FUZZ_TARGETS)' | sort | { \
		failed=; \
		while IFS=': ' read -r file _ target; do \
			echo "== $${file%/*} $$target"; \
			go test "$${file%/*}" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZ_TIME) || failed="$$failed $$target"; \
		done; \
		test -z "$$failed" || { echo "Failed:$$failed"; exit 1; }; }

# The linter does not see these packages' files for WebAssembly.
IN_BROWSER = ./actors/internal/device/wasm ./games/engine ./games/internal/uciproc ./games/pgn ./internal/nickname

lint: ## Run the linters
	$(GOLANGCI) run
	GOOS=js GOARCH=wasm go vet $(IN_BROWSER)
	cd protos && $(BUF) lint
	cd protos && for release in baseline*.binpb.gz; do $(BUF) breaking --against $$release || exit; done

api-check: ## Fail if a Go package that others may rely on breaks a release
	APIDIFF='$(APIDIFF)' .ci/api/run check

baseline: ## At a release called NAME, record the schemas and Go packages that later ones must not break
	APIDIFF='$(APIDIFF)' .ci/api/run record '$(NAME)'
	cd protos && $(BUF) build --exclude-source-info -o baseline-$(NAME).binpb.gz

generate: ## Regenerate the code of protos/, docs/reference, and the constants of the variants
	go generate ./games
	rm -rf docs/reference
	cd protos && $(BUF) format -w && $(BUF) generate

generated: generate ## Fail if generated code or go.mod is not current
	go mod tidy
	cd $(BENCH) && go mod tidy
	@test -z "$$(git status --porcelain)" || { git status --short; echo 'Run `make generate` and `go mod tidy`, and commit.'; exit 1; }

WEB = gateway/web

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
	touch $@

web: $(WEB)/node_modules ## Regenerate the browser client's types and bundle, and the console's
	cd $(WEB) && $(BUF) generate && npm run build && npm run build:console

web-current: web ## Fail if a committed bundle is stale
	@test -z "$$(git status --porcelain $(WEB) gateway/console)" || { git status --short $(WEB) gateway/console; echo 'Run `make web`, and commit.'; exit 1; }

web-lint: $(WEB)/node_modules ## Run tsc and ESLint
	cd $(WEB) && npm run check

web-test: ## Test the browser client
	$(BEFORE_WEB_TEST)
	$(WEB)/test/run

BENCH = loadtest/bench

peers: $(BENCH)/colyseus/node_modules ## Build the servers that the benchmark compares with
	cd $(BENCH) && go build -o ../../bin/ ./centrifuge ./floor github.com/nats-io/nats-server/v2
	cd $(BENCH)/colyseus && npm run build

bench: build peers ## Measure latency, cost and ceiling beside other servers; BENCH_FLAGS=-h lists the options
	cd $(BENCH) && go run . $(BENCH_FLAGS)

bench-test: build peers ## Test the benchmark
	cd $(BENCH) && $(TEST) .

bench-lint: peers $(WEB)/node_modules ## Lint the benchmark
	cd $(BENCH) && $(GOLANGCI) run
	cd $(BENCH)/colyseus && $(CURDIR)/$(WEB)/node_modules/.bin/eslint -c $(CURDIR)/$(WEB)/eslint.config.js server.ts

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

dist: stockfish ## Write release archives and their checksums to bin/dist
	deploy/dist '$(VERSION)' $(PLATFORMS)

image: stockfish ## Gather in bin/image all that `docker build bin/image` needs, with no registry
	rm -rf bin/image bin/image-release
	deploy/build '$(VERSION)' linux/$$(go env GOHOSTARCH) bin/image-release
	cp -R $(WEB_STOCKFISH) bin/image-release/
	deploy/image/assemble bin/image-release bin/image

dist-check: $(WEB)/node_modules ## Play in Chromium on this machine's archive, and on `go install` in a fresh clone
	$(MAKE) dist PLATFORMS=$$(go env GOHOSTOS)/$$(go env GOHOSTARCH)
	deploy/try-release

deploy-check: ## Test the files of deploy/, with their own tools and on real nodes
	$(TEST) -count=1 -parallel 4 ./deploy/e2e

deploy-trials: ## Time restarts behind every proxy, follow all the manual's procedures, and roll out under Kubernetes' own controllers
	$(TEST) -count=1 -v -run 'Proxies|Procedures|Rollout' ./deploy/e2e -trials
