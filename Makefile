VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
TAGS := corpus,realstack
NODE_MODULES := golden/node_modules/.package-lock.json

.PHONY: build test test-corpus test-full lint portable golden bench fuzz dist clean

build: ## Build bin/crdbind.
	go build -o bin/crdbind ./cmd/crdbind

# Go's test cache does not see the program, fixtures and docs that golden's tests read, hence -count=1.
# Without the build, a test would compile the judge while go test compiles the same libraries.
test: $(NODE_MODULES) ## Run the tests that need only Go, Node and git.
	go test ./...
	go build -C golden ./...
	go test -C golden -count=1 ./...

test-corpus: $(NODE_MODULES) ## Run the tests on real CRDs and a real API server; needs ../shared and .ci/install.
	scripts/tagged-tests $(TAGS)

test-full: ## Run both with the whole matrix of seeds, editions, options and versions.
	CRDBIND_FULL=1 GOFLAGS="$$(go env GOFLAGS) -timeout=120m" $(MAKE) test test-corpus

portable: ## Build for Windows and macOS. Optimising would only take time.
	GOOS=windows GOARCH=amd64 go build -gcflags='all=-N -l -dwarf=false' ./...
	GOOS=darwin GOARCH=arm64 go build -gcflags='all=-N -l -dwarf=false' ./...

lint: $(NODE_MODULES) ## Run the linter and the type checkers; needs .ci/install.
	go vet ./...
	golangci-lint run ./...
	cd golden && golangci-lint run ./...
	node golden/node_modules/ts7/bin/tsc -p templates
	node golden/node_modules/ts7/bin/tsc -p templates/tsconfig.zod3.json

golden: ## Write the golden files anew. Read the diff before you commit it.
	go test -C golden . -update

bench: $(NODE_MODULES) ## Print the table of speed and size ratios; needs ../shared.
	npm ci --prefix golden/bench --ignore-scripts
	go test -C golden -tags corpus ./bench -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 60m

fuzz: ## Run each fuzz test for FUZZTIME.
	@set -e; grep -r --include='*_test.go' --exclude-dir=golden -o '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		go test "$$(dirname "$$file")" -run '^$$' -fuzz "^$$name$$" -fuzzminimizetime 1s -fuzztime $(or $(FUZZTIME),30s); \
	done

dist: ## Build the release archives and their checksums in dist/.
	scripts/dist $(VERSION) dist

clean:
	rm -rf bin dist golden/_work

$(NODE_MODULES): golden/package-lock.json
	npm ci --prefix golden
