# Every program is static, and builds with nothing but Go.
export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --match 'v*' --dirty 2>/dev/null || echo "v0.0.0-g$$(git describe --always --dirty 2>/dev/null || echo unknown)")
IMAGE ?= bookend:$(VERSION)
ARCH ?= $(shell go env GOARCH)
DIST ?= dist
NODE ?= real
SEED ?= 1
STORIES ?= 6

PROGRAMS := ./services/bookend ./services/bookend-watcher ./services/bookend-runner
BUILD := GOWORK=off go build -ldflags '-s -w -X github.com/bookend-dev/bookend/services/internal/command.version=$(VERSION)'
# $(call multicall,FOLDER) writes the programs there as one file with several names.
multicall = $(BUILD) -tags multicall -o $(1)/bookend ./services/internal/multicall && \
	for name in bookend-watcher bookend-runner kubectl-bookend; do ln -sf bookend $(1)/$$name; done
# $(call with,PROGRAMS) starts a recipe line that needs those tools.
with = PATH="$$(bin/lab/lab path $(1))" && export PATH &&

.PHONY: build demo test test-busy test-waiting simulate guards coverage long oldest peers faults bench lab-up lab-down generate lint baseline image dist bin/lab/lab bin/lab/puppet

build:
	$(call multicall,bin)

demo: bin/lab/lab
	@bin/lab/lab demo $(if $(KEEP),keep)

# The suites of a group run one at a time, and `make -j2 test` runs the two groups side by side.
# The first group keeps the processor busy. The second mostly waits for pods and containers.
SUITES := $(filter-out addons,$(patsubst test/%/main_test.go,%,$(wildcard test/*/main_test.go)))
WAITING := node helm lockdown upgrade compose faults
# $(call suites,NAMES) runs them all, and names those that fail. From inside test/, go test shows its progress as it goes.
suites = for suite in $(1); do (cd test/$$suite && MAKEFLAGS= go test $(TESTFLAGS) -count=1 -timeout=30m -parallel=6) || failed="$$failed $$suite"; done; \
	test -z "$$failed" || { echo "failed:$$failed"; exit 1; }

test: test-busy test-waiting

test-busy: build bin/lab/puppet
	go test $(TESTFLAGS) ./proto/... ./services/... ./internal/...
	@failed=; $(call suites,$(filter-out $(WAITING),$(SUITES)))

test-waiting: build bin/lab/puppet
	@failed=; $(call suites,$(WAITING))

simulate: SEEDS ?= 1000
simulate:
	cd services/internal/simulator && go test -v -count=1 -timeout=0 -run Promises -seed=$(SEED) -seeds=$(SEEDS)

guards:
	cd services/internal/simulator && go test -v -count=1 -timeout=0 -run Guard -remove-guards

# It counts the rules' own tests alone, so the simulator cannot hide a rule that has none.
RULES = $(shell go list ./services/internal/release/... | grep -v releasetest)
coverage:
	@mkdir -p bin
	@go test -coverprofile=bin/rules.cover -coverpkg="$$(echo $(RULES) | tr ' ' ,)" $(RULES) >/dev/null
	@go tool cover -func=bin/rules.cover | awk 'END { print "the rules: " $$3 " of statements"; exit $$3 + 0 < 90 }'

# A pattern for the tests in the current folder that start with h.Long.
LONG = $$(grep -h -B1 'h\.Long(t)' *_test.go | grep -o 'Test\w*' | paste -sd '|')
long:
	for suite in $$(grep -l 'h\.Long(t)' test/*/*_test.go | cut -d/ -f2 | sort -u); do \
		(cd test/$$suite && go test -v -count=1 -timeout=0 -parallel=6 -run "$(LONG)" $(TESTFLAGS) -long -must-run) || exit; done

oldest:
	cd test/scenario && LAB_KUBERNETES=1.31.4 go test -count=1 -timeout=0 -parallel=6 -long

peers:
	cd test/peers && go test -v -count=1 -timeout=0 -parallel=8 $(TESTFLAGS) -gitops -must-run
	cd test/peers && go test -v -count=1 -timeout=0 -run NoWatcher $(TESTFLAGS) -gitops -real-node -outage=2m -must-run
	cd test/node && go test -v -count=1 -timeout=0 -parallel=6 -run ChangedTask $(TESTFLAGS) -gitops -rounds=10 -must-run
	cd test/lockdown && go test -v -count=1 -timeout=0 -run FullDisk $(TESTFLAGS) -full-disk -must-run
	cd test/addons && go test -v -count=1 -timeout=0 $(TESTFLAGS) -must-run

faults: SEEDS ?= 1
faults:
	cd test/faults && go test -v -count=1 -timeout=0 -run 'TestFaults$$' -seed=$(SEED) -seeds=$(SEEDS) -stories=$(STORIES) -must-run

bench: bin/lab/lab
	@bin/lab/lab bench $(BENCH)

lab-up: bin/lab/lab
	@bin/lab/lab up $(NODE)

lab-down: bin/lab/lab
	@bin/lab/lab down

bin/lab/lab bin/lab/puppet:
	@test -e $@ || echo "building $@; a first build takes some minutes" >&2
	@go build -o $@ ./test/lab/cmd/$(@F)

generate: bin/lab/lab
	$(call with,buf protoc-gen-go) cd proto && buf generate
	$(call with,controller-gen) controller-gen object crd:generateEmbeddedObjectMeta=true,maxDescLen=160,allowDangerousTypes=true \
		paths=./proto/api/v1alpha1 output:crd:dir=proto/api/crds
	$(call with,controller-gen) controller-gen object paths=./services/internal/keptn
	$(call with,buf) go run ./test/reference/cmd/reference
	go run services/internal/keptn/cmd/schemas/main.go >deploy/helm/bookend/keptn-definitions.yaml
	cp proto/api/crds/*.yaml deploy/helm/bookend/definitions/
	$(call with,helm) helm template deploy/helm/bookend --set 'runners.default.httpAllow={any}' --show-only templates/nats.yaml | \
		sed -n -e /max_file_store/d -e '1s|.*|# Generated from the chart by `make generate`.|p' -e '/^  nats.conf:/,/^---/s/^    //p' >deploy/compose/nats.conf

# golangci-lint caches findings by content but with full paths. From another or a moved checkout, they escape the exclusions.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint$(CURDIR)
lint: bin/lab/lab
	go vet -tags multicall ./... ./test/...
	$(call with,golangci-lint) golangci-lint run ./... ./test/...
	$(call with,buf) cd proto && buf lint && buf breaking --against baseline.binpb

# Run this at each release: later changes are checked against what it writes.
baseline: bin/lab/lab
	$(call with,buf) cd proto && buf build --exclude-source-info -o baseline.binpb

# It copies a static program, so ARCH=arm64 needs no emulator.
image:
	GOOS=linux GOARCH=$(ARCH) $(call multicall,$(DIST)/image/linux_$(ARCH))
	docker build --platform linux/$(ARCH) --build-arg TARGETARCH=$(ARCH) -f deploy/Dockerfile -t $(IMAGE) $(DIST)/image

PLATFORMS ?= linux_amd64 linux_arm64 darwin_arm64
dist: bin/lab/lab
	@set -ex; for platform in $(PLATFORMS); do \
		GOOS=$${platform%_*} GOARCH=$${platform#*_} $(BUILD) -o $(DIST)/$$platform/ $(PROGRAMS); \
		ln -sf bookend $(DIST)/$$platform/kubectl-bookend; \
		tar -C $(DIST)/$$platform -czf $(DIST)/bookend_$(VERSION)_$$platform.tar.gz $(notdir $(PROGRAMS)) kubectl-bookend; \
	done
	$(call with,helm) helm package deploy/helm/bookend --version $(VERSION:v%=%) --app-version $(VERSION) --destination $(DIST)
	cd $(DIST) && shasum -a 256 bookend_$(VERSION)_*.tar.gz bookend-$(VERSION:v%=%).tgz >checksums.txt
