package source

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/crdbind/crdbind/internal/program"
	"github.com/crdbind/crdbind/internal/words"
)

// A moduleInfo is what the go command says of a module's version.
type moduleInfo struct {
	Version, Zip, Sum, Error string
}

// downloadModule runs outside the user's module, whose go.mod, go.sum and vendor folder must play no part.
func (s Spec) downloadModule(ctx context.Context, version string) (moduleInfo, error) {
	dir, err := os.MkdirTemp("", "crdbind-go-")
	if err != nil {
		return moduleInfo{}, err
	}
	defer os.RemoveAll(dir)
	out, err := run(ctx, program.Command{
		Name: "go", Args: []string{"mod", "download", "-json", "--", s.location + "@" + cmp.Or(version, latest)},
		// Only files are needed, so no newer toolchain is, whatever the module's go line says.
		Dir: dir, Env: []string{"GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local"},
	})
	var info moduleInfo
	decodeErr := json.Unmarshal(out, &info)
	// The go command refuses a module that is too new for it only once it has the archive, and has verified it.
	if info.Zip != "" && info.Sum != "" {
		return info, nil
	}
	if info.Error != "" {
		return info, fmt.Errorf("go failed: %s; check the version, and that // stands between the module and the path in it",
			words.Printable(strings.Join(strings.Fields(info.Error), " ")))
	}
	return info, cmp.Or(err, decodeErr)
}

func (s Spec) fetchModule(ctx context.Context, version string) ([]byte, Pin, error) {
	info, err := s.downloadModule(ctx, version)
	if err != nil {
		return nil, Pin{}, err
	}
	archive, err := diskFile(info.Zip).Read()
	if err != nil {
		return nil, Pin{}, err
	}
	t, err := readTree(archiveReader(archive, s.location+"@"+info.Version+"/"), s.path)
	if err != nil {
		return nil, Pin{}, err
	}
	blob, err := t.zip()
	return blob, Pin{info.Version, info.Sum}, err
}
