package source

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// netrcLogin finds a host's login in the file that git, go and curl also read. It leaves out the file's default
// entry, which would send one password to every host.
func netrcLogin(host string) (user, password string, ok bool) {
	home, _ := os.UserHomeDir()
	data, err := os.ReadFile(cmp.Or(os.Getenv("NETRC"), filepath.Join(home, ".netrc")))
	if err != nil {
		return "", "", false
	}
	var tokens []string
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			tokens = append(tokens, strings.Fields(line)...)
		}
	}
	for pair := range slices.Chunk(tokens, 2) {
		switch key := pair[0]; {
		case len(pair) < 2, key == "default", key == "macdef", key == "machine" && ok:
			return user, password, ok
		case key == "machine":
			ok = strings.EqualFold(pair[1], host)
		case key == "login" && ok:
			user = pair[1]
		case key == "password" && ok:
			password = pair[1]
		}
	}
	return user, password, ok
}
