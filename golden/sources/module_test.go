package sources

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crdbind/crdbind/golden/internal/upstream"
)

const module = "example.com/farm"

// A moduleProxy serves one module to a user whose module cache is their own.
type moduleProxy struct {
	*site
	versions []string
}

func newModuleProxy(t *testing.T, u *upstream.User) *moduleProxy {
	p := &moduleProxy{site: newSecureSite(t, u)}
	u.Env = append(u.Env, "GOPROXY="+strings.Replace(p.URL, "//", "//user:"+secret+"@", 1), "GOMODCACHE="+filepath.Join(u.Cache, "go"), "GOFLAGS=-modcacherw", "GOTOOLCHAIN=auto")
	return p
}

func (p *moduleProxy) publish(t *testing.T, version, release string) {
	// Only the files are needed, so no Go is too old.
	const goMod = "module " + module + "\n\ngo 1.999.0\n"
	base := "/" + module + "/@v/"
	p.versions = append(p.versions, version)
	p.put(base+"list", strings.Join(p.versions, "\n"))
	p.put(base+version+".info", `{"Version": "`+version+`"}`)
	p.put(base+version+".mod", goMod)
	p.put(base+version+".zip", inRepository(t, release).With("go.mod", goMod).Under(module+"@"+version).Zip(t))
}

func TestModuleRoutes(t *testing.T) {
	u := upstream.NewUser(t)
	proxy := newModuleProxy(t, u)
	proxy.publish(t, "v1.0.0", "1")
	proxy.publish(t, "v1.1.0-rc.1", "2")
	own := upstream.Files{"go.mod": "module example.com/user\n\ngo 1.24\n", "vendor/modules.txt": ""}
	own.Write(t, u.Dir)

	sameAsFolder(t, u, "go:"+module+"//config/crd@v1.0.0", "go:"+module+"//config")
	keepsSecret(t, fails(t, u, "go:"+module+"//config/crd@v1.5.0", "404"))
	fails(t, u, "go:"+module+"/config/crd@v1.0.0", "// stands between")
	if upstream.Read(t, u.Dir).Bundle() != own.Bundle() {
		t.Error("the user's module changed")
	}
}

func TestAModuleIsPinnedAndUpdated(t *testing.T) {
	u := upstream.NewUser(t)
	proxy := newModuleProxy(t, u)
	proxy.publish(t, "v1.9.0", "1")
	livesWithUpstream(t, u, pinnedSource{
		source: "go:" + module + "//config/crd@v1.9.0", pinned: "digest: h1:", moved: "@v1.10.0",
		release: func() { proxy.publish(t, "v1.10.0", "2") },
		tamper: func() {
			proxy.publish(t, "v1.10.0", "1")
			u.Env = append(u.Env, "GOMODCACHE="+t.TempDir())
		},
		vanish: proxy.Close,
	})
}
